package org.asunani.staff.money.ceiling;

import java.util.Currency;
import java.util.List;
import java.util.Optional;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.Words;

/** What the board has voted for one year, for all of its schools. */
public record Ceiling(FiscalYear year, Money voted, Currency currency) {
  /** The earliest first. */
  public static List<Ceiling> all(Tx tx) {
    return tx.list(
        "SELECT first_month AS first, voted_micros AS voted, currency FROM fiscal_ceiling, deployment ORDER BY 1",
        Row.into(Ceiling.class));
  }

  public static Optional<Ceiling> of(Tx tx, FiscalYear year) {
    return all(tx).stream().filter(ceiling -> ceiling.year.equals(year)).findFirst();
  }

  public boolean covers(Claim claim) {
    return claim.total().compareTo(voted) <= 0;
  }

  /** In whole coins, so that all of what is shown can be given out. */
  public Money free(Claim claim) {
    long coin = (long) Math.pow(10, 6 - Math.max(0, currency.getDefaultFractionDigits()));
    return new Money(voted.minusOrZero(claim.total()).micros() / coin * coin);
  }

  /** The sum, and how it compares with this ceiling. */
  public Message arithmetic(Claim claim) {
    boolean fits = covers(claim);
    return Message.of(
        fits ? "ceiling.sum_fits" : "ceiling.sum_over",
        year.label(),
        shown(claim.past()),
        shown(claim.present()),
        shown(claim.coming()),
        shown(claim.total()),
        shown(voted),
        shown(fits ? free(claim) : claim.total().minusOrZero(voted)));
  }

  String shown(Money amount) {
    return Words.money(amount, currency);
  }
}
