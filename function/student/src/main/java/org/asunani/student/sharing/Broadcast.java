package org.asunani.student.sharing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.asunani.help.HelpCategory;
import org.asunani.student.pool.Deadline;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.Reason;
import org.asunani.student.reply.Reply;
import org.jspecify.annotations.Nullable;

/**
 * One answer on its way from the model. The student whose question made the call adds to it and
 * never waits. Each follower reads it from its start, at their own pace.
 */
public final class Broadcast implements AutoCloseable {
  /**
   * How it ended for the first student.
   *
   * @param helpSignalled what the model took for a call for help
   */
  public record End(Reply reply, @Nullable HelpCategory helpSignalled) {}

  private static final End BROKEN = new End(ErrorReply.of(Reason.MODEL_FAILED), null);

  private final Duration timeout;
  private final Consumer<Broadcast> onEnd;
  private final List<String> pieces = new ArrayList<>();
  private @Nullable End end;

  Broadcast(Duration timeout, Consumer<Broadcast> onEnd) {
    this.timeout = timeout;
    this.onEnd = onEnd;
  }

  /** For an answer that nobody may follow. */
  public static Broadcast unlisted() {
    return new Broadcast(Duration.ZERO, ended -> {});
  }

  public synchronized void add(String text) {
    pieces.add(text);
    notifyAll();
  }

  /** Only the first call counts. It is unlisted first, so nobody starts to follow after its end. */
  public void end(End how) {
    onEnd.accept(this);
    synchronized (this) {
      if (end == null) {
        end = how;
        notifyAll();
      }
    }
  }

  /** Shows all its text, outside the lock, so that a slow follower keeps nobody waiting. */
  public End follow(Consumer<String> show) {
    Deadline deadline = Deadline.after(timeout);
    int shown = 0;
    for (var more = await(0, deadline); !more.isEmpty(); more = await(shown, deadline)) {
      more.forEach(show);
      shown += more.size();
    }
    synchronized (this) {
      return end != null && shown == pieces.size() ? end : BROKEN;
    }
  }

  /** The pieces from this one on. Empty at the end, or when the time is up. */
  private synchronized List<String> await(int from, Deadline deadline) {
    try {
      while (from == pieces.size() && end == null && !deadline.hasPassed()) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline.left().toNanos());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return List.copyOf(pieces.subList(from, pieces.size()));
  }

  /** Lets the followers go, if the first student's request has not said how it ended. */
  @Override
  public void close() {
    end(BROKEN);
  }
}
