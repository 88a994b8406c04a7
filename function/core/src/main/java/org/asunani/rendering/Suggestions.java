package org.asunani.rendering;

import static org.asunani.rendering.Figures.END;
import static org.asunani.rendering.Figures.START;
import static org.asunani.rendering.Figures.firstGroup;
import static org.asunani.rendering.Figures.number;
import static org.asunani.rendering.Figures.pattern;
import static org.asunani.text.DateWords.RELATIVE_DAYS;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.text.Vocabulary;

/** Reads the words that an honest translation may drop or add, but never exchanges. */
final class Suggestions {
  /** Not in 説明日, べんきょう or きょうしつ. */
  private static final Pattern DAY =
      pattern(
          "(?<![説说])(?!(?<=\\p{IsHiragana})きょう|きょう[\\p{IsHiragana}&&[^はのも]])"
              + START
              + RELATIVE_DAYS.any()
              + END);

  /** Those that {@link NumberFigures} cannot be sure of: "Class 2 won" names no currency. */
  private static final Vocabulary CURRENCIES =
      Vocabulary.of(
          "円/えん/日元/日圆/yen/iene/ienes/yên/jpy/¥, peso/pesos/ペソ/比索/php/₱, won/wons/ウォン/韩元/krw/₩,"
              + " pound/pounds/libra/libras/bảng/ポンド/英镑/gbp/£, rupee/rupees/rupias/rupiah/ルピー/卢比/₹,"
              + " baht/バーツ/泰铢/฿, franc/francs/francos/フラン, sol/soles/ソル, ringgit, rmb/cny/nhân dân tệ,"
              + " cent/cents/centavos/セント");

  private static final Pattern CURRENCY =
      pattern("(?<=[\\d百千万]) ?(" + CURRENCIES.any() + ")" + END + "|([¥₱₩£₹฿]|jpy) ?(?=\\d)");

  private static final String COUNTER = "[枚本個冊つ足着袋箱张块条支]";
  private static final Pattern ONE = pattern("(?<![十百千万第])一" + COUNTER + "|ひとつ|いちまい|いっぽん");
  private static final Pattern TWO =
      pattern(
          "(?<![十第])[二两]"
              + COUNTER
              + "|ふたつ|"
              + START
              + "(?<!(?:the|os|as|cả|thứ|tháng|mươi|mười) |-)(?:two|dois|duas|hai)(?= )");

  /** 両日 is "the two days", and 隔週 "every two weeks". */
  private static final Pattern IMPLIES_TWO = pattern("[両双隔再]|ペア|明後日|一昨");

  private Suggestions() {}

  /** Comes before words are rewritten as digits, which is what offers the numbers. */
  static void read(Figures text) {
    text.note(DAY, m -> offerAndSuggest(text, m, "relative " + RELATIVE_DAYS.valueOf(m.group())));
    text.note(
        CURRENCY, m -> offerAndSuggest(text, m, "money " + CURRENCIES.valueOf(firstGroup(m))));
    text.note(ONE, m -> text.suggest(m, number(1)));
    text.note(TWO, m -> text.suggest(m, number(2)));
    text.note(IMPLIES_TWO, m -> text.offer(number(2)));
  }

  private static void offerAndSuggest(Figures text, Matcher written, String value) {
    text.offer(value);
    text.suggest(written, value);
  }
}
