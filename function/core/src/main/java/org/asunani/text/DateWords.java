package org.asunani.text;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The names of weekdays, months, eras and nearby days, in lower case. Each reader of dates builds
 * its own patterns from them. The JDK's locale data is not used: it changes between releases, which
 * would change what a file means, and it is slow to load.
 */
public final class DateWords {
  /** One to ten. */
  public static final String KANJI_NUMERALS = "一二三四五六七八九十";

  private static final String KANJI_WEEKDAYS = "月火水木金土日";

  /** Monday is 1. */
  public static final Vocabulary ENGLISH_WEEKDAYS =
      Vocabulary.of(
          "monday/mon, tuesday/tues/tue, wednesday/wed, thursday/thurs/thur/thu, friday/fri,"
              + " saturday/sat, sunday/sun");

  /** Most are only the part of a name that tells the day, as in げつようび, 星期一 and thứ hai. */
  public static final Vocabulary WEEKDAYS =
      Vocabulary.of(
              "月/げつ/一, 火/か/二, 水/すい/三, 木/もく/四, 金/きん/五, 土/ど/六, 日/にち/天",
              "segunda/seg, terça/ter, quarta/qua, quinta/qui, sexta/sex, sábado/sáb, domingo/dom",
              "hai/2, ba/3, tư/4, năm/5, sáu/6, bảy/7, chủ nhật/cn")
          .and(ENGLISH_WEEKDAYS);

  public static final Vocabulary ENGLISH_MONTHS =
      Vocabulary.of(
          "january/jan, february/feb, march/mar, april/apr, may, june/jun, july/jul, august/aug,"
              + " september/sept/sep, october/oct, november/nov, december/dec");

  /** The other languages number their months. */
  public static final Vocabulary MONTHS =
      Vocabulary.of(
              "janeiro, fevereiro/fev, março, abril, maio, junho, julho, agosto, setembro, outubro,"
                  + " novembro, dezembro")
          .and(ENGLISH_MONTHS);

  /** Today is 0. */
  public static final Vocabulary RELATIVE_DAYS =
      Vocabulary.of(
          "-2=一昨日/おととい/前天/day before yesterday/anteontem/hôm kia,"
              + " 昨日/きのう/昨天/yesterday/ontem/hôm qua,"
              + " 今日/本日/きょう/今天/today/hoje/hôm nay,"
              + " 明日/あした/明天/tomorrow/amanhã/ngày mai,"
              + " 明後日/あさって/后天/day after tomorrow/depois de amanhã/ngày kia");

  /** Each stands for the year before the era's first. */
  public static final Vocabulary ERAS =
      Vocabulary.of(
          "2018=令和/れいわ/reiwa/lệnh hòa/lệnh hoà, 1988=平成/へいせい/heisei/bình thành,"
              + " 1925=昭和/しょうわ/showa/shōwa");

  private static final Vocabulary ERAS_AND_INITIALS =
      ERAS.and(Vocabulary.of("2018=r, 1988=h, 1925=s"));

  // The rest are parts of regular expressions, and capture nothing.

  public static final String KANJI_WEEKDAY = "[" + KANJI_WEEKDAYS + "]";
  private static final String SHORT_WEEKDAY = abbreviations(DayOfWeek.values());

  /** In full, or cut short in any usual way: tue, tues, weds, thur. */
  public static final String ENGLISH_WEEKDAY = SHORT_WEEKDAY + "(?:(?:s|nes|rs|ur)?day|s|rs?)?";

  /** The first three letters of an English month. */
  public static final String SHORT_MONTH = abbreviations(Month.values());

  private static final Pattern WEEKDAY = Pattern.compile(KANJI_WEEKDAY + "|" + SHORT_WEEKDAY);

  private DateWords() {}

  /** The first weekday in a text that has a {@link #KANJI_WEEKDAY} or {@link #ENGLISH_WEEKDAY}. */
  public static DayOfWeek weekdayIn(String text) {
    String name = WEEKDAY.matcher(text).results().findFirst().orElseThrow().group();
    return DayOfWeek.of(WEEKDAYS.valueOf(name));
  }

  public static char inKanji(DayOfWeek weekday) {
    return KANJI_WEEKDAYS.charAt(weekday.getValue() - 1);
  }

  /** The month whose English name begins with these letters. */
  public static Optional<Month> monthStartingWith(String letters) {
    String upper = letters.toUpperCase(Locale.ROOT);
    return Arrays.stream(Month.values()).filter(each -> each.name().startsWith(upper)).findFirst();
  }

  /**
   * 2027 for 令和 and 9.
   *
   * @param era one of {@link #ERAS}, or its initial
   * @param year digits, or 元 for the era's first
   */
  public static int yearOfEra(String era, String year) {
    return ERAS_AND_INITIALS.valueOf(era) + (year.equals("元") ? 1 : Integer.parseInt(year));
  }

  /** Mon or Jan. */
  public static String abbreviation(Enum<?> weekdayOrMonth) {
    String name = weekdayOrMonth.name();
    return name.charAt(0) + name.substring(1, 3).toLowerCase(Locale.ROOT);
  }

  private static String abbreviations(Enum<?>[] all) {
    String any = String.join("|", Arrays.stream(all).map(DateWords::abbreviation).toList());
    return "(?:" + any.toLowerCase(Locale.ROOT) + ")";
  }
}
