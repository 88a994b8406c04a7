package org.asunani.testing;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.asunani.testbed.ChatResult;
import org.asunani.testbed.Together;

/** Runs things at the same moment, each on a thread of its own. */
public final class AtOnce {
  private AtOnce() {}

  public static <T> CompletableFuture<T> start(Supplier<T> task) {
    return CompletableFuture.supplyAsync(task, runnable -> new Thread(runnable).start());
  }

  public static <T> List<CompletableFuture<T>> start(int count, IntFunction<T> task) {
    return Together.start(count, task);
  }

  public static <T> List<T> results(List<CompletableFuture<T>> running) {
    return Together.results(running);
  }

  /** Each task's result, in the order of their numbers. */
  public static <T> List<T> results(int count, IntFunction<T> task) {
    return results(start(count, task));
  }

  /** How many questions ended in each way. */
  public static Map<String, Long> outcomes(List<CompletableFuture<ChatResult>> running) {
    return results(running).stream()
        .collect(Collectors.groupingBy(ChatResult::outcome, Collectors.counting()));
  }
}
