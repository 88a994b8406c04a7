package org.asunani.student.pool;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One bound for several waits in a row. */
public record Deadline(long nanoTime) {
  /** For what must not wait at all. */
  public static final Deadline NOW = after(Duration.ZERO);

  public static Deadline after(Duration timeout) {
    return new Deadline(System.nanoTime() + timeout.toNanos());
  }

  public Duration left() {
    return Duration.ofNanos(Math.max(0, nanoTime - System.nanoTime()));
  }

  public boolean hasPassed() {
    return left().isZero();
  }

  /** Returns when the work has ended or this deadline has passed. The work is left to run. */
  public void await(CompletableFuture<Void> work) {
    work.copy().completeOnTimeout(null, left().toNanos(), TimeUnit.NANOSECONDS).join();
  }
}
