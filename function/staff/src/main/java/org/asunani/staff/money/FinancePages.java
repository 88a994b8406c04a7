package org.asunani.staff.money;

import static org.asunani.staff.base.address.ConsolePaths.FINANCE;

import java.time.YearMonth;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.money.alert.Alert;
import org.asunani.staff.money.ceiling.Budget;
import org.asunani.staff.money.ceiling.CeilingGate;
import org.asunani.staff.money.ceiling.Ceilings;
import org.asunani.staff.money.limit.Leap;
import org.asunani.staff.money.limit.Limit;
import org.asunani.staff.money.limit.Limits;
import org.asunani.staff.money.limit.Pauses;
import org.asunani.staff.money.spend.MonthSpend;
import org.jspecify.annotations.Nullable;

/** Finance: every school's limits and spending. */
public final class FinancePages {
  private static final String ONE = FINANCE + "/schools/{school}";
  private static final int ALERTS_SHOWN = 200;
  private static final int SCHOOL_ALERTS_SHOWN = 10;

  private FinancePages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(FINANCE, Role.FINANCE, FinancePages::overview).inMenu("finance.title"),
        Route.get(FINANCE + "/alerts", Role.FINANCE, FinancePages::alerts).inMenu("alert.title"),
        Route.get(FINANCE + "/statement.csv", Role.FINANCE, FinancePages::statement),
        Route.get(ONE, Role.FINANCE, FinancePages::school),
        Route.get(ONE + "/charges.csv", Role.FINANCE, FinancePages::charges),
        Route.post(ONE + "/limits", Role.FINANCE, FinancePages::setLimits, FinancePages::school),
        Route.post(ONE + "/top-up", Role.FINANCE, FinancePages::topUp, FinancePages::school));
  }

  private static PageResponse overview(Visit v) {
    return v.page(
        "finance/overview.jte",
        v.readAcrossSchools(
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
            }));
  }

  private static PageResponse school(Visit v) {
    SchoolId id = v.school().id();
    YearMonth present = v.school().month(v.now());
    YearMonth month = askedMonth(v, present);
    return v.page(
        "finance/school.jte",
        v.read(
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
            }));
  }

  private static PageResponse alerts(Visit v) {
    return v.page(
        "finance/alerts.jte",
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

  private static PageResponse setLimits(Visit v) {
    Form form = v.form();
    SchoolId id = v.school().id();
    Map<Limit, Long> wanted = new EnumMap<>(Limit.class);
    Refusal.checkEach(
        Arrays.stream(Limit.values()).filter(limit -> form.has(limit.field())).toList(),
        limit -> wanted.put(limit, limit.parse(form.text(limit.field()), v.words().currency())));
    Long monthly = wanted.get(Limit.MONTHLY);
    if (monthly != null) {
      questionLeap(v, Limit.MONTHLY.field(), null, new Money(monthly));
    }
    v.writeIfStill(Limits.set(id, wanted), change -> Limits.of(Limits.locked(change), id));
    return v.done(ConsolePaths.spending(id), "finance.saved");
  }

  private static PageResponse topUp(Visit v) {
    Form form = v.form();
    SchoolId id = v.school().id();
    YearMonth month = MonthSpend.parseMonth(form.text("month"));
    Money total =
        Typed.amount(
            "top_up", Message.of("limit.top_up"), form.text("top_up"), v.words().currency());
    questionLeap(v, "top_up", month, total);
    v.writeIfStill(
        Limits.topUp(id, month, total), change -> Limits.topUpOf(Limits.locked(change), id, month));
    return v.done(ConsolePaths.spending(id), "finance.saved");
  }

  /** Asks once about an amount that looks like a slip, unless a ceiling will refuse it anyway. */
  private static void questionLeap(
      Visit v, String field, @Nullable YearMonth topUpOf, Money wanted) {
    if (v.form().text("sure").equals(v.form().text(field))) {
      return;
    }
    SchoolId id = v.school().id();
    Optional<Message> remark =
        v.read(
            tx -> {
              MonthSpend spend = MonthSpend.of(tx, id, null, v.now());
              Money before = topUpOf == null ? spend.monthly() : spend.topUp();
              var move = List.of(new CeilingGate.Move(id, topUpOf, before, wanted));
              return Leap.remark(spend.monthly(), wanted, v.site().exchange())
                  .filter(any -> wanted.compareTo(before) > 0)
                  .filter(
                      any ->
                          CeilingGate.judge(tx, move, v.now()).stream()
                              .allMatch(CeilingGate.Verdict::fits));
            });
    if (remark.isPresent()) {
      throw new Refusal(Refusal.Code.INVALID, List.of(new Refusal.Problem(field, remark.get())));
    }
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
