package org.asunani.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.asunani.testbed.ChatResult;

/**
 * Admits requests as Cloud Run does: so many to an instance, then a queue, then its own 429. It is
 * no proxy, which would take CPU from what is being measured.
 */
final class Front implements AutoCloseable {
  static final String FULL = "the platform's 429";

  private static final Duration QUEUE = Duration.ofSeconds(10);

  private final List<Instance> instances;
  private final Semaphore slots;

  /**
   * An instance's number, once for each of its free slots. The lowest is taken first, which is the
   * worst that Cloud Run may do: it uses the next instance only when this one is full.
   */
  private final Queue<Integer> free = new PriorityBlockingQueue<>();

  Front(List<Instance> instances, int concurrency) {
    this.instances = instances;
    IntStream.range(0, instances.size() * concurrency).forEach(n -> free.add(n / concurrency));
    this.slots = new Semaphore(free.size(), /* fair= */ true);
  }

  /** The one that gets every request until it is full. */
  Instance first() {
    return instances.get(0);
  }

  /** The time includes the queue. */
  Ended send(Function<Instance, String> request) {
    return Ended.timing(
        () -> {
          if (!Uninterruptibles.tryAcquireUninterruptibly(slots, QUEUE)) {
            return FULL;
          }
          int chosen = free.remove();
          try {
            return request.apply(instances.get(chosen));
          } finally {
            free.add(chosen);
            slots.release();
          }
        });
  }

  /** {@code result} has no frames if nothing came. Its times leave out the queue. */
  record TimedResult(Ended ended, long queuedNanos, ChatResult result) {}

  TimedResult ask(int n, String question) {
    long arrived = System.nanoTime();
    var queued = new AtomicLong();
    var result = new AtomicReference<>(new ChatResult(List.of(), -1, -1));
    Ended ended =
        send(
            instance -> {
              queued.set(System.nanoTime() - arrived);
              result.set(instance.ask(n, question));
              return requireNonNull(result.get()).outcome();
            });
    return new TimedResult(ended, queued.get(), requireNonNull(result.get()));
  }

  @Override
  public void close() {
    instances.forEach(Instance::close);
  }
}
