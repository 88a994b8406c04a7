package org.asunani.student.pool;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Longs;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.IndexLayer;
import org.asunani.student.classroom.NotIndexed;
import org.asunani.student.classroom.SchoolIndexes;
import org.asunani.student.pool.PermitQueue.Permit;
import org.asunani.student.pool.RequestSlots.Kind;
import org.asunani.student.reply.InstanceBusy;

/**
 * Reads a school that is new to this instance, or what has changed in it. It takes a permit before
 * it loads any text, and holds no connection while it waits or indexes. So however many schools ask
 * at once, only a few are being read into memory.
 */
public final class Indexer {
  /** A small job is done well within this. */
  private static final Duration SHORT_WAIT = Duration.ofSeconds(1);

  private static final String SLOT_TO_WAIT_IN = "a request slot to wait in for an index";
  private static final long SMALL_BYTES = 300_000;
  private static final int SMALL_AT_ONCE = 8;
  private static final long HEAP_FOR_EACH_LARGE = 512L << 20;

  /** A teacher may change something again between the index and its use. */
  private static final int TRIES = 8;

  /** Each layer has its own, so days and lists never wait for a text index. */
  private record Queues(
      IndexLayer layer,
      Function<SchoolId, PermitQueue> schools,
      PermitQueue small,
      PermitQueue large,
      PermitQueue longWaits) {
    static Queues of(IndexLayer layer, InstanceCapacity capacity) {
      Runtime runtime = Runtime.getRuntime();
      int large =
          (int)
              Longs.constrainToRange(
                  runtime.maxMemory() / HEAP_FOR_EACH_LARGE, 1, runtime.availableProcessors());
      String memory = "memory to index the school's notices";
      return new Queues(
          layer,
          PermitQueue.perSchool("the school's index"),
          new PermitQueue(memory, SMALL_AT_ONCE),
          new PermitQueue(memory, large),
          new PermitQueue(SLOT_TO_WAIT_IN, (capacity.questions() + 1) / 2));
    }
  }

  private final Queues notices;
  private final Queues search;
  private final PermitQueue waits;
  private final PermitQueue questionWaits;
  private final PermitQueue readWaits;
  private final SchoolIndexes indexes;
  private final PageConnections pageConnections;
  private final Clock clock;

  public Indexer(
      SchoolIndexes indexes,
      PageConnections pageConnections,
      InstanceCapacity capacity,
      Clock clock) {
    this.indexes = indexes;
    this.pageConnections = pageConnections;
    this.clock = clock;
    this.notices = Queues.of(IndexLayer.NOTICES, capacity);
    this.search = Queues.of(IndexLayer.SEARCH, capacity);
    // Requests that wait for an index must leave request slots for the schools that are in memory,
    // and neither questions nor reads may crowd the others out. Rechecks have few slots anyway.
    this.waits = new PermitQueue(SLOT_TO_WAIT_IN, capacity.ofOneSchool());
    this.questionWaits = new PermitQueue(SLOT_TO_WAIT_IN, capacity.questionsOfOneSchool());
    this.readWaits = new PermitQueue(SLOT_TO_WAIT_IN, capacity.questionsOfOneSchool());
  }

  /**
   * Runs work that needs the school in memory. If the work throws {@link NotIndexed}, it must have
   * given its connection back: the school is then indexed, and the work runs again.
   */
  public <T> T withIndex(
      SchoolId school, Kind kind, IndexLayer layer, Deadline deadline, Supplier<T> work) {
    for (int i = 0; i < TRIES; i++) {
      try {
        return work.get();
      } catch (NotIndexed e) {
        ensure(school, kind, layer, deadline);
      }
    }
    throw new InstanceBusy("time to index a school that keeps changing");
  }

  void ensure(SchoolId school, Kind kind, IndexLayer layer, Deadline deadline) {
    if (indexes.has(school, layer)) {
      return;
    }
    PermitQueue ofKind = kind == Kind.QUESTION ? questionWaits : readWaits;
    try (Permit ignored = kind == Kind.RECHECK ? null : ofKind.acquire(Deadline.NOW);
        Permit ignoredToo = waits.acquire(Deadline.NOW)) {
      update(school, notices, deadline);
      if (layer == IndexLayer.SEARCH) {
        update(school, search, deadline);
      }
    }
  }

  private void update(SchoolId school, Queues queues, Deadline deadline) {
    if (indexes.has(school, queues.layer())) {
      return;
    }
    try (Permit permit = acquire(queues.schools().apply(school), queues.longWaits(), deadline)) {
      // Small first, so that a change never waits behind a large school that is new.
      for (PermitQueue size : List.of(queues.small(), queues.large())) {
        if (indexes.has(school, queues.layer())) {
          return;
        }
        long maxBytes = size.equals(queues.small()) ? SMALL_BYTES : Long.MAX_VALUE;
        try (Permit ignored = acquire(size, queues.longWaits(), deadline)) {
          Function<Tx, Optional<Runnable>> read =
              tx -> indexes.read(tx, school, queues.layer(), maxBytes, clock.instant());
          Optional<Runnable> rest =
              permit.runOrFailQueue(() -> pageConnections.asTenant(school, deadline, read));
          if (rest.isPresent()) {
            rest.get().run();
            return;
          }
        }
      }
    }
  }

  /** Only so many requests may wait for longer than a moment. */
  private static Permit acquire(PermitQueue queue, PermitQueue longWaits, Deadline deadline) {
    try {
      return queue.acquire(Deadline.after(Comparators.min(SHORT_WAIT, deadline.left())));
    } catch (InstanceBusy notYet) {
      try (Permit ignored = longWaits.acquire(Deadline.NOW)) {
        return queue.acquire(deadline);
      }
    }
  }
}
