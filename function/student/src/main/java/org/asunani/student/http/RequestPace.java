package org.asunani.student.http;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.time.Duration;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.pool.Deadline;

/**
 * Tells a flood on one link from a class that uses it together, which is only a burst. Nothing is
 * slowed down, since a request that waited would keep its request slot.
 */
final class RequestPace {
  private static final Duration BETWEEN_REPORTS = Duration.ofMinutes(1);

  public enum Verdict {
    PASSED,
    TOO_FAST,
    /** Too fast, and the first such in a minute: the time to tell the class's teachers. */
    FLOOD
  }

  private final long intervalNanos;
  private final long burstNanos;
  private final LoadingCache<ClassLink, Schedule> schedules;

  /** After a burst of so many, one passes in each interval. */
  RequestPace(Duration interval, int burst) {
    intervalNanos = interval.toNanos();
    burstNanos = burst * intervalNanos;
    schedules =
        CacheBuilder.newBuilder()
            .expireAfterAccess(BETWEEN_REPORTS.plusNanos(burstNanos))
            .build(CacheLoader.from(Schedule::new));
  }

  /** A request that passes counts as {@code weight} of them. */
  Verdict judge(ClassLink link, int weight) {
    return schedules.getUnchecked(link).judge(System.nanoTime(), weight);
  }

  private final class Schedule {
    private long nextAllowed = System.nanoTime() - burstNanos;
    private Deadline nextReport = Deadline.after(Duration.ZERO);

    synchronized Verdict judge(long now, int weight) {
      long idleNanos = Math.min(now - nextAllowed, burstNanos);
      if (idleNanos >= 0) {
        nextAllowed = now - idleNanos + weight * intervalNanos;
        return Verdict.PASSED;
      } else if (!nextReport.hasPassed()) {
        return Verdict.TOO_FAST;
      }
      nextReport = Deadline.after(BETWEEN_REPORTS);
      return Verdict.FLOOD;
    }
  }
}
