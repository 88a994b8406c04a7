package org.asunani.student.http;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.pool.Deadline;

/**
 * Tells a flood on one link from a class that uses it together, which is only a burst. Nothing is
 * slowed down, since a request that waited would keep its request slot.
 */
final class RequestPace {
  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1) / 100;
  private static final long BURST_NANOS = 200 * INTERVAL_NANOS;
  private static final Duration BETWEEN_REPORTS = Duration.ofMinutes(1);

  public enum Verdict {
    PASSED,
    TOO_FAST,
    /** Too fast, and the first such in a minute: the time to tell the class's teachers. */
    FLOOD
  }

  private final LoadingCache<ClassLink, Schedule> schedules =
      CacheBuilder.newBuilder()
          .expireAfterAccess(BETWEEN_REPORTS)
          .build(CacheLoader.from(Schedule::new));

  public Verdict judge(ClassLink link) {
    return schedules.getUnchecked(link).judge(System.nanoTime());
  }

  private static final class Schedule {
    private long nextAllowed = System.nanoTime() - BURST_NANOS;
    private Deadline nextReport = Deadline.after(Duration.ZERO);

    synchronized Verdict judge(long now) {
      long idleNanos = Math.min(now - nextAllowed, BURST_NANOS);
      if (idleNanos >= 0) {
        nextAllowed = now - idleNanos + INTERVAL_NANOS;
        return Verdict.PASSED;
      } else if (!nextReport.hasPassed()) {
        return Verdict.TOO_FAST;
      }
      nextReport = Deadline.after(BETWEEN_REPORTS);
      return Verdict.FLOOD;
    }
  }
}
