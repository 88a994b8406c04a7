package org.asunani.student.chat;

import java.time.Duration;
import java.time.Instant;
import org.asunani.log.Log;

/**
 * Paces an instance's calls while the provider throttles them. Any call that the provider takes
 * ends that, so where some calls pass, the instance goes on getting its share. {@link Breaker}
 * guards it.
 */
final class Throttle {
  /** Longer than {@link #LAPSES_AFTER}, so that a retry finds a throttle that has ended gone. */
  static final Duration RETRY_AFTER = Duration.ofSeconds(3);

  private static final int IN_A_ROW = 5;
  private static final Duration BETWEEN_CALLS = Duration.ofMillis(500);
  private static final Duration LAPSES_AFTER = Duration.ofSeconds(2);
  private static final Duration OUTAGE = Duration.ofMinutes(1);

  /** With no call for this long, the next throttle is another one. */
  private static final Duration UNRELATED_AFTER = Duration.ofSeconds(30);

  private long inARow;
  private Instant first = Instant.EPOCH;
  private Instant latest = Instant.EPOCH;
  private Instant lastLetThrough = Instant.EPOCH;

  boolean letsThrough(Instant now) {
    if (inARow >= IN_A_ROW
        && isWithin(LAPSES_AFTER, latest, now)
        && isWithin(BETWEEN_CALLS, lastLetThrough, now)) {
      return false;
    }
    lastLetThrough = now;
    return true;
  }

  void callThrottled(Instant now) {
    if (!isWithin(UNRELATED_AFTER, latest, now)) {
      inARow = 0;
    }
    latest = now;
    if (++inARow == 1) {
      first = now;
    } else if (inARow == IN_A_ROW) {
      Log.warning("model_throttled").write();
    }
  }

  void callTaken() {
    inARow = 0;
  }

  boolean isAnOutage() {
    return inARow >= IN_A_ROW && !isWithin(OUTAGE, first, latest);
  }

  /** A clock that was set back must not lengthen a wait. */
  static boolean isWithin(Duration span, Instant then, Instant now) {
    return Duration.between(then, now).abs().compareTo(span) < 0;
  }
}
