package org.asunani.model;

import com.google.common.primitives.Longs;
import org.asunani.model.Client.Attempt;
import org.asunani.model.Ending.Stop;
import org.jspecify.annotations.Nullable;

/** What a stream has said so far about why it stopped and what it cost. */
final class Progress {
  private @Nullable Stop stop;
  private @Nullable Usage usage;

  void stopped(Stop stop) {
    this.stop = stop;
  }

  /**
   * Usage is a running total, so only a report that comes with the finish reason or after it is the
   * whole cost. One that cannot be true is no report: the hold is charged, and never nothing.
   */
  void reported(long input, long cached, long answer, long thinking) {
    if (stop != null && input > 0 && cached <= input && Longs.min(cached, answer, thinking) >= 0) {
      usage = new Usage(input, cached, answer + thinking);
    }
  }

  /** For a stream that ended without an error. */
  Attempt atEnd() {
    return stop == null
        ? Attempt.unknown("the stream ended with no finish reason")
        : Attempt.finished(new Ending.Finished(stop, usage));
  }
}
