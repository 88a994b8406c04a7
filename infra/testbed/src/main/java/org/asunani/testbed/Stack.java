package org.asunani.testbed;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayDeque;
import java.util.Deque;
import org.asunani.config.Service;
import org.asunani.log.Log;

/** Things that were started one after another, and are stopped in the reverse order. */
public final class Stack implements Service {
  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  @CanIgnoreReturnValue
  public synchronized <T extends AutoCloseable> T push(T part) {
    started.push(part);
    return part;
  }

  /** One part's failure to stop does not leave the others running. */
  @Override
  public synchronized void close() {
    while (!started.isEmpty()) {
      try {
        started.pop().close();
      } catch (Exception e) {
        Log.warning("stop_failed").with("cause", e.toString()).write();
      }
    }
  }
}
