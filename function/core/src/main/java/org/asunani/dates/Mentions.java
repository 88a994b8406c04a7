package org.asunani.dates;

import static org.asunani.text.DateWords.ENGLISH_WEEKDAYS;
import static org.asunani.text.DateWords.KANJI_NUMERALS;
import static org.asunani.text.DateWords.MONTHS;
import static org.asunani.text.DateWords.RELATIVE_DAYS;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.dates.Mention.Kind;
import org.asunani.dates.Mention.Word;
import org.asunani.dates.Mention.Written;
import org.asunani.text.DateWords;
import org.asunani.text.Folding;
import org.asunani.text.PhraseIndex;
import org.asunani.text.PhraseIndex.Match;
import org.jspecify.annotations.Nullable;

/**
 * Finds the mentions of days in folded text, in one pass. Patterns are tried only where a number or
 * a month's name starts, and each reads a bounded way.
 */
public final class Mentions {
  private record Meaning(Kind kind, int value) {
    static Meaning of(String label) {
      String[] parts = label.split(" ");
      return new Meaning(Kind.valueOf(parts[0]), Integer.parseInt(parts[1]));
    }
  }

  private static final PhraseIndex<Meaning> WORDS =
      PhraseIndex.load("text/dates.txt", Meaning::of, standardNames());

  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})[/.-](\\d\\d?)[/.-](\\d\\d?)(?!\\d)");
  private static final Pattern JAPANESE =
      Pattern.compile(
          "(?:(\\d{1,4}) ?年 ?)?(\\d\\d?) ?(?:月(?!曜)|がつ)(?:の? ?(\\d\\d?) ?(?:日|にち|号)|(\\d\\d?)(?![\\d:時週限年]))?");
  private static final Pattern SLASHED =
      Pattern.compile("(\\d\\d?)/(\\d\\d?)(?:/(\\d{4}|\\d\\d))?(?![\\d/]|限(?!定)|校時|時間目)");
  private static final Pattern DAYS_AHEAD = Pattern.compile("(\\d\\d?)(?:日後|にちご| days| dias)");

  /** What makes 3日 a length of time, or a rate. */
  private static final String NOT_COUNTED =
      "(?![間目分前後曜中]|以[上内]|ごと|おき|あたり|を経過|\\d{1,3}(?:[回分円個冊]|時間))";

  private static final Pattern JAPANESE_DAY = Pattern.compile("(\\d\\d?) ?(?:日|にち)" + NOT_COUNTED);

  private static final Pattern IN_KANJI =
      Pattern.compile("(?:([%1$s]{1,2})月)?([%1$s]{1,3})日".formatted(KANJI_NUMERALS) + NOT_COUNTED);
  private static final Pattern NUMBER =
      Pattern.compile("(\\d\\d?)(?!\\d)(st|nd|rd|th)?(?: of | de |[ -])?");
  private static final Pattern COUNTED =
      Pattern.compile("period|floor|grade|year|lesson|class|term|place|time|week|day|century");
  private static final Pattern DAY_AFTER_MONTH =
      Pattern.compile("\\.? ?(\\d\\d?)(?:st|nd|rd|th)?(?![\\d:])");
  private static final Pattern YEAR = Pattern.compile("(?:,| de)? ?(\\d{4})(?!\\d)");
  private static final Pattern RANGE =
      Pattern.compile(" ?(?:[~〜ー–—-]|から|より|to|through|until|till|ate|a) ?");
  private static final Pattern RANGE_TO_DAY =
      Pattern.compile(" ?[~〜–-] ?(\\d\\d?)(?![\\d:/.時限月年名人]| ?[ap]m)");
  private static final Pattern JOINING = Pattern.compile("[ ,.()の]{0,3}|,? (?:the|dia) ");

  /** Words that, even without their marks, only Vietnamese has. */
  private static final Pattern VIETNAMESE =
      Pattern.compile(
          "\\b(?:gi|khong|ngay|hoc|tuan|thang|duoc|nhung|phai|truong|gio|mang|nghi|vien)\\b");

  /** Mai alone is tomorrow, but not in a name, in thoải mái or in khuyến mãi. */
  private static final Pattern MAI =
      Pattern.compile("(?<!(?:thoai|khuyen|co|be|ban|chau|em) )\\bmai\\b");

  private static final Pattern THANG = Pattern.compile(" thang (\\d\\d?)(?!\\d)");

  private final String text;
  private final Matcher matcher;
  private final List<Mention> found = new ArrayList<>();

  private @Nullable Boolean vietnamese;

  private Mentions(String folded) {
    this.text = folded;
    this.matcher = NUMBER.matcher(folded);
  }

  private static Map<String, Meaning> standardNames() {
    Map<String, Meaning> names = new HashMap<>();
    Map.of(Kind.DAY, RELATIVE_DAYS, Kind.WEEKDAY, ENGLISH_WEEKDAYS, Kind.MONTH_NAME, MONTHS)
        .forEach(
            (kind, words) ->
                words.values().forEach((word, value) -> names.put(word, new Meaning(kind, value))));
    return names;
  }

  public static List<Mention> in(String folded) {
    var mentions = new Mentions(folded);
    for (int at = 0; at < folded.length(); ) {
      at = Folding.isDigit(folded.charAt(at)) ? mentions.readNumber(at) : mentions.readWord(at);
    }
    return mentions.found;
  }

  private int readWord(int at) {
    Match<Meaning> phrase = WORDS.longestAt(text, at);
    if (phrase == null) {
      if (text.startsWith("mai", at) && isVietnamese() && isTomorrow(at)) {
        found.add(new Word(Kind.DAY, 1, at, at + "mai".length()));
      }
      return KANJI_NUMERALS.indexOf(text.charAt(at)) >= 0 ? readKanjiDate(at) : at + 1;
    }
    int value = phrase.meaning().value();
    int end = phrase.meaning().kind() == Kind.WEEK ? endOfWeek(at, phrase.end()) : phrase.end();
    // Without their marks, môn, thư and mấy look like Mon, Thu and May.
    if (end - at == 3 && Folding.isSpacedLetter(text.charAt(at)) && isVietnamese()) {
      return end;
    }
    return switch (phrase.meaning().kind()) {
      case NOTHING -> end;
      case DAY_OF_MONTH -> add(Written.of(0, 0, value, at, end));
      case MONTH_NAME -> {
        if (sees(DAY_AFTER_MONTH, end)) {
          yield addWithYear(value, number(1), at, matcher.end());
        }
        boolean couldBeAnotherWord = phrase.end() - at <= 3;
        yield couldBeAnotherWord ? end : addWithYear(value, 0, at, end);
      }
      default -> {
        found.add(new Word(phrase.meaning().kind(), value, at, end));
        yield end;
      }
    };
  }

  /** In 下周一, the 周 of "next week" also begins "Monday". */
  private int endOfWeek(int start, int end) {
    for (int at = start + 1; at < end && Folding.isKanji(text.charAt(at)); at++) {
      Match<Meaning> day = WORDS.longestAt(text, at);
      if (day != null && day.end() > end && "周星礼".indexOf(text.charAt(at)) >= 0) {
        return at;
      }
    }
    return end;
  }

  private boolean isTomorrow(int at) {
    return MAI.matcher(text).useTransparentBounds(true).region(at, text.length()).lookingAt();
  }

  private boolean isVietnamese() {
    if (vietnamese == null) {
      vietnamese = VIETNAMESE.matcher(text).find();
    }
    return vietnamese;
  }

  private int readKanjiDate(int at) {
    if (!sees(IN_KANJI, at)) {
      return at + 1;
    }
    int month = kanjiNumber(1);
    int day = kanjiNumber(2);
    // With no month, 一日 to 三日 are mostly lengths of time.
    return month == 0 && day <= 3
        ? matcher.end()
        : add(Written.of(0, month, day, at, matcher.end()));
  }

  private int readNumber(int at) {
    if (sees(YEAR_FIRST, at)) {
      return add(Written.of(number(1), number(2), number(3), at, matcher.end()));
    }
    if (sees(JAPANESE, at)) {
      // Without its era, a short year is a year group, as in 1年 2月3日.
      int year =
          follows("令和", at)
              ? DateWords.yearOfEra("令和", String.valueOf(number(1)))
              : number(1) > 99 ? number(1) : 0;
      return add(Written.of(year, number(2), number(3) + number(4), at, matcher.end()));
    }
    if (sees(SLASHED, at)) {
      return add(slashed(at));
    }
    if (sees(DAYS_AHEAD, at)
        && (!matcher.group().endsWith("s") || follows("in ", at) || follows("daqui a ", at))) {
      found.add(new Word(Kind.DAY, number(1), at, matcher.end()));
      return matcher.end();
    }
    if (sees(JAPANESE_DAY, at) && !follows("泊", at) && !follows("第", at) && !follows("週", at)) {
      return add(Written.of(0, 0, number(1), at, matcher.end()));
    }
    return sees(NUMBER, at) ? readDayFirst(at) : endOfNumber(at);
  }

  /** 29 Jan, 5 de fevereiro, the 20th, dia 20, 20 tháng 1. */
  private int readDayFirst(int at) {
    int day = number(1);
    boolean ordinal = matcher.group(2) != null;
    int end = matcher.end(ordinal ? 2 : 1);
    int next = matcher.end();
    if (sees(THANG, end)) {
      return addWithYear(number(1), day, at, matcher.end());
    }
    Match<Meaning> month = WORDS.longestAt(text, next);
    if (month != null && !isVietnamese() && month.meaning().kind() == Kind.MONTH_NAME) {
      int monthEnd = month.end();
      // In "period 4 Feb 2" the month has a day of its own.
      return sees(DAY_AFTER_MONTH, monthEnd)
          ? end
          : addWithYear(month.meaning().value(), day, at, monthEnd);
    }
    if (follows("dia ", at) || follows("ngay ", at) || (ordinal && !sees(COUNTED, next))) {
      return add(Written.of(0, 0, day, at, end));
    }
    return end;
  }

  private Written slashed(int at) {
    int year = number(3) == 0 || number(3) > 99 ? number(3) : 2000 + number(3);
    int first = number(1);
    int second = number(2);
    if (first > 12 || (second <= 12 && isVietnamese())) {
      return Written.of(year, second, first, at, matcher.end());
    }
    boolean eitherOrder = second <= 12 && first != second && !japaneseAround(at);
    return new Written(year, first, second, 0, eitherOrder, false, at, matcher.end());
  }

  private boolean japaneseAround(int at) {
    for (int i = Math.max(0, at - 20); i < Math.min(text.length(), at + 20); i++) {
      if (Folding.isJapanese(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private int addWithYear(int month, int day, int start, int end) {
    return sees(YEAR, end)
        ? add(Written.of(number(1), month, day, start, matcher.end()))
        : add(Written.of(0, month, day, start, end));
  }

  /** Takes in the weekday on either side of a date, and ties it to a range. Returns its end. */
  private int add(Written read) {
    if (read.month() > 12 || read.day() > 31 || read.month() + read.day() == 0) {
      return read.end();
    }
    Written date = withWeekday(read);
    if (last() instanceof Written opening && between(opening, date, RANGE)) {
      date = date.endingRange();
    }
    found.add(date);
    int end = date.end();
    if (date.day() != 0 && sees(RANGE_TO_DAY, end) && number(1) > date.day() && number(1) <= 31) {
      found.add(Written.of(0, 0, number(1), end, matcher.end()).endingRange());
      return matcher.end();
    }
    return end;
  }

  private Written withWeekday(Written date) {
    if (last() instanceof Word before
        && before.kind() == Kind.WEEKDAY
        && between(before, date, JOINING)) {
      found.remove(found.size() - 1);
      return date.on(before.value(), before.start(), date.end());
    }
    boolean gap = text.startsWith(" ", date.end()) || text.startsWith("の", date.end());
    int next = date.end() + (gap ? 1 : 0);
    Match<Meaning> after = WORDS.longestAt(text, next);
    return after != null && after.meaning().kind() == Kind.WEEKDAY
        ? date.on(after.meaning().value(), date.start(), after.end())
        : date;
  }

  private @Nullable Mention last() {
    return found.isEmpty() ? null : found.get(found.size() - 1);
  }

  private int endOfNumber(int at) {
    int end = at;
    while (end < text.length() && Folding.isDigit(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private boolean sees(Pattern pattern, int at) {
    return matcher.usePattern(pattern).region(at, text.length()).lookingAt();
  }

  private boolean between(Mention left, Mention right, Pattern pattern) {
    return matcher.usePattern(pattern).region(left.end(), right.start()).matches();
  }

  private boolean follows(String word, int at) {
    return text.startsWith(word, at - word.length());
  }

  private int kanjiNumber(int group) {
    int value = 0;
    for (char c : Strings.nullToEmpty(matcher.group(group)).toCharArray()) {
      value = c == '十' ? Math.max(1, value) * 10 : value + KANJI_NUMERALS.indexOf(c) + 1;
    }
    return value;
  }

  private int number(int group) {
    String digits = matcher.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
