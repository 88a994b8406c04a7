package org.asunani.staff.money.spend;

import static org.asunani.staff.base.address.ConsolePaths.FINANCE;

import java.time.YearMonth;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.money.alert.Alert;
import org.asunani.staff.money.ceiling.Budget;
import org.asunani.staff.money.ceiling.Ceilings;
import org.asunani.staff.money.limit.Limits;
import org.asunani.staff.money.limit.Pauses;

/** Finance: what each school has spent, against its limit. */
public final class SpendPages {
  public static final String ONE = FINANCE + "/schools/{school}";
  private static final int ALERTS_SHOWN = 200;
  private static final int SCHOOL_ALERTS_SHOWN = 10;

  private SpendPages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(FINANCE, Role.FINANCE, SpendPages::overview).inMenu("spend.title"),
        Route.get(FINANCE + "/alerts", Role.FINANCE, SpendPages::alerts).inMenu("alert.title"),
        Route.get(FINANCE + "/statement.csv", Role.FINANCE, SpendPages::statement),
        Route.get(ONE, Role.FINANCE, SpendPages::school),
        Route.get(ONE + "/charges.csv", Role.FINANCE, SpendPages::charges));
  }

  private static PageResponse overview(Visit v) {
    return v.readPage(
        "spend/overview.jte",
        tx -> {
          YearMonth present = School.commonMonth(tx, v.now());
          YearMonth month = askedMonth(v, present);
          List<Outlook> schools = outlooks(tx, v, MonthSpend.ofAll(tx, month, v.now()), month);
          return Map.of(
              "budget",
              Budget.of(tx, Ceilings.yearOf(tx, month, v.site().fiscalYearStart()), v.now()),
              "month",
              month,
              "present",
              present,
              "schools",
              schools,
              "allPaused",
              Pauses.allArePaused(tx));
        });
  }

  public static PageResponse school(Visit v) {
    SchoolId id = v.school().id();
    YearMonth present = v.school().month(v.now());
    YearMonth month = askedMonth(v, present);
    return v.readPage(
        "spend/school.jte",
        tx -> {
          Outlook outlook =
              outlooks(tx, v, List.of(MonthSpend.of(tx, id, month, v.now())), month).get(0);
          return Map.of(
              "chart",
              Chart.of(tx, outlook, v.now()),
              "present",
              present,
              "closed",
              School.isClosed(tx, id),
              "limits",
              Limits.of(tx, id),
              "alerts",
              Alert.latest(tx, SCHOOL_ALERTS_SHOWN));
        });
  }

  private static PageResponse alerts(Visit v) {
    return v.page(
        "spend/alerts.jte",
        Map.of("alerts", v.readAcrossSchools(tx -> Alert.latest(tx, ALERTS_SHOWN))));
  }

  private static PageResponse statement(Visit v) {
    YearMonth month = askedMonth(v, v.readAcrossSchools(tx -> School.commonMonth(tx, v.now())));
    List<MonthSpend> spends = v.readAcrossSchools(tx -> MonthSpend.ofAll(tx, month, v.now()));
    return PageResponse.csv("asunani-" + month + ".csv", Statements.summary(spends, v.words()));
  }

  private static PageResponse charges(Visit v) {
    School school = v.school();
    YearMonth month = askedMonth(v, school.month(v.now()));
    return PageResponse.csv(
        "asunani-" + month + "-" + school.id() + ".csv",
        v.read(tx -> Statements.charges(tx, school, month, v.words())));
  }

  private static List<Outlook> outlooks(Tx tx, Visit v, List<MonthSpend> spends, YearMonth month) {
    var statuses = v.statuses(tx, spends.stream().map(MonthSpend::school).toList());
    return Outlook.of(tx, spends, statuses, month, v.site().fiscalYearStart(), v.now());
  }

  /** A month that has not begun has no figures, so the present one stands in for it. */
  public static YearMonth askedMonth(Visit v, YearMonth present) {
    String typed = v.query().text("month");
    return typed.isEmpty()
        ? present
        : Collections.min(List.of(present, MonthSpend.parseMonth(typed)));
  }
}
