package org.asunani.student.chat;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.asunani.log.Log;
import org.asunani.student.model.Ending;
import org.asunani.student.model.Usage;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Stops an instance from calling a model that keeps failing, since each such call may cost a school
 * its hold. It counts only the provider's own failures, so no question can open it.
 */
public final class Breaker {
  private static final int FAILURES_TO_OPEN = 5;

  /** From the start of one probe to the next. A minute's outage then costs at most nine holds. */
  private static final Duration BETWEEN_PROBES = Duration.ofSeconds(15);

  private final Clock clock;
  private int failuresInARow;
  private Instant lastTried = Instant.EPOCH;
  private @Nullable Pass probe;

  public Breaker(Clock clock) {
    this.clock = clock;
  }

  /** Close the pass whatever becomes of the question, so that the next probe can go. */
  public synchronized Pass pass() {
    Instant now = clock.instant();
    if (failuresInARow < FAILURES_TO_OPEN) {
      return new Pass(now, null);
    }
    // A clock that was set back must not lengthen the wait.
    Duration wait = BETWEEN_PROBES.minus(Duration.between(lastTried, now).abs());
    if (wait.compareTo(Duration.ZERO) > 0) {
      return new Pass(now, wait);
    } else if (probe != null) {
      return new Pass(now, BETWEEN_PROBES.dividedBy(3));
    }
    probe = new Pass(now, null);
    return probe;
  }

  private synchronized void learn(Pass pass, Ending ending) {
    if (modelWorked(ending)) {
      if (failuresInARow >= FAILURES_TO_OPEN) {
        Log.info("model_breaker_closed").write();
      }
      failuresInARow = 0;
    } else if (ending.providerFailed() && ++failuresInARow == FAILURES_TO_OPEN) {
      lastTried = clock.instant();
      Log.error("model_breaker_opened").write();
    } else if (ending.providerFailed() && pass == probe) {
      lastTried = pass.givenAt;
    }
  }

  /** A filter can turn a prompt away while the model behind it is down. */
  private static boolean modelWorked(Ending ending) {
    return ending instanceof Ending.Finished finished
        && finished.stop() != Ending.Stop.FAILED
        && !Usage.NONE.equals(finished.usage());
  }

  private synchronized void giveBack(Pass pass) {
    if (probe == pass) {
      probe = null;
    }
  }

  /** Leave for one question to call the model, or word of how long it should wait. */
  public final class Pass implements AutoCloseable {
    private final Instant givenAt;
    private final @Nullable Duration refusedFor;

    private Pass(Instant givenAt, @Nullable Duration refusedFor) {
      this.givenAt = givenAt;
      this.refusedFor = refusedFor;
    }

    public Optional<ErrorReply> refusal() {
      return Optional.ofNullable(refusedFor)
          .map(wait -> ErrorReply.retry(Reason.MODEL_FAILED, wait));
    }

    public void callEnded(Ending ending) {
      learn(this, ending);
    }

    @Override
    public void close() {
      giveBack(this);
    }
  }
}
