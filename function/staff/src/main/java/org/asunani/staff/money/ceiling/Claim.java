package org.asunani.staff.money.ceiling;

import com.google.common.math.LongMath;
import org.asunani.money.Money;

/**
 * The most that a year can cost under the present limits. Open holds count as spending.
 *
 * @param past what the months that have ended spent
 * @param present this month's limit, or its spending where that is higher
 * @param coming the limits of the months to come
 * @param spent the part of all three that is already spent
 */
public record Claim(Money past, Money present, Money coming, Money spent) {
  static final Claim NOTHING = new Claim(Money.ZERO, Money.ZERO, Money.ZERO, Money.ZERO);

  public Money total() {
    return sum(sum(past, present), coming);
  }

  /** What the limits still allow. */
  public Money promised() {
    return total().minusOrZero(spent);
  }

  Claim plus(Claim other) {
    return new Claim(
        sum(past, other.past),
        sum(present, other.present),
        sum(coming, other.coming),
        sum(spent, other.spent));
  }

  /** A year of the largest limits can pass what a long holds. It then stays above any ceiling. */
  static Money sum(Money one, Money other) {
    return new Money(LongMath.saturatedAdd(one.micros(), other.micros()));
  }
}
