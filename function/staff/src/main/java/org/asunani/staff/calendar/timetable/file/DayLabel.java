package org.asunani.staff.calendar.timetable.file;

import java.time.DayOfWeek;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.staff.base.input.FileText;
import org.asunani.text.DateWords;

/**
 * A weekday as a label gives it, such as 月, Monday or 月1.
 *
 * @param period 0 where the label has none
 */
record DayLabel(DayOfWeek weekday, int period) {
  static final int MAX_PERIOD = 20;

  private static final int MAX_LABEL = 40;
  private static final Pattern WEEKDAY =
      Pattern.compile(
          "(?s)\\(?(%s ?(?:曜 ?日?)?|%s\\.?)\\)?[\\s\\-_・]*(.*)"
              .formatted(DateWords.KANJI_WEEKDAY, DateWords.ENGLISH_WEEKDAY));

  /** The period's times may follow it. */
  private static final Pattern PERIOD =
      Pattern.compile(
          "(?s)(?:第|period ?|lesson ?|session ?|p)?(\\d{1,3})(?:\\.0?|st|nd|rd|th)? ?"
              + "(?:限目?|時限目?|時間[目め]?|校時|[時じ]かん[目め]?|時|period)?"
              + "(?:(?:[\\s(]+|(?<=[時限目]))\\d\\d?[:.]\\d\\d.*)?");

  private static final Pattern BREAK_IN_A_WORD = Pattern.compile("\\s+(?=\\P{ASCII})|(?<=第)\\s+");

  static Optional<DayLabel> parse(String label) {
    Matcher found = WEEKDAY.matcher(label.length() > MAX_LABEL ? "" : FileText.plain(label));
    if (!found.matches()) {
      return Optional.empty();
    }
    DayOfWeek weekday = DateWords.weekdayIn(found.group(1));
    return found.group(2).isEmpty()
        ? Optional.of(new DayLabel(weekday, 0))
        : period(found.group(2)).map(period -> new DayLabel(weekday, period));
  }

  /** From 1, ①, 1限, 一時間目, Period 1 and the like. */
  static Optional<Integer> period(String label) {
    return number(label).filter(period -> period >= 1 && period <= MAX_PERIOD);
  }

  /** The same, whatever its size. */
  static Optional<Integer> number(String label) {
    String text = label.length() > MAX_LABEL ? "" : FileText.withDigits(label);
    Matcher found = PERIOD.matcher(BREAK_IN_A_WORD.matcher(text).replaceAll(""));
    return found.matches() ? Optional.of(Integer.parseInt(found.group(1))) : Optional.empty();
  }
}
