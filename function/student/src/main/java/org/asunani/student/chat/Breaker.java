package org.asunani.student.chat;

import com.google.common.base.Ascii;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.asunani.log.Log;
import org.asunani.student.model.Ending;
import org.asunani.student.model.Ending.Blame;
import org.asunani.student.model.TokenUsage;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Stops an instance from calling a model that keeps failing, since each such call may cost a school
 * its hold. No one class can open it, and a throttle opens it only by lasting.
 */
final class Breaker {
  static final ErrorReply THROTTLED = ErrorReply.retry(Reason.BUSY, Throttle.RETRY_AFTER);

  private static final int FAILURES_TO_OPEN = 5;

  /** From the start of one probe to the next. A minute's outage then costs at most nine holds. */
  private static final Duration BETWEEN_PROBES = Duration.ofSeconds(15);

  /** A prompt can cause a timeout, so it takes those of three links to open the breaker. */
  private static final int TIMEOUTS_OF_ONE_LINK = 2;

  private final Clock clock;
  private final Throttle throttle = new Throttle();
  private final Multiset<UUID> timedOut = HashMultiset.create();

  /** When each link that keeps timing out was slowed, or last called since. */
  private final Map<UUID, Instant> slowed = new HashMap<>();

  private int failuresInARow;
  private Instant lastTried = Instant.EPOCH;
  private Instant lastFailed = Instant.EPOCH;
  private @Nullable Check probe;

  Breaker(Clock clock) {
    this.clock = clock;
  }

  /** Close the result whatever becomes of the question, so that the next probe can start. */
  synchronized Check check(UUID link) {
    Instant now = clock.instant();
    if (!isOpen()) {
      Instant lastCall = slowed.get(link);
      if (lastCall != null && Throttle.isWithin(BETWEEN_PROBES, lastCall, now)) {
        return new Check(link, now, ErrorReply.retry(Reason.MODEL_FAILED, BETWEEN_PROBES));
      }
      slowed.replace(link, now);
      return new Check(link, now, throttle.letsThrough(now) ? null : THROTTLED);
    }
    // A link that has timed out comes last, or one student could make every probe hang.
    Instant since = timedOut.contains(link) ? lastFailed : lastTried;
    // A clock that was set back must not lengthen the wait.
    Duration wait = BETWEEN_PROBES.minus(Duration.between(since, now).abs());
    if (wait.compareTo(Duration.ZERO) > 0) {
      return new Check(link, now, ErrorReply.retry(Reason.MODEL_FAILED, wait));
    } else if (probe != null) {
      return new Check(
          link, now, ErrorReply.retry(Reason.MODEL_FAILED, BETWEEN_PROBES.dividedBy(3)));
    }
    probe = new Check(link, now, null);
    return probe;
  }

  private synchronized boolean isOpen() {
    return failuresInARow >= FAILURES_TO_OPEN;
  }

  private synchronized void learn(Check check, Ending ending) {
    if (modelWorked(ending)) {
      if (isOpen()) {
        Log.info("model_breaker_closed").write();
      }
      failuresInARow = 0;
      timedOut.clear();
      slowed.clear();
      throttle.callTaken();
    } else if (ending.blame() != Blame.OTHER) {
      failed(check, ending.blame(), clock.instant());
    }
  }

  private void failed(Check check, Blame blame, Instant now) {
    boolean wasOpen = isOpen();
    if (blame == Blame.THROTTLE) {
      throttle.callThrottled(now);
      failuresInARow = throttle.isAnOutage() ? FAILURES_TO_OPEN : failuresInARow;
    } else if (blame == Blame.PROVIDER || timedOut.add(check.link, 1) < TIMEOUTS_OF_ONE_LINK) {
      failuresInARow++;
    }
    if (blame == Blame.TIMEOUT && timedOut.count(check.link) >= FAILURES_TO_OPEN) {
      // If this is the only class that asks, a hanging provider would otherwise use up its day.
      slowed.putIfAbsent(check.link, now);
    }
    if (isOpen() && !wasOpen) {
      lastTried = now;
      lastFailed = now;
      Log.error("model_breaker_opened").with("cause", Ascii.toLowerCase(blame.name())).write();
    } else if (check == probe) {
      lastTried = check.givenAt;
      lastFailed = now;
    }
  }

  /** A filter can turn a prompt away while the model behind it is down. */
  private static boolean modelWorked(Ending ending) {
    return ending instanceof Ending.Finished finished
        && finished.stop() != Ending.Stop.FAILED
        && !TokenUsage.NONE.equals(finished.usage());
  }

  /** Permission for one question to call the model, or a refusal that says how long to wait. */
  final class Check implements AutoCloseable {
    private final UUID link;
    private final Instant givenAt;
    private final @Nullable ErrorReply refusal;
    private boolean taken;

    private Check(UUID link, Instant givenAt, @Nullable ErrorReply refusal) {
      this.link = link;
      this.givenAt = givenAt;
      this.refusal = refusal;
    }

    Optional<ErrorReply> refusal() {
      return Optional.ofNullable(refusal);
    }

    /** An answer's first text ends a throttle. The rest says nothing of whether new calls pass. */
    void textArrived() {
      if (!taken) {
        taken = true;
        synchronized (Breaker.this) {
          throttle.callTaken();
        }
      }
    }

    boolean modelIsDown() {
      return isOpen();
    }

    void callEnded(Ending ending) {
      learn(this, ending);
    }

    /** It may be closed more than once. */
    @Override
    public void close() {
      synchronized (Breaker.this) {
        if (probe == this) {
          probe = null;
        }
      }
    }
  }
}
