package org.asunani.quota;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.model.ModelSettings;
import org.asunani.model.Usage;
import org.asunani.money.Exchange;
import org.asunani.money.Money;

/** Takes and settles holds. The rules are the database's, in 004-quota.sql. */
public final class Quota {
  private final ModelSettings model;
  private final Exchange exchange;
  private final Duration holdExpiry;

  public Quota(ModelSettings model, Exchange exchange, Duration holdExpiry) {
    this.model = model;
    this.exchange = exchange;
    this.holdExpiry = holdExpiry;
  }

  public Admission admit(Tx tx, Hold hold, UUID link, String device, Instant now) {
    return tx.one(
        "SELECT * FROM admit_question(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        row -> verdict(hold, row),
        hold.school(),
        link,
        device,
        hold.id(),
        now,
        now.plus(holdExpiry),
        model.model(),
        model.location(),
        exchange.currency().getCurrencyCode(),
        exchange.usdRate(),
        // A token is at least one byte.
        model.maxPromptBytes(),
        model.maxOutputTokens());
  }

  private static Admission verdict(Hold hold, Row row) {
    int expired = row.integer("expired_holds");
    if (expired > 0) {
      Log.warning("estimated_charge").with("school", hold.school()).with("holds", expired).write();
    }
    String verdict = row.text("verdict");
    return verdict.equals("admitted")
        ? new Admission.Admitted(new Money(row.number("held")))
        : new Admission.Refused(
            Admission.Gate.valueOf(verdict.toUpperCase(Locale.ROOT)),
            row.instantOrNull("retry_at"));
  }

  /**
   * Queues the settlement, which locks the school's gate and so must come before any write. The
   * result is what was charged; it is empty if the hold had already ended.
   */
  public static Supplier<Optional<Money>> settle(Tx tx, Hold hold, Charge charge, Instant now) {
    Usage usage = charge.usage();
    var rows =
        tx.later(
            "SELECT settle_hold(?, ?, ?, ?::bigint, ?::bigint, ?::bigint, ?) AS charged",
            row -> Optional.ofNullable(row.numberOrNull("charged")).map(Money::new),
            hold.school(),
            hold.id(),
            charge.basis(),
            usage == null ? null : usage.inputTokens(),
            usage == null ? null : usage.cachedTokens(),
            usage == null ? null : usage.outputTokens(),
            now);
    return () -> rows.get().get(0);
  }
}
