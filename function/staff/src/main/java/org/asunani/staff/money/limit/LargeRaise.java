package org.asunani.staff.money.limit;

import com.google.common.collect.Comparators;
import java.util.Optional;
import org.asunani.money.Exchange;
import org.asunani.money.Money;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.Words;

/** Notices an amount that is so far above a school's limit that it may have a zero too many. */
public final class LargeRaise {
  public static final String REMARK = "limit.leap";

  private static final int TIMES = 10;

  private LargeRaise() {}

  /**
   * A limit below the default is measured as the default, so restarting a school is no large raise.
   */
  public static Optional<Message> remark(Money present, Money wanted, Exchange exchange) {
    Money usual = Comparators.max(present, exchange.defaultMonthlyLimit());
    return wanted.micros() / TIMES < usual.micros()
        ? Optional.empty()
        : Optional.of(
            Message.of(
                REMARK,
                Words.money(wanted, exchange.currency()),
                Words.money(present, exchange.currency())));
  }

  public static Optional<Message> remark(Limits.Difference difference, Exchange exchange) {
    return difference.limit() == Limit.MONTHLY
        ? remark(new Money(difference.before()), new Money(difference.after()), exchange)
        : Optional.empty();
  }
}
