package org.asunani.staff.base.text;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.NumberFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Currency;
import java.util.Locale;
import org.asunani.money.Money;

/** Messages, numbers and times as one visitor reads them. */
public record Words(StaffLanguage language, Currency currency) {
  private static final BigDecimal SMALL = BigDecimal.TEN;

  public String of(String key, Object... arguments) {
    return Message.of(key, arguments).in(language);
  }

  public String of(Message message) {
    return message.in(language);
  }

  public String number(long number) {
    return NumberFormat.getIntegerInstance(language.locale()).format(number);
  }

  /** Rounded to the currency's coins, unless that would hide most of a small amount. */
  public String money(Money amount) {
    return money(amount, currency);
  }

  /** The same in both languages, so it can go into a {@link Message}. */
  public static String money(Money amount, Currency currency) {
    int coins = coinDecimals(currency);
    boolean small = amount.units().movePointRight(coins).compareTo(SMALL) < 0;
    return format(amount.units(), currency, coins, small ? coins + 2 : coins);
  }

  /** To a hundredth of a coin, for amounts that the reader will add up. */
  public String fineMoney(BigDecimal units) {
    return format(units, currency, coinDecimals(currency) + 2, coinDecimals(currency) + 2);
  }

  /** The same with its sign, unless it shows as zero. */
  public String change(BigDecimal units) {
    int sign = units.setScale(coinDecimals(currency) + 2, RoundingMode.HALF_UP).signum();
    return (sign == 0 ? "" : sign > 0 ? "+" : "−") + fineMoney(units.abs());
  }

  public String dollars(BigDecimal usd, int decimals) {
    return format(usd, Currency.getInstance("USD"), decimals, decimals);
  }

  private static int coinDecimals(Currency currency) {
    return Math.max(0, currency.getDefaultFractionDigits());
  }

  private static String format(BigDecimal units, Currency of, int leastDecimals, int mostDecimals) {
    // The English form has the narrow ¥, which lines up in a column of figures.
    NumberFormat format = NumberFormat.getCurrencyInstance(Locale.ENGLISH);
    format.setCurrency(of);
    format.setRoundingMode(RoundingMode.HALF_UP);
    format.setMinimumFractionDigits(leastDecimals);
    format.setMaximumFractionDigits(mostDecimals);
    return format.format(units);
  }

  public String day(LocalDate day) {
    return pattern("console.day_pattern").format(day);
  }

  /** Without its year. */
  public String shortDay(LocalDate day) {
    return pattern("console.short_day_pattern").format(day);
  }

  public String month(YearMonth month) {
    return Message.text(month, language);
  }

  public String time(Instant time, ZoneId zone) {
    return pattern("console.time_pattern").format(time.atZone(zone));
  }

  private DateTimeFormatter pattern(String key) {
    return DateTimeFormatter.ofPattern(of(key), language.locale());
  }
}
