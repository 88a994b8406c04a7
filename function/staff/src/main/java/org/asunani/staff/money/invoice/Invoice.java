package org.asunani.staff.money.invoice;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.Optional;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;

/**
 * What finance copied from a month's invoice, in the deployment's currency.
 *
 * @param model the model's charges, before tax
 * @param usdRate what the provider took for one US dollar
 */
public record Invoice(
    YearMonth month, Money model, BigDecimal usdRate, Money hosting, Money tax, BillingZone zone) {

  static Optional<Invoice> find(Tx tx, YearMonth month) {
    return tx.find(
        """
        SELECT *, model_micros AS model, hosting_micros AS hosting, tax_micros AS tax, billing_zone AS zone
        FROM invoice WHERE month = ?
        """,
        Row.into(Invoice.class),
        month.atDay(1));
  }

  /** The same, as it stays until the write commits. There may be no row yet to lock. */
  static Optional<Invoice> findLocked(Change change, YearMonth month) {
    change.tx().call("SELECT pg_advisory_xact_lock(hashtextextended('invoices', 0))");
    return find(change.tx(), month);
  }

  public Money total() {
    return model.plus(hosting).plus(tax);
  }

  Write<Invoice> enter() {
    return Write.forBoard(
        Role.FINANCE,
        "invoice.entered",
        change -> {
          change
              .tx()
              .update(
                  """
                  INSERT INTO invoice (month, model_micros, usd_rate, hosting_micros, tax_micros, billing_zone)
                  VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (month) DO UPDATE
                  SET model_micros = excluded.model_micros, usd_rate = excluded.usd_rate,
                      hosting_micros = excluded.hosting_micros, tax_micros = excluded.tax_micros,
                      billing_zone = excluded.billing_zone
                  """,
                  month.atDay(1),
                  model,
                  usdRate,
                  hosting,
                  tax,
                  zone);
          change.audit(detail());
          return this;
        });
  }

  /** For one that was entered under the wrong month. */
  static Write<Invoice> remove(YearMonth month) {
    return Write.forBoard(
        Role.FINANCE,
        "invoice.removed",
        change -> {
          Invoice gone =
              findLocked(change, month)
                  .orElseThrow(() -> Refusal.of(Refusal.Code.CONFLICT, "invoice.gone"));
          change.tx().update("DELETE FROM invoice WHERE month = ?", month.atDay(1));
          change.audit(gone.detail());
          return gone;
        });
  }

  private String detail() {
    return "%s (%s): model %s at %s for 1 USD, hosting %s, tax %s"
        .formatted(month, zone, model, usdRate.toPlainString(), hosting, tax);
  }
}
