package org.asunani.bench;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Pages that check every 50 s, and read their digest after a change. One in four reads its list
 * too.
 */
final class OpenPages implements AutoCloseable {
  private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(50);
  private static final String OLD_TAG = "W/\"before the change\"";

  private final Front front;
  private final int schools;
  private final AtomicReferenceArray<String> tags;
  private final AtomicInteger next = new AtomicInteger();
  private final Queue<Ended> ended = new ConcurrentLinkedQueue<>();
  private final ExecutorService pages = Executors.newCachedThreadPool();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

  /** A check goes out when it is due, however many are still waiting. */
  OpenPages(Front front, int schools, int each) {
    this.front = front;
    this.schools = schools;
    tags = new AtomicReferenceArray<>(schools * each);
    for (int school = 0; school < schools; school++) {
      int first = school;
      var unused = front.send(instance -> readClass(instance, first));
      unused = front.send(instance -> instance.status(first, "/api/digest", null));
      IntStream.range(1, each).forEach(n -> tags.set(first + n * schools, tags.get(first)));
    }
    long gap = BETWEEN_CHECKS.toNanos() / tags.length();
    var unused =
        timer.scheduleAtFixedRate(
            () -> pages.execute(() -> check(next.getAndIncrement() % tags.length())),
            0,
            gap,
            TimeUnit.NANOSECONDS);
  }

  private void check(int page) {
    Ended check = front.send(instance -> readClass(instance, page));
    ended.add(check);
    if (check.outcome().equals("HTTP 200")) {
      ended.add(front.send(it -> it.status(page, "/api/digest", null, OLD_TAG, tag -> {})));
      if (page / schools % 4 == 0) {
        ended.add(front.send(it -> it.status(page, "/api/notices", null, OLD_TAG, tag -> {})));
      }
    }
  }

  private String readClass(Instance instance, int page) {
    return instance.status(page, "/api/class", null, tags.get(page), tag -> tags.set(page, tag));
  }

  /** The requests that have ended since the last call. */
  List<Ended> takeEnded() {
    return Stream.generate(ended::poll).takeWhile(Objects::nonNull).toList();
  }

  @Override
  public void close() {
    timer.shutdownNow();
    pages.shutdownNow();
  }
}
