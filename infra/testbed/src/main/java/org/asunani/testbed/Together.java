package org.asunani.testbed;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Starts many tasks at the same moment. */
public final class Together {
  private Together() {}

  /** Runs the task on as many threads, all released at the same moment. */
  public static <T> List<CompletableFuture<T>> start(int count, IntFunction<T> task) {
    var ready = new CountDownLatch(count);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                CompletableFuture.supplyAsync(
                    () -> {
                      ready.countDown();
                      Uninterruptibles.awaitUninterruptibly(ready);
                      return task.apply(i);
                    },
                    runnable -> new Thread(runnable).start()))
        .toList();
  }

  public static <T> List<T> results(List<CompletableFuture<T>> running) {
    try {
      return running.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(Throwables.getRootCause(e));
      throw e;
    }
  }
}
