package org.asunani.staff.base.input;

import com.google.common.primitives.Ints;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.text.NumberFormat;
import java.util.Arrays;
import java.util.Currency;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.asunani.money.Money;
import org.asunani.staff.base.text.Message;

/** Reads values as people type them. A bad one is a {@link Refusal} about its field. */
public final class Typed {
  private static final Pattern NUMBER =
      Pattern.compile("(?:\\d+|[1-9]\\d{0,2}(?:,\\d{3})+)(?:\\.\\d+)?");
  private static final BigDecimal MAX_AMOUNT = BigDecimal.valueOf(1_000_000_000);
  private static final int MAX_NUMBER_LENGTH = 30;

  private Typed() {}

  /** Full-width letters and digits become plain ones, and surrounding space goes. */
  public static String plain(String typed) {
    return Normalizer.normalize(typed, Normalizer.Form.NFKC).strip();
  }

  public static String text(String field, Message label, String typed, int maxLength) {
    String text = typed.strip();
    if (text.isEmpty()) {
      throw Refusal.invalid(field, "write.empty", label);
    }
    if (text.codePointCount(0, text.length()) > maxLength) {
      throw Refusal.invalid(field, "write.too_long", label, maxLength);
    }
    return text;
  }

  public static int count(String field, Message label, String typed, int min, int max) {
    Integer count = number(typed).map(n -> Ints.tryParse(n.toPlainString())).orElse(null);
    if (count == null || count < min || count > max) {
      throw Refusal.invalid(field, "write.not_a_count", label, min, grouped(max));
    }
    return count;
  }

  /** Up to six decimals. "1,5" is refused: it might mean one and a half, or be a slip. */
  public static BigDecimal decimal(String field, Message label, String typed, BigDecimal max) {
    return number(typed)
        .filter(number -> number.scale() <= 6 && number.compareTo(max) <= 0)
        .orElseThrow(() -> Refusal.invalid(field, "write.not_an_amount", label, grouped(max)));
  }

  /** The currency's own sign may stand beside the number; another currency's may not. */
  public static Money amount(String field, Message label, String typed, Currency currency) {
    String sign =
        currency.getCurrencyCode().equals("JPY")
            // Shift_JIS stores the yen sign where ASCII has the backslash.
            ? "JPY|[¥\\\\円]"
            : currency + "|" + Pattern.quote(currency.getSymbol(Locale.ENGLISH));
    String bare = plain(typed).replaceFirst("^(?:%s)|(?:%s)$".formatted(sign, sign), "");
    return Money.ofUnits(decimal(field, label, bare, MAX_AMOUNT));
  }

  public static <E extends Enum<E>> E choice(
      String field, Message label, String typed, Class<E> choices) {
    return Arrays.stream(choices.getEnumConstants())
        .filter(choice -> choice.name().equalsIgnoreCase(typed.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.invalid(
                    field,
                    "write.not_a_choice",
                    label,
                    Arrays.toString(choices.getEnumConstants()).toLowerCase(Locale.ROOT)));
  }

  private static String grouped(Number number) {
    return NumberFormat.getInstance(Locale.ENGLISH).format(number);
  }

  private static Optional<BigDecimal> number(String typed) {
    return Optional.of(plain(typed))
        .filter(text -> text.length() <= MAX_NUMBER_LENGTH && NUMBER.matcher(text).matches())
        .map(text -> new BigDecimal(text.replace(",", "")).stripTrailingZeros());
  }
}
