package org.asunani.student.quota;

import java.time.Duration;
import org.asunani.money.Money;
import org.jspecify.annotations.Nullable;

/** The quota transaction's verdict. */
public sealed interface Admission {
  /** The question has its slot, and the most that it can cost is held. */
  record Admitted(Hold hold, Money heldAmount) implements Admission {}

  /** Nothing was counted. {@code retryAfter} is null where waiting does not help. */
  record Refused(Obstacle obstacle, @Nullable Duration retryAfter) implements Admission {}

  /** What can stand in a question's way, in the order in which it is checked. */
  enum Obstacle {
    NO_PRICE,
    OTHER_CURRENCY,
    LINK_GONE,
    PAUSED,
    NO_MODEL,
    RATE_LIMITED_DEVICE,
    RATE_LIMITED_LINK,
    RATE_LIMITED_LINK_DAILY,
    RATE_LIMITED_SCHOOL_DAILY,
    SPEND_LIMIT_REACHED,
    BUSY
  }
}
