package org.asunani.student.pool;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.asunani.db.DatabaseException;
import org.asunani.school.SchoolId;
import org.asunani.student.reply.InstanceBusy;
import org.jspecify.annotations.Nullable;

/** A first-come, first-served queue for a few permits. A request waits holding no connection. */
final class PermitQueue {
  /**
   * Each poll comes this much later than the last, or hundreds of waiters would keep a CPU busy.
   */
  private static final Duration POLL_STEP = Duration.ofMillis(50);

  private static final int MOST_POLL_STEPS = 10;

  private final String purpose;
  private final AtomicLong failures = new AtomicLong();

  /** Not a semaphore, where a waiter who wakes to poll would go to the back. */
  private final Queue<CountDownLatch> waiting = new ArrayDeque<>();

  private int freePermits;

  /** {@code purpose} names what a permit is for, in the log line of a refusal. */
  PermitQueue(String purpose, int permits) {
    this.purpose = purpose;
    this.freePermits = permits;
  }

  /**
   * Gives each school a queue with one permit, so that a school that is flooded, or whose lock is
   * stuck, cannot use up what all schools share.
   */
  static Function<SchoolId, PermitQueue> perSchool(String purpose) {
    var queues = new ConcurrentHashMap<SchoolId, PermitQueue>();
    return school -> queues.computeIfAbsent(school, id -> new PermitQueue(purpose, 1));
  }

  synchronized boolean isFull() {
    return freePermits == 0;
  }

  /** Throws {@link InstanceBusy} if no permit comes in time. */
  Permit acquire(Deadline deadline) {
    return requireNonNull(acquireUnless(() -> false, deadline));
  }

  /** Null once {@code stopWaiting} is true. That is polled only while the caller has to wait. */
  @Nullable Permit acquireUnless(BooleanSupplier stopWaiting, Deadline deadline) {
    long failuresBefore = failures.get();
    CountDownLatch granted = takeOrEnqueue();
    if (granted != null && !await(granted, stopWaiting, deadline)) {
      return null;
    }
    if (failures.get() != failuresBefore) {
      release();
      throw new DatabaseException("the request ahead in line for " + purpose + " failed");
    }
    return new Permit();
  }

  private synchronized @Nullable CountDownLatch takeOrEnqueue() {
    if (freePermits > 0) {
      freePermits--;
      return null;
    }
    var granted = new CountDownLatch(1);
    waiting.add(granted);
    return granted;
  }

  private boolean await(CountDownLatch granted, BooleanSupplier stopWaiting, Deadline deadline) {
    boolean hasPermit = false;
    try {
      for (int polls = 1; !hasPermit && !stopWaiting.getAsBoolean(); polls++) {
        Duration wait =
            Comparators.min(
                POLL_STEP.multipliedBy(Math.min(polls, MOST_POLL_STEPS)), deadline.left());
        hasPermit = Uninterruptibles.awaitUninterruptibly(granted, wait);
        if (!hasPermit && wait.isZero()) {
          throw new InstanceBusy(purpose);
        }
      }
      return hasPermit;
    } finally {
      if (!hasPermit) {
        leave(granted);
      }
    }
  }

  /** A permit that was granted at the last moment is passed on. */
  private synchronized void leave(CountDownLatch granted) {
    if (!waiting.remove(granted)) {
      release();
    }
  }

  private synchronized void release() {
    CountDownLatch next = waiting.poll();
    if (next == null) {
      freePermits++;
    } else {
      next.countDown();
    }
  }

  /** Closing it passes it to the next in the queue. It may be closed more than once. */
  final class Permit implements AutoCloseable {
    private boolean released;

    private Permit() {}

    /**
     * Runs work that everyone in this queue needs too. If the database fails it, those who are
     * waiting are refused at once, instead of each running into the same timeout.
     */
    <T> T runOrFailQueue(Supplier<T> work) {
      try {
        return work.get();
      } catch (DatabaseException e) {
        failures.incrementAndGet();
        throw e;
      }
    }

    @Override
    public void close() {
      if (!released) {
        released = true;
        release();
      }
    }
  }
}
