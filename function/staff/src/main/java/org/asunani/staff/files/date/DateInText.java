package org.asunani.staff.files.date;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.asunani.staff.files.DateOrder;
import org.asunani.staff.files.date.WrittenDate.PartialDate;

/** A date that a row's words give, such as the 1/7 of 冬季休業(~1/7). */
public final class DateInText {
  private DateInText() {}

  /**
   * The one day between two others, less than a year apart, that the text can mean. A day alone,
   * such as 7日, is the first such day.
   */
  public static Optional<LocalDate> between(
      String text, LocalDate earliest, LocalDate latest, boolean monthFirst) {
    if (text.matches("[0-9]{1,2}日.*")) {
      int day = Integer.parseInt(text.substring(0, text.indexOf('日')));
      return earliest.datesUntil(latest).filter(date -> date.getDayOfMonth() == day).findFirst();
    }
    List<LocalDate> found =
        WrittenDate.parse(text).stream()
            .flatMap(date -> date.readings().entrySet().stream())
            .filter(reading -> !monthFirst || reading.getKey() == DateOrder.YMD)
            .flatMap(reading -> days(reading.getValue(), earliest.getYear()))
            .filter(day -> !day.isBefore(earliest) && !day.isAfter(latest))
            .distinct()
            .toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  private static Stream<LocalDate> days(PartialDate reading, int year) {
    return (reading.year() != null ? Stream.of(reading.year()) : Stream.of(year, year + 1))
        .map(reading.day()::atYear);
  }
}
