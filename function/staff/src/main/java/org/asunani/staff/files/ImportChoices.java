package org.asunani.staff.files;

import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * What the person who imports a file says about it, where the file itself does not.
 *
 * @param columns the header of each column; empty for "there is none"
 * @param extraColumns headers of further columns that go into the body
 * @param yearStart dates without a year lie in the twelve months from this one
 * @param mergeDays rows of one day and class become one notice
 * @param heading put before each title, such as "School lunch"; a PDF's whole title
 * @param audience the class or year group of notices that name none
 */
public record ImportChoices(
    Map<NoticeColumn, String> columns,
    List<String> extraColumns,
    @Nullable DateOrder dateOrder,
    @Nullable YearMonth yearStart,
    boolean mergeDays,
    String heading,
    String audience) {
  public static final ImportChoices NONE =
      new ImportChoices(Map.of(), List.of(), null, null, false, "", "");

  private static final Pattern YEAR = Pattern.compile("(20\\d\\d)(?:[-/.](0?[1-9]|1[0-2]))?");

  public ImportChoices {
    heading = FileText.oneLine(FileText.tidy(heading));
    audience = FileText.tidy(audience);
  }

  /** From 2027 for a calendar year, or 2026-04 for a school year; null where nothing is typed. */
  public static @Nullable YearMonth yearStart(String typed) {
    if (typed.isBlank()) {
      return null;
    }
    Matcher year = YEAR.matcher(FileText.plain(typed));
    if (!year.matches()) {
      throw Refusal.invalid("year", "import.bad_year", typed);
    }
    int month = year.group(2) == null ? 1 : Integer.parseInt(year.group(2));
    return YearMonth.of(Integer.parseInt(year.group(1)), month);
  }
}
