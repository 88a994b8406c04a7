package org.asunani.staff.money.ceiling;

import static org.asunani.staff.base.address.ConsolePaths.CEILING;
import static org.asunani.staff.console.StaleForm.WHICH_FORM;

import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import org.asunani.money.Exchange;
import org.asunani.money.Money;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.money.spend.MonthSpend;

/** Finance: this year's ceiling and the next. */
public final class CeilingPages {

  private CeilingPages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(CEILING, Role.FINANCE, CeilingPages::show)
            .inMenu("ceiling.title", Route.Heading.BUDGET),
        Route.post(CEILING, Role.FINANCE, CeilingPages::set, CeilingPages::show),
        Route.post(CEILING + "/remove", Role.FINANCE, CeilingPages::remove, CeilingPages::show));
  }

  private static PageResponse show(Visit v) {
    List<Budget> budgets =
        v.readAcrossSchools(
            tx ->
                Ceilings.years(tx, v.site().fiscalYearStart(), v.now()).stream()
                    .map(year -> Budget.of(tx, year, v.now()))
                    .toList());
    return v.page("ceiling/years.jte", Map.of("budgets", budgets));
  }

  private static PageResponse set(Visit v) {
    FiscalYear year = year(v);
    Money voted = v.amount(year.field(), "ceiling.amount");
    Exchange exchange = v.site().exchange();
    var set = Ceilings.set(year, voted, exchange);
    String sure = v.form().text("sure");
    write(v, year, set.askFirst(sure, tx -> Ceilings.doubts(tx, year, voted, exchange, v.now())));
    return v.done(CEILING, "ceiling.saved", year.label(), v.words().money(voted));
  }

  private static PageResponse remove(Visit v) {
    FiscalYear year = year(v);
    write(v, year, Ceilings.remove(year));
    return v.done(CEILING, "ceiling.none_for", year.label());
  }

  private static FiscalYear year(Visit v) {
    YearMonth first = MonthSpend.parseMonth(v.form().text(WHICH_FORM));
    return v.readAcrossSchools(
        tx -> Ceilings.beginning(tx, first, v.site().fiscalYearStart(), v.now()));
  }

  private static void write(Visit v, FiscalYear year, Write<Ceiling> write) {
    v.writeIfStill(write, change -> Ceilings.locked(change, year));
  }
}
