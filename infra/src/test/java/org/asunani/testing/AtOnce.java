package org.asunani.testing;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.asunani.client.ChatResult;

/** Runs things at the same moment, each on a thread of its own. */
public final class AtOnce {
  private AtOnce() {}

  public static <T> CompletableFuture<T> start(Supplier<T> task) {
    return CompletableFuture.supplyAsync(task, runnable -> new Thread(runnable).start());
  }

  public static <T> List<CompletableFuture<T>> start(int count, IntFunction<T> task) {
    var ready = new CountDownLatch(count);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                start(
                    () -> {
                      ready.countDown();
                      Uninterruptibles.awaitUninterruptibly(ready);
                      return task.apply(i);
                    }))
        .toList();
  }

  public static <T> List<T> results(List<CompletableFuture<T>> running) {
    return running.stream().map(CompletableFuture::join).toList();
  }

  /** How many questions ended in each way. */
  public static Map<String, Long> outcomes(List<CompletableFuture<ChatResult>> running) {
    return results(running).stream()
        .collect(Collectors.groupingBy(ChatResult::outcome, Collectors.counting()));
  }
}
