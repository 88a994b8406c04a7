package org.asunani.student.pool;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.asunani.classroom.ClassLink;

/**
 * Bounds how fast one link may make requests that cost no quota, on this instance. A class that
 * opens the page together is a burst and passes at once; past that requests are slowed to the rate,
 * and a flood is refused.
 */
public final class SearchPace {
  private static final long INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1) / 100;
  private static final long BURST_NANOS = 200 * INTERVAL_NANOS;
  private static final long MAX_WAIT_NANOS = 20 * INTERVAL_NANOS;

  private final LoadingCache<ClassLink, Schedule> schedules =
      CacheBuilder.newBuilder()
          .expireAfterAccess(Duration.ofMinutes(1))
          .build(CacheLoader.from(Schedule::new));

  /** Waits briefly for the link's next place, or returns false. */
  public boolean pass(ClassLink link) {
    long waitNanos = schedules.getUnchecked(link).reserve(System.nanoTime());
    if (waitNanos > MAX_WAIT_NANOS) {
      return false;
    }
    Uninterruptibles.sleepUninterruptibly(Duration.ofNanos(Math.max(0, waitNanos)));
    return true;
  }

  private static final class Schedule {
    private long nextPlace = System.nanoTime() - BURST_NANOS;

    /** Returns the time until the next place, and takes it unless that is too long. */
    synchronized long reserve(long now) {
      long waitNanos = Math.max(nextPlace - now, -BURST_NANOS);
      if (waitNanos <= MAX_WAIT_NANOS) {
        nextPlace = now + waitNanos + INTERVAL_NANOS;
      }
      return waitNanos;
    }
  }
}
