package org.asunani.staff.money.ceiling;

import static com.google.common.collect.Comparators.max;
import static com.google.common.collect.Comparators.min;
import static org.asunani.money.Money.ZERO;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.asunani.money.Money;

/**
 * One school's money in one year.
 *
 * @param used each month's spending, with its open holds
 */
record Account(
    ZoneId zone, Money monthly, Map<YearMonth, Money> topUps, Map<YearMonth, Money> used) {
  /**
   * A question belongs to the month in which its instance's clock stood before it reached the gate.
   * So a month can still be spent for a moment after its end.
   */
  private static final Duration LATE_QUESTIONS = Duration.ofMinutes(1);

  /** The earliest month for which a question can still be admitted. */
  static YearMonth firstOpenMonth(ZoneId zone, Instant now) {
    return YearMonth.from(now.minus(LATE_QUESTIONS).atZone(zone));
  }

  Account withMonthly(Money amount) {
    return new Account(zone, amount, topUps, used);
  }

  Account withTopUp(YearMonth month, Money amount) {
    Map<YearMonth, Money> changed = new HashMap<>(topUps);
    changed.put(month, amount);
    return new Account(zone, monthly, changed, used);
  }

  Claim claim(FiscalYear year, Instant now) {
    YearMonth open = firstOpenMonth(zone, now);
    YearMonth present = YearMonth.from(now.atZone(zone));
    Claim claim = Claim.NOTHING;
    for (YearMonth month : year.months()) {
      Money spent = used(month);
      if (month.isBefore(open)) {
        claim = claim.plus(new Claim(spent, ZERO, ZERO, spent));
      } else if (month.isAfter(present)) {
        claim = claim.plus(new Claim(ZERO, ZERO, most(month), spent));
      } else {
        claim = claim.plus(new Claim(ZERO, most(month), ZERO, spent));
      }
    }
    return claim;
  }

  /**
   * Each month to come is taken to cost the average of those in use so far, up to its limit. The
   * month in which the school joined weighs only the days from then on.
   */
  Money forecast(FiscalYear year, YearMonth present, Money ofPresent, LocalDate joined) {
    Money total = ZERO;
    double monthsInUse = 0;
    for (YearMonth month : year.months()) {
      if (!month.isAfter(present)) {
        Money cost =
            month.equals(present) ? max(used(month), min(ofPresent, most(month))) : used(month);
        total = Claim.sum(total, cost);
        monthsInUse += cost.equals(ZERO) ? 0 : partFrom(joined, month);
      }
    }
    var average =
        monthsInUse == 0 ? ZERO : new Money(Math.round((double) total.micros() / monthsInUse));
    return year.months().stream()
        .filter(month -> month.isAfter(present))
        .map(month -> max(used(month), min(average, most(month))))
        .reduce(total, Claim::sum);
  }

  private static double partFrom(LocalDate joined, YearMonth month) {
    int daysBefore = month.equals(YearMonth.from(joined)) ? joined.getDayOfMonth() - 1 : 0;
    return 1 - (double) daysBefore / month.lengthOfMonth();
  }

  private Money used(YearMonth month) {
    return used.getOrDefault(month, ZERO);
  }

  private Money most(YearMonth month) {
    return max(used(month), monthly.plus(topUps.getOrDefault(month, ZERO)));
  }
}
