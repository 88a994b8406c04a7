package org.asunani.staff.money.ceiling;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;

/** One year of every school's money, closed schools too, read from the counters in one snapshot. */
public final class Budget {
  private static final String QUERY =
      """
      SELECT school_id, zone, created_at, gate.monthly_micros, month, top_up_micros,
             spent_micros + held_micros AS used
      FROM school JOIN school_gate gate USING (school_id)
      LEFT JOIN (SELECT * FROM month_spend WHERE month BETWEEN ? AND ?) spend USING (school_id)
      """;
  private static final String ACROSS = "SELECT set_config('asunani.across_schools', ?, true)";

  private final FiscalYear year;
  private final Optional<Ceiling> ceiling;
  private final Instant now;
  private final Map<SchoolId, Account> accounts = new HashMap<>();
  private final Map<SchoolId, LocalDate> joined = new HashMap<>();

  /** It sees every school, whichever the transaction is in. */
  public static Budget of(Tx tx, FiscalYear year, Instant now) {
    var budget = new Budget(year, Ceiling.of(tx, year), now);
    String before =
        tx.one(
            "SELECT coalesce(current_setting('asunani.across_schools', true), '') AS across",
            row -> row.text("across"));
    tx.enqueue(ACROSS, "on");
    tx.forEach(QUERY, budget::add, year.first().atDay(1), year.last().atDay(1));
    tx.enqueue(ACROSS, before);
    return budget;
  }

  private Budget(FiscalYear year, Optional<Ceiling> ceiling, Instant now) {
    this.year = year;
    this.ceiling = ceiling;
    this.now = now;
  }

  private void add(Row row) {
    SchoolId school = row.school("school_id");
    Account account =
        accounts.computeIfAbsent(
            school,
            id ->
                new Account(
                    ZoneId.of(row.text("zone")),
                    row.money("monthly_micros"),
                    new HashMap<>(),
                    new HashMap<>()));
    joined.put(school, LocalDate.ofInstant(row.instant("created_at"), account.zone()));
    LocalDate month = row.dateOrNull("month");
    if (month != null) {
      account.topUps().put(YearMonth.from(month), row.money("top_up_micros"));
      account.used().put(YearMonth.from(month), row.money("used"));
    }
  }

  public FiscalYear year() {
    return year;
  }

  public Optional<Ceiling> ceiling() {
    return ceiling;
  }

  public Claim claim() {
    return claimWith(Map.of());
  }

  /** What the year will cost, given each school's forecast for the present month. */
  public Money forecast(YearMonth present, Map<SchoolId, Money> forecasts) {
    return accounts.entrySet().stream()
        .map(
            each ->
                each.getValue()
                    .forecast(
                        year,
                        present,
                        forecasts.getOrDefault(each.getKey(), Money.ZERO),
                        Objects.requireNonNull(joined.get(each.getKey()))))
        .reduce(Money.ZERO, Claim::sum);
  }

  Account account(SchoolId school) {
    return Objects.requireNonNull(accounts.get(school));
  }

  /** As if these stood in place of the stored ones. */
  Claim claimWith(Map<SchoolId, Account> changed) {
    return accounts.entrySet().stream()
        .map(each -> changed.getOrDefault(each.getKey(), each.getValue()).claim(year, now))
        .reduce(Claim.NOTHING, Claim::plus);
  }
}
