package org.asunani.staff.school;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Month;
import java.time.MonthDay;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.school.SchoolYear;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.tenant.School;

/** The month and day on which a school's year ends. */
public final class YearEnd {
  private static final MonthDay END_OF_FEBRUARY = MonthDay.of(Month.FEBRUARY, 29);
  private static final List<DateTimeFormatter> SPELLINGS =
      Stream.of(
              "M-d",
              "--M-d",
              "M/d",
              "M月d日",
              "uuuu年M月d日",
              "d MMMM",
              "d MMM",
              "MMMM d",
              "MMM d",
              "d-MMM[-[uuuu][uu]]",
              "MMM-d",
              "uuuu-M-d",
              "uuuu/M/d",
              "M/d/uuuu",
              "d/M/uuuu")
          .map(
              pattern ->
                  new DateTimeFormatterBuilder()
                      .parseCaseInsensitive()
                      .appendPattern(pattern)
                      .toFormatter(Locale.ENGLISH)
                      .withResolverStyle(ResolverStyle.STRICT))
          .toList();

  private YearEnd() {}

  /**
   * The month comes first, unless it is named or a spreadsheet has put a year last. A date that can
   * then be read both ways is refused. 28 February means February's last day.
   */
  public static MonthDay parse(String typed) {
    String plain = Typed.plain(typed);
    Set<MonthDay> readings = new HashSet<>();
    for (DateTimeFormatter spelling : SPELLINGS) {
      // Sparing the exceptions, since every school that is read comes through here.
      var position = new ParsePosition(0);
      if (spelling.parseUnresolved(plain, position) != null
          && position.getIndex() == plain.length()) {
        try {
          readings.add(MonthDay.parse(plain, spelling));
        } catch (DateTimeException e) {
          // No such day in this spelling.
        }
      }
    }
    if (readings.size() != 1) {
      throw Refusal.invalid("year_end", "school.bad_year_end");
    }
    MonthDay day = readings.iterator().next();
    return day.equals(MonthDay.of(Month.FEBRUARY, 28)) ? END_OF_FEBRUARY : day;
  }

  /** As it is stored and shown: 03-31. */
  public static String format(MonthDay yearEnd) {
    return DateTimeFormatter.ofPattern("MM-dd", Locale.ROOT).format(yearEnd);
  }

  /**
   * Updates a table's {@code school_year}. A year is named by its first day, which moves with its
   * end.
   */
  public static void keepInTheirYears(Tx tx, School school, String table) {
    tx.batch(
        "UPDATE %s SET school_year = ? WHERE school_id = ? AND school_year = ?".formatted(table),
        tx.list(
            "SELECT DISTINCT school_year FROM %s WHERE school_id = ? AND school_year IS NOT NULL"
                .formatted(table),
            row -> row.date("school_year"),
            school.id()),
        year ->
            new Object[] {
              SchoolYear.nearest(year, school.yearEnd()).firstDay(), school.id(), year
            });
  }
}
