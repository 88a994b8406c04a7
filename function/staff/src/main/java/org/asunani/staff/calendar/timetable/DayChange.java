package org.asunani.staff.calendar.timetable;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.asunani.notice.Timetable.Day;
import org.asunani.staff.base.text.Words;

/**
 * One day of a class, before and after an edit, an import or a copy.
 *
 * @param when a {@link DayOfWeek} of the usual week, or a {@link LocalDate}
 */
public record DayChange(
    String className, TemporalAccessor when, Day before, Day after, ClosedDay closed) {
  /** The weekdays that differ. */
  public static List<DayChange> between(
      String className, Map<DayOfWeek, Day> before, Map<DayOfWeek, Day> after) {
    return ofWeek(className, before, after).stream()
        .filter(day -> !day.before().equals(day.after()))
        .toList();
  }

  static List<DayChange> ofWeek(
      String className, Map<DayOfWeek, Day> before, Map<DayOfWeek, Day> after) {
    return Arrays.stream(DayOfWeek.values())
        .map(
            weekday ->
                new DayChange(
                    className,
                    weekday,
                    before.getOrDefault(weekday, Day.BLANK),
                    after.getOrDefault(weekday, Day.BLANK),
                    ClosedDay.NONE))
        .toList();
  }

  /** Whether a closure stands, so that students will not see it. */
  public boolean isOverridden() {
    return closed.overrides(after);
  }

  public boolean isBackToUsual() {
    return when instanceof LocalDate && after.equals(Day.BLANK);
  }

  public String whenIn(Words words) {
    return when instanceof LocalDate date
        ? words.day(date)
        : DayOfWeek.from(when).getDisplayName(TextStyle.FULL, words.language().locale());
  }
}
