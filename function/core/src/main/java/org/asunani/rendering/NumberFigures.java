package org.asunani.rendering;

import static org.asunani.rendering.Figures.END;
import static org.asunani.rendering.Figures.START;
import static org.asunani.rendering.Figures.firstGroup;
import static org.asunani.rendering.Figures.number;
import static org.asunani.rendering.Figures.pattern;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.text.Vocabulary;

/** Reads the numbers that are no part of a date, a time or an address, and their currencies. */
final class NumberFigures {
  /** Yen is left out: what matters is that an amount does not turn into another currency. */
  private static final Vocabulary CURRENCIES =
      Vocabulary.of(
          "dollar/dollars/dólar/dólares/đô la/usd/ドル/美元, real/reais/brl/レアル/雷亚尔,"
              + " đồng/vnd/vnđ/ドン/越南盾, 元/yuan/人民币/人民元, euro/euros/ユーロ/欧元");

  private static final Pattern CURRENCY =
      pattern(
          "(?<=\\d) ?("
              + CURRENCIES.any()
              + ")(?! (?:hồ|phục|xu))"
              + END
              + "|(R\\$|€|(?<!JP)\\$) ?(?=\\d)");

  /** The first group is the mark of {@link TimeFigures} on what may be an hour. */
  private static final Pattern NUMBER =
      pattern(
          "(@)?(?:(?<grouped>[1-9]\\d{0,2}(?:[,.]\\d{3}(?!\\d)){1,5}|[1-9]\\d{0,2}(?: 000){1,2}(?!\\d))|(?<whole>\\d++))"
              + "(?:(?<point>[.,])(?<fraction>\\d++))?"
              + "(?=(?<tenths> ?割(?!り))|(?<day> ?(?:[日号]|[、・~-]\\d{1,2}日))"
              + "|(?<counter> ?(?:[人名本枚個つ冊回度日足台部杯袋着箱点通食泊]|週間|[かヶカケ]月|時間(?![目め])|年間|分間))|)");

  private static final String AMOUNT = "@?(?<![0-9０-９])([0-9０-９]{1,3})(?:[.,]\\d)?";
  private static final String DEGREES = " ?(?:度|ど|°[CF]?|º ?C|degrees?|graus?|độ|摄氏度)";

  /** A dash is surely a sign only on a temperature, and there only if it ends no range. */
  private static final Pattern MINUS =
      pattern(
          "(?:(?<![\\d度°\\p{IsLatin}]|[\\d度°C] )-|(?:マイナス|氷点下|０ 下|%s(?:minus|negative|(?<!pelo |ao )menos|âm)) ?)%s(%s)?"
              .formatted(START, AMOUNT, DEGREES));

  /** "Zero" is a digit by now, as is the 零 of 零下 above. */
  private static final Pattern BELOW_ZERO =
      pattern(
          AMOUNT + DEGREES + "(?: celsius| C)? (?:negativos?|(?:below|abaixo de) (?:０|freezing))");

  private static final Pattern NAME = pattern("covid[ -]?19");
  private static final Pattern PERHAPS_NUMBER = pattern("[０-９]{1,18}+");
  private static final Pattern LIST_MARK = pattern("(?m)#(\\d{1,2})#|^ ?\\(?(\\d{1,2})[.)](?!\\d)");

  /** A street's 1-2-3, whose order matters. */
  private static final Pattern CHAIN = pattern("(?<![\\d-])\\d{1,4}-\\d{1,4}-\\d{1,4}(?![\\d-])");

  private static final Vocabulary ROMAN = Vocabulary.of("i, ii, iii, iv");
  private static final Pattern ROMAN_NUMBER = Pattern.compile(START + "(?:I{1,3}|IV)" + END);
  private static final Pattern HALF = pattern("半|half|metade|meia|nửa");

  /** 1人1枚 is "a sheet each". */
  private static final Pattern ARTICLE =
      pattern("[每毎各全]|" + START + "(?:an?|each|every|per|all|daily|cada|por|todos?|mỗi|cả)" + END);

  private static final CharMatcher ZERO = CharMatcher.is('0');

  private NumberFigures() {}

  static void read(Figures text) {
    text.take(NAME, m -> {});
    text.note(CURRENCY, m -> text.state(m, "currency " + currency(m)));
    text.note(MINUS, m -> minus(text, m, m.group(2) != null));
    text.note(BELOW_ZERO, m -> minus(text, m, true));
    text.note(ROMAN_NUMBER, m -> text.offer(number(ROMAN.valueOf(m.group()))));
    text.note(HALF, m -> text.offer(number(50)));
    text.note(ARTICLE, m -> text.offer("article"));
    text.note(
        PERHAPS_NUMBER,
        m -> text.offer(number(Long.parseLong(m.group())), "day " + Long.parseLong(m.group())));
    text.take(LIST_MARK, m -> text.offer(number(Integer.parseInt(firstGroup(m)))));
    text.take(CHAIN, m -> chain(text, m));
    text.take(NUMBER, m -> read(text, m));
  }

  private static void read(Figures text, Matcher m) {
    String written = m.group("grouped") == null ? m.group("whole") : m.group("grouped");
    String whole = whole(written);
    String fraction = m.group("fraction") == null ? "" : ZERO.trimTrailingFrom(m.group("fraction"));
    String value = "number " + whole + (fraction.isEmpty() ? "" : "." + fraction);
    List<String> choices = new ArrayList<>(List.of(value, "part " + whole + fraction));
    if (",".equals(m.group("point")) && !text.writesDayFirst()) {
      // Where the comma is no decimal point, 1,2年 is a list.
      text.state(m, "number " + whole);
      text.state(m, "number " + whole(m.group("fraction")));
      return;
    }
    text.offer(value);
    if (m.group("fraction") == null && whole.length() <= 2) {
      int small = Integer.parseInt(whole);
      if (m.group(1) != null) {
        TimeFigures.asHour(small).forEach(choices::add);
      }
      if (m.group("day") != null || text.isInLatinLetters()) {
        choices.add("day " + small);
      }
      if (m.group("tenths") != null) {
        text.offer(number(small * 10L));
        choices.add(number(small * 10L));
      }
      if (small == 1 && (m.group("counter") != null || m.group("day") != null)) {
        choices.add("article");
      }
    }
    text.claim(m, choices.toArray(String[]::new));
  }

  private static void minus(Figures text, Matcher m, boolean sure) {
    String value = "minus " + Integer.parseInt(m.group(1));
    text.offer(value);
    if (sure) {
      text.claim(m, value);
    }
  }

  /** It may be spelled out on the other side, as 1丁目2番3号. */
  private static void chain(Figures text, Matcher m) {
    List<String> parts =
        Splitter.on('-').splitToStream(m.group()).map(NumberFigures::whole).toList();
    parts.forEach(part -> text.offer("part " + part));
    text.offer("chain " + parts);
    text.claim(m, "chain " + parts, "number " + String.join("&number ", parts));
  }

  private static String whole(String written) {
    String digits = ZERO.trimLeadingFrom(CharMatcher.anyOf(",. ").removeFrom(written));
    return digits.isEmpty() ? "0" : digits;
  }

  private static int currency(Matcher m) {
    if (m.group(1) != null) {
      return CURRENCIES.valueOf(m.group(1));
    }
    return CURRENCIES.valueOf(
        m.group(2).equals("$") ? "usd" : m.group(2).equals("€") ? "euro" : "brl");
  }
}
