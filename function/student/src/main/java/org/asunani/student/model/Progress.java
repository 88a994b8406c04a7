package org.asunani.student.model;

import com.google.common.primitives.Longs;
import org.asunani.student.model.Client.Attempt;
import org.asunani.student.model.Ending.Stop;
import org.jspecify.annotations.Nullable;

/** What a stream has said so far about why it stopped and what it cost. */
final class Progress {
  private @Nullable Stop stop;
  private @Nullable TokenUsage usage;
  private @Nullable Attempt failure;

  /** A block stands, whatever follows it. */
  void stopped(Stop reason) {
    if (stop != Stop.BLOCKED) {
      stop = reason;
    }
  }

  /**
   * Usage is a running total, so only a report that comes with the finish reason or after it is the
   * whole cost. One that cannot be true is no report: the hold is charged, and never nothing.
   */
  void reported(long input, long cached, long answer, long thinking) {
    if (stop != null && input > 0 && cached <= input && Longs.min(cached, answer, thinking) >= 0) {
      usage = new TokenUsage(input, cached, answer + thinking);
    }
  }

  /** The stream held an error, or what cannot be read. */
  void failed(Attempt how) {
    failure = how;
  }

  boolean hasFailed() {
    return failure != null;
  }

  /** For a stream that was read to its end, or until it failed. */
  Attempt atEnd() {
    if (failure != null) {
      return brokenOff(failure);
    }
    return stop == null
        ? Attempt.unknown("the stream ended with no finish reason")
        : Attempt.finished(new Ending.Finished(stop, usage));
  }

  /** Some servers hang up on what they have blocked, which is no failure of theirs. */
  Attempt brokenOff(Attempt how) {
    return stop == Stop.BLOCKED ? Attempt.finished(new Ending.Finished(stop, usage)) : how;
  }
}
