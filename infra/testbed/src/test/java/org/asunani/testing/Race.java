package org.asunani.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;

/** Starts many attempts at the same moment. */
public final class Race {
  private Race() {}

  /** Returns each attempt's result, in the order of their numbers. */
  public static <T> List<T> of(int runners, IntFunction<T> attempt) {
    ExecutorService threads = Executors.newFixedThreadPool(runners);
    var start = new CyclicBarrier(runners);
    try {
      List<Callable<T>> attempts = new ArrayList<>();
      for (int i = 0; i < runners; i++) {
        int runner = i;
        attempts.add(
            () -> {
              start.await();
              return attempt.apply(runner);
            });
      }
      return threads.invokeAll(attempts).stream()
          .map(com.google.common.util.concurrent.Futures::getUnchecked)
          .toList();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    } finally {
      threads.shutdownNow();
    }
  }
}
