package org.asunani.staff.money.invoice;

import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Refusal.Problem;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.money.spend.MonthSpend;
import org.asunani.staff.money.spend.SpendPages;

/** Finance: the board's statement for a month, and the invoice beside it. */
public final class InvoicePages {
  private static final String PAGE = "/finance/invoice";

  private InvoicePages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(PAGE, Role.FINANCE, InvoicePages::show)
            .inMenu("invoice.title", Route.Heading.BUDGET),
        Route.get(PAGE + "/statement.csv", Role.FINANCE, InvoicePages::download),
        Route.post(PAGE, Role.FINANCE, InvoicePages::enter, InvoicePages::show),
        Route.post(PAGE + "/remove", Role.FINANCE, InvoicePages::remove, InvoicePages::show));
  }

  private static PageResponse show(Visit v) {
    return v.readPage(
        "invoice/month.jte",
        tx -> {
          YearMonth month = shownMonth(tx, v);
          Optional<Invoice> invoice = Invoice.find(tx, month);
          BillingZone zone = invoice.map(Invoice::zone).orElse(BillingZone.PACIFIC);
          List<Usage> usage = Usage.around(tx, month, zone);
          return Map.of(
              "present",
              School.commonMonth(tx, v.now()),
              "boardZone",
              School.commonZone(tx),
              "statement",
              BoardStatement.of(month, usage),
              "invoice",
              invoice,
              "zone",
              zone,
              "match",
              invoice.map(one -> Reconciliation.of(one, usage, v.words().currency())));
        });
  }

  private static PageResponse download(Visit v) {
    BoardStatement statement =
        v.readAcrossSchools(tx -> BoardStatement.read(tx, shownMonth(tx, v)));
    return PageResponse.csv(
        "asunani-tokens-" + statement.month() + ".csv",
        StatementFile.forExcel(statement, v.words()));
  }

  private static PageResponse enter(Visit v) {
    YearMonth month = MonthSpend.parseMonth(v.query().text("month"));
    if (month.isAfter(v.readAcrossSchools(tx -> School.commonMonth(tx, v.now())))) {
      throw Refusal.of(Refusal.Code.INVALID, "invoice.not_begun");
    }
    Refusal.checkAll(
        List.of(
            () -> amount(v, "charges"),
            () -> rate(v),
            () -> amountOrZero(v, "hosting"),
            () -> amountOrZero(v, "tax")));
    var invoice =
        new Invoice(
            month,
            amount(v, "charges"),
            rate(v),
            amountOrZero(v, "hosting"),
            amountOrZero(v, "tax"),
            v.form().choice("zone", "invoice.zone", BillingZone.class));
    BigDecimal ours = v.site().exchange().usdRate();
    var doubt = new Problem("rate", Message.of("price.doubt.rate", invoice.usdRate(), ours));
    boolean far = Money.ofUnits(invoice.usdRate()).isFarFrom(Money.ofUnits(ours), 2);
    String sure = v.form().text("sure");
    return save(v, month, invoice.enter().askFirst(sure, tx -> far ? List.of(doubt) : List.of()));
  }

  private static PageResponse remove(Visit v) {
    YearMonth month = MonthSpend.parseMonth(v.query().text("month"));
    return save(v, month, Invoice.remove(month));
  }

  private static PageResponse save(Visit v, YearMonth month, Write<Invoice> write) {
    v.writeIfStill(write, change -> Invoice.findLocked(change, month));
    return v.done(Visit.href(PAGE, "month", month), "console.saved");
  }

  /** Unless one is asked for, last month, whose invoice has just come. A new board has none. */
  private static YearMonth shownMonth(Tx tx, Visit v) {
    YearMonth present = School.commonMonth(tx, v.now());
    YearMonth last = present.minusMonths(1);
    return v.query().text("month").isEmpty() && MonthSpend.anyUpTo(tx, last)
        ? last
        : SpendPages.askedMonth(v, present);
  }

  private static BigDecimal rate(Visit v) {
    Money rate = amount(v, "rate");
    if (rate.equals(Money.ZERO)) {
      throw Refusal.invalid("rate", "invoice.zero_rate");
    }
    return new BigDecimal(rate.toString());
  }

  private static Money amountOrZero(Visit v, String field) {
    return v.form().text(field).isBlank() ? Money.ZERO : amount(v, field);
  }

  private static Money amount(Visit v, String field) {
    return v.amount(field, "invoice." + field);
  }
}
