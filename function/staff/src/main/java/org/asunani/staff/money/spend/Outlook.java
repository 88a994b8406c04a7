package org.asunani.staff.money.spend;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.time.Instant;
import java.time.Month;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.asunani.db.Columns;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.money.ceiling.FiscalYear;
import org.asunani.staff.school.status.SchoolStatus;

/**
 * Where a school's month stands, and where it is heading. It is read from the counters, so it costs
 * the same however long the ledger is.
 *
 * @param forecast the month's total, if the last two weeks' pace holds and no limit stops it.
 *     Renderings stop at their share, since a year's notices may be translated in one day
 * @param fiscalYear what was spent from the fiscal year's start to this month's end
 * @param status the school's at present, whichever month this is
 * @param running whether the month has not ended
 */
public record Outlook(
    MonthSpend spend, Money forecast, Money fiscalYear, SchoolStatus status, boolean running) {
  /** Two whole weeks, so that weekends weigh the same whichever day it is. */
  private static final int PACE_DAYS = 14;

  /** {@code settle_hold} raises its alert at the same share of the limit. */
  private static final double NEARLY_SPENT = 0.8;

  private static final Comparator<Outlook> AT_RISK_FIRST =
      Comparator.comparing((Outlook outlook) -> !outlook.isOutOfMoney())
          .thenComparing(Outlook::warning)
          .thenComparing(outlook -> -outlook.shareOfLimit(outlook.forecast));

  // OFFSET 0 makes first_day a plain value. Under row-level security an index is not searched by
  // an expression that might leak, and every day that a school ever had would be read.
  private static final String QUERY =
      """
      SELECT school_id, rendering_percent,
             greatest(created_at, first_day::timestamp AT TIME ZONE zone) AS pace_since,
             recent, recent_renderings,
             (SELECT coalesce(sum(spent_micros), 0) FROM month_spend
              WHERE month_spend.school_id = school.school_id AND month BETWEEN ? AND ?) AS fiscal_year
      FROM school JOIN school_gate USING (school_id),
           LATERAL (SELECT (?::timestamptz AT TIME ZONE zone)::date - ? AS first_day OFFSET 0) pace,
           LATERAL (SELECT coalesce(sum(spent_micros - rendering_micros), 0) AS recent,
                           coalesce(sum(rendering_micros), 0) AS recent_renderings
                    FROM day_spend WHERE day_spend.school_id = school.school_id AND day >= first_day) days
      WHERE school_id = ANY (?)
      """;

  /** What the month's figures say of its limit, in the order of urgency. */
  public enum Warning {
    NEARLY_SPENT,
    HEADING_OVER,
    NONE;

    public Message label() {
      return Message.naming("spend.warning", this);
    }
  }

  /** For these schools' figures of one month, with those at risk first. */
  static List<Outlook> of(
      Tx tx,
      List<MonthSpend> spends,
      Map<SchoolId, SchoolStatus> statuses,
      YearMonth month,
      Month fiscalStart,
      Instant now) {
    Map<SchoolId, MonthSpend> bySchool = Maps.uniqueIndex(spends, spend -> spend.school().id());
    return tx
        .list(
            QUERY,
            row -> read(row, bySchool, statuses, now),
            FiscalYear.containing(month, fiscalStart).first().atDay(1),
            month.atDay(1),
            now,
            PACE_DAYS,
            Columns.of(spends, spend -> spend.school().id()))
        .stream()
        .sorted(AT_RISK_FIRST.thenComparing(outlook -> outlook.spend.school().id().value()))
        .toList();
  }

  public boolean isOutOfMoney() {
    return running && status.has(SchoolStatus.Cause.MONEY_USED_UP);
  }

  public Warning warning() {
    if (running && status.isSwitchedOff()) {
      return Warning.NONE;
    } else if (shareOfLimit(spend.spent()) >= NEARLY_SPENT) {
      return Warning.NEARLY_SPENT;
    }
    return shareOfLimit(forecast) > 1 ? Warning.HEADING_OVER : Warning.NONE;
  }

  public boolean isAtRisk() {
    return isOutOfMoney() || warning() != Warning.NONE;
  }

  /** Zero where there is no limit to compare with. */
  public double shareOfLimit(Money amount) {
    long limit = spend.limit().micros();
    return limit == 0 ? 0 : (double) amount.micros() / limit;
  }

  private static Outlook read(
      Row row,
      Map<SchoolId, MonthSpend> spends,
      Map<SchoolId, SchoolStatus> statuses,
      Instant now) {
    MonthSpend spend = Objects.requireNonNull(spends.get(row.school("school_id")));
    SchoolStatus status = Objects.requireNonNull(statuses.get(spend.school().id()));
    Instant monthEnd =
        spend.month().plusMonths(1).atDay(1).atStartOfDay(spend.school().zone()).toInstant();
    boolean running = now.isBefore(monthEnd);
    boolean off = spend.limit().equals(Money.ZERO) || status.isSwitchedOff();
    // A school's first hours say too little about its days.
    double paceDays = Math.max(1, days(row.instant("pace_since"), now));
    double paces = running && !off ? days(now, monthEnd) / paceDays : 0;
    double share = spend.limit().micros() * (row.integer("rendering_percent") / 100.0);
    double shareLeft = Math.max(0, share - spend.renderings().micros());
    double toCome =
        row.number("recent") * paces + Math.min(row.number("recent_renderings") * paces, shareLeft);
    Money forecast = spend.spent().plus(new Money(Math.round(toCome)));
    return new Outlook(spend, forecast, row.money("fiscal_year"), status, running);
  }

  private static double days(Instant from, Instant to) {
    return (double) Duration.between(from, to).toSeconds() / Duration.ofDays(1).toSeconds();
  }
}
