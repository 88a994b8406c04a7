package org.asunani.staff.money.limit;

import java.util.Currency;
import java.util.Locale;
import org.asunani.money.Money;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.text.Message;

/** The limits that each school has. Zero stops what it limits. */
public enum Limit {
  MONTHLY,
  DAILY_QUESTIONS,
  LINK_PER_DAY,
  LINK_PER_MINUTE,
  DEVICE_PER_MINUTE,
  /** The most of the month's limit that renderings may take. */
  RENDERING_PERCENT;

  private static final int MAX_QUESTIONS = 1_000_000_000;

  String column() {
    return this == MONTHLY ? "monthly_micros" : field();
  }

  /** Its name in forms and files. */
  public String field() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Message label() {
    return Message.naming("limit", this);
  }

  /** Micros for the monthly limit, a percentage for the share, and otherwise questions. */
  public long parse(String typed, Currency currency) {
    return switch (this) {
      case MONTHLY -> Typed.amount(field(), label(), typed, currency).micros();
      case RENDERING_PERCENT ->
          Typed.count(field(), label(), Typed.plain(typed).replaceFirst(" ?%$", ""), 0, 100);
      default -> Typed.count(field(), label(), typed, 0, MAX_QUESTIONS);
    };
  }

  /** As {@link #parse} reads it. */
  public String format(long value) {
    return this == MONTHLY ? new Money(value).toString() : Long.toString(value);
  }
}
