package org.asunani.staff.files.date;

import static java.lang.Integer.parseInt;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.MonthDay;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.files.DateOrder;
import org.jspecify.annotations.Nullable;

/**
 * One date as someone wrote it, with every way in which it can be read.
 *
 * @param readings by each order in which it is a real date; the same in all, if it spells itself
 *     out
 * @param time the time of day beside it, if any
 */
public record WrittenDate(
    Map<DateOrder, Reading> readings, @Nullable DayOfWeek weekday, String time) {
  public record Reading(@Nullable Integer year, MonthDay day) {}

  static final int YEAR_BEFORE_REIWA = 2018;
  static final String JAPANESE_WEEKDAYS = "月火水木金土日";

  private static final int YEAR_BEFORE_HEISEI = 1988;
  private static final int YEAR_BEFORE_SHOWA = 1925;
  private static final int MAX_CHARS = 80;
  private static final LocalDate SPREADSHEET_EPOCH = LocalDate.of(1899, 12, 30);

  private static final Pattern TIME =
      Pattern.compile(
          "(?:(?<=\\d)t|(?<![\\d:]))(\\d\\d?:\\d\\d)(?::\\d\\d(?:\\.0+)?)?( ?[ap]m)?"
              + "( ?[~〜-] ?\\d\\d?:\\d\\d(?: ?[ap]m)?)?$");
  private static final Pattern RANGE =
      Pattern.compile("[~〜]| - | to |から|(?<=/\\d\\d?|[日)])-(?=\\d)");
  private static final Pattern WEEKDAY =
      Pattern.compile(
          "\\(([月火水木金土日])(?:曜日?)?(?:・?祝)?\\)|([月火水木金土日])曜日?"
              + "|\\(?\\b(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|(?:s|nes|rs|ur)?day)?\\b\\.?\\)?,?");
  private static final Pattern ERA = Pattern.compile("^(令和|r|平成|h|昭和|s)\\.? ?(\\d\\d?|元)");
  private static final Pattern KANJI =
      Pattern.compile("(?:(\\d{4}) ?年)? ?(\\d\\d?) ?月 ?(\\d\\d?) ?日?");
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})(?:[-/.](\\d\\d?)[-/.](\\d\\d?)\\.?|(\\d\\d)(\\d\\d))");
  private static final Pattern NUMBERS =
      Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)(?:[-/.](\\d{4}|\\d\\d))?\\.?");
  private static final Pattern MONTH_NAME =
      Pattern.compile(
          "(?:(?<before>\\d\\d?)(?:st|nd|rd|th)?[ -]?(?<of>[a-z]{3,9})\\.?"
              + "|(?<month>[a-z]{3,9})\\.?[ -]?(?<after>\\d\\d?)(?:st|nd|rd|th)?)"
              + "(?:,?[ -](?<year>\\d{4}|\\d\\d))?");
  private static final Pattern SERIAL = Pattern.compile("([3-6]\\d{4})(?:\\.0+)?");
  private static final Pattern DAY_ALONE = Pattern.compile("(\\d\\d?)日?");

  /** One date, or the two ends of a range; none where the text is neither. */
  public static List<WrittenDate> parse(String cell) {
    if (cell.length() > MAX_CHARS) {
      return List.of();
    }
    String text = FileText.plain(cell).replaceAll("\\s+", " ").replaceFirst("まで$", "");
    String time = "";
    Matcher clock = TIME.matcher(text);
    if (clock.find()) {
      boolean midnight = clock.group(1).matches("0?0:00");
      time = midnight ? "" : text.substring(clock.start(1));
      text = text.substring(0, clock.start());
    }
    List<WrittenDate> ends = new ArrayList<>();
    for (String end : RANGE.split(text, 2)) {
      Matcher weekday = WEEKDAY.matcher(end);
      DayOfWeek named = weekday.find() ? weekday(weekday) : null;
      String bare = weekday.replaceFirst("").strip();
      Matcher day = DAY_ALONE.matcher(bare);
      Map<DateOrder, Reading> readings =
          !ends.isEmpty() && day.matches()
              ? ends.get(0).sameMonth(parseInt(day.group(1)))
              : readings(ERA.matcher(bare).replaceFirst(WrittenDate::commonYear));
      if (end.matches(".*[" + JAPANESE_WEEKDAYS + "].*") && bare.matches("\\d+/\\d+")) {
        // Beside a Japanese weekday, 2/3 is in February, whatever the file's other dates are.
        readings = inAnyOrder(Optional.ofNullable(readings.get(DateOrder.YMD)));
      }
      if (readings.isEmpty()) {
        return List.of();
      }
      ends.add(new WrittenDate(readings, named, time));
    }
    return ends;
  }

  private static DayOfWeek weekday(MatchResult named) {
    if (named.group(3) != null) {
      return startingWith(DayOfWeek.values(), named.group(3)).orElseThrow();
    }
    String kanji = named.group(1) != null ? named.group(1) : named.group(2);
    return DayOfWeek.of(JAPANESE_WEEKDAYS.indexOf(kanji) + 1);
  }

  /** From 2027 or 令和9, in plain characters. */
  static int year(String written) {
    return parseInt(ERA.matcher(written).replaceFirst(WrittenDate::commonYear));
  }

  private static String commonYear(MatchResult era) {
    int before =
        switch (era.group(1)) {
          case "令和", "r" -> YEAR_BEFORE_REIWA;
          case "平成", "h" -> YEAR_BEFORE_HEISEI;
          default -> YEAR_BEFORE_SHOWA;
        };
    return String.valueOf(before + (era.group(2).equals("元") ? 1 : parseInt(era.group(2))));
  }

  private static Map<DateOrder, Reading> readings(String text) {
    Matcher m = KANJI.matcher(text);
    if (m.matches()) {
      return inAnyOrder(reading(m.group(1), m.group(2), m.group(3)));
    }
    m = YEAR_FIRST.matcher(text);
    if (m.matches()) {
      int month = m.group(2) != null ? 2 : 4;
      return inAnyOrder(reading(m.group(1), m.group(month), m.group(month + 1)));
    }
    m = SERIAL.matcher(text);
    if (m.matches()) {
      LocalDate day = SPREADSHEET_EPOCH.plusDays(parseInt(m.group(1)));
      return inAnyOrder(Optional.of(new Reading(day.getYear(), MonthDay.from(day))));
    }
    m = MONTH_NAME.matcher(text);
    if (m.matches()) {
      boolean dayFirst = m.group("before") != null;
      String year = m.group("year");
      String day = m.group(dayFirst ? "before" : "after");
      return inAnyOrder(
          startingWith(Month.values(), m.group(dayFirst ? "of" : "month"))
              .flatMap(month -> reading(year, String.valueOf(month.getValue()), day)));
    }
    m = NUMBERS.matcher(text);
    return m.matches() ? byOrder(m.group(1), m.group(2), m.group(3)) : Map.of();
  }

  private static Map<DateOrder, Reading> byOrder(String a, String b, @Nullable String c) {
    Map<DateOrder, Reading> readings = new EnumMap<>(DateOrder.class);
    reading(c, a, b).ifPresent(day -> readings.put(DateOrder.MDY, day));
    reading(c, b, a).ifPresent(day -> readings.put(DateOrder.DMY, day));
    (c == null ? reading(null, a, b) : reading(a, b, c))
        .ifPresent(day -> readings.put(DateOrder.YMD, day));
    return readings;
  }

  private Map<DateOrder, Reading> sameMonth(int day) {
    Map<DateOrder, Reading> later = new EnumMap<>(DateOrder.class);
    readings.forEach(
        (order, first) ->
            reading(first.year(), first.day().getMonthValue(), day)
                .ifPresent(last -> later.put(order, last)));
    return later;
  }

  private static Map<DateOrder, Reading> inAnyOrder(Optional<Reading> reading) {
    return reading
        .map(day -> Map.of(DateOrder.YMD, day, DateOrder.MDY, day, DateOrder.DMY, day))
        .orElse(Map.of());
  }

  private static Optional<Reading> reading(@Nullable String year, String month, String day) {
    Integer full = year == null ? null : parseInt(year) + (year.length() == 2 ? 2000 : 0);
    return reading(full, parseInt(month), parseInt(day));
  }

  private static Optional<Reading> reading(@Nullable Integer year, int month, int day) {
    if (month < 1 || month > 12 || day < 1 || day > Month.of(month).maxLength()) {
      return Optional.empty();
    }
    var monthDay = MonthDay.of(month, day);
    // 1900 is where a spreadsheet puts a small number that is formatted as a date.
    boolean real =
        year == null
            || (year >= 1868
                && year < 2100
                && year != 1899
                && year != 1900
                && monthDay.isValidYear(year));
    return real ? Optional.of(new Reading(year, monthDay)) : Optional.empty();
  }

  private static <T extends Enum<T>> Optional<T> startingWith(T[] values, String prefix) {
    String upper = prefix.toUpperCase(Locale.ROOT);
    return Arrays.stream(values).filter(value -> value.name().startsWith(upper)).findFirst();
  }
}
