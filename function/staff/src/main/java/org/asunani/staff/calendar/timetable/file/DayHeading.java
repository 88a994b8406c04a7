package org.asunani.staff.calendar.timetable.file;

import java.text.Normalizer;
import java.time.DayOfWeek;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.text.DateWords;
import org.jspecify.annotations.Nullable;

/**
 * What a grid's header says of a day: its weekday, its date, or both.
 *
 * @param period 0 unless it is written beside the weekday, as in 月1
 * @param date as written, such as 2/15, 15日 or 15; or empty
 * @param note what follows the date, such as an event
 */
record DayHeading(
    SheetCell cell, @Nullable DayOfWeek weekday, int period, String date, String note) {
  private static final int MAX_CHARS = 80;

  static final String MONTH = "(?:" + DateWords.ENGLISH_MONTHS.any() + ")(?![a-z])\\.?";
  static final String DAY = "\\d\\d?(?!\\d)(?: ?日|st|nd|rd|th)?";

  /** With its month. 1-2 is rather a class, and 1.2 a chapter. */
  static final String DATE =
      ("(?<!\\d)(?:(?:\\d{4}|r\\d\\d?)[-/.]\\d\\d?[-/.]%1$s|\\d\\d?[-.]\\d\\d?(?:[-.]\\d{4}|(?= ?\\([月火水木金土]))"
              + "|(?:(?:\\d{4}|(?:令和|r) ?\\d\\d?) ?年 ?)?\\d\\d? ?月 ?%1$s|\\d\\d? ?/ ?%1$s(?:/\\d{2,4})?"
              + "|(?:%1$s[ -]?%2$s|(?<![a-z])%2$s[ -]?%1$s)(?:,?[ -]20\\d\\d)?)")
          .formatted(DAY, MONTH);

  static final String WEEKDAY =
      "[(\\[【]? ?(?:(?:%s|げつ|か(?!ら)|すい|もく|きん|ど|にち)(?: ?曜 ?日?|ようび)?|%s\\.?)(?:・?[祝休]日?)?(?: ?[)\\]】])?"
          .formatted(DateWords.KANJI_WEEKDAY, DateWords.ENGLISH_WEEKDAY);

  private static final Pattern HEADING =
      Pattern.compile(
          "(?<before>%1$s)?[ ,]*(?:\\(?(?<date>%2$s|%3$s)\\)?)?[ ,]*(?<after>%1$s)?(?:(?: |(?<=\\)))(?<note>[^・~〜、-].*))?"
              .formatted(WEEKDAY, DATE, DAY),
          Pattern.CASE_INSENSITIVE);

  private static final Pattern WEEKDAY_NAME =
      Pattern.compile(DateWords.KANJI_WEEKDAY + "|げつ|か|すい|もく|きん|ど|にち|mon|tue|wed|thu|fri|sat|sun");

  /** A bare number is a heading too, though only beside a weekday does it count as one. */
  static Optional<DayHeading> parse(SheetCell cell) {
    if (cell.isEmpty() || cell.text().length() > MAX_CHARS) {
      return Optional.empty();
    }
    Optional<DayLabel> label = DayLabel.parse(cell.text());
    if (label.isPresent()) {
      return label.map(it -> new DayHeading(cell, it.weekday(), it.period(), "", ""));
    }
    String text = respelled(Normalizer.normalize(cell.text(), Normalizer.Form.NFKC));
    Matcher found = HEADING.matcher(text.replaceAll("\\s+", " "));
    // 2月 is February, and not Monday the 2nd. 月日 is a label.
    if (!found.matches()
        || (found.group("before") != null && found.group("after") != null)
        || text.matches("(?s)(?:1[0-2]|\\d) ?月(?!曜|\\s*\\d).*")) {
      return Optional.empty();
    }
    String weekday = Objects.requireNonNullElse(found.group("before"), group(found, "after"));
    String date = group(found, "date").toLowerCase(Locale.ROOT).replaceAll(" ?/ ?", "/");
    var heading = new DayHeading(cell, weekdayIn(weekday), 0, date, group(found, "note"));
    boolean clear = heading.hasMonth() || (!date.isEmpty() && !weekday.isEmpty());
    return Optional.of(heading).filter(it -> clear || it.note().isEmpty());
  }

  /**
   * Plans for young children spell dates in kana, and a PDF may give a slash as the sign for
   * division.
   */
  static String respelled(String text) {
    return text.replace('∕', '/')
        .replaceAll("(?<=\\d) ?ねん", "年")
        .replaceAll("(?<=\\d) ?がつ", "月")
        .replaceAll("(?<=\\d) ?にち(?!よう)", "日");
  }

  static @Nullable DayOfWeek weekdayIn(String text) {
    Matcher name = WEEKDAY_NAME.matcher(text.toLowerCase(Locale.ROOT));
    return name.find() ? DayOfWeek.of(DateWords.WEEKDAYS.valueOf(name.group())) : null;
  }

  private static String group(Matcher found, String name) {
    return Objects.requireNonNullElse(found.group(name), "");
  }

  boolean isBareNumber() {
    return weekday == null && date.matches("\\d+");
  }

  boolean hasMonth() {
    return !date.isEmpty() && !date.matches(DAY);
  }

  /** The date's last number. */
  int dayOfMonth() {
    return Integer.parseInt(date.replaceFirst("^.*?(\\d\\d?)\\D*$", "$1"));
  }

  DayHeading withDate(String other) {
    return new DayHeading(cell, weekday, 0, other, note);
  }

  /** Whether one has only the date and the other only the weekday. */
  boolean isCompletedBy(DayHeading other) {
    return date.isEmpty() != other.date.isEmpty() && (weekday == null || other.weekday == null);
  }

  /** With what another cell says of the same day. */
  DayHeading and(DayHeading other) {
    return new DayHeading(
        date.isEmpty() && !other.date.isEmpty() ? other.cell : cell,
        weekday == null ? other.weekday : weekday,
        Math.max(period, other.period),
        date.isEmpty() ? other.date : date,
        note.isEmpty() ? other.note : note);
  }
}
