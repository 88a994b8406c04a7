package org.asunani.bench;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * Admits requests as Cloud Run does: so many to an instance, then a queue, then its own 429. It is
 * no proxy, which would take CPU from what is being measured.
 */
final class Front implements AutoCloseable {
  static final String FULL = "the platform's 429";

  private static final Duration QUEUE = Duration.ofSeconds(10);

  private final List<Instance> instances;
  private final int concurrency;
  private final Semaphore slots;
  private final int[] inFlight;

  Front(List<Instance> instances, int concurrency) {
    this.instances = instances;
    this.concurrency = concurrency;
    this.slots = new Semaphore(instances.size() * concurrency, true);
    this.inFlight = new int[instances.size()];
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
          int chosen = enter();
          try {
            return request.apply(instances.get(chosen));
          } finally {
            leave(chosen);
          }
        });
  }

  /** The worst that Cloud Run may do: it uses the next instance only when this one is full. */
  private synchronized int enter() {
    int chosen = 0;
    while (inFlight[chosen] == concurrency) {
      chosen++;
    }
    inFlight[chosen]++;
    return chosen;
  }

  private synchronized void leave(int chosen) {
    inFlight[chosen]--;
    slots.release();
  }

  @Override
  public void close() {
    instances.forEach(Instance::close);
  }
}
