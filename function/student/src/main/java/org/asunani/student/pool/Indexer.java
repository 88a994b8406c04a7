package org.asunani.student.pool;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Longs;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.Need;
import org.asunani.student.classroom.NotIndexed;
import org.asunani.student.classroom.SchoolIndexes;
import org.asunani.student.pool.RequestSlots.Use;
import org.asunani.student.reply.NoRoom;

/**
 * Reads a school that is new to this instance, or what has changed in it. It waits its turn before
 * it loads any text, and holds no connection while it waits or indexes. So however many schools ask
 * at once, only a few are being read into memory.
 */
public final class Indexer {
  /** A small job is done well within this. */
  private static final Duration BRIEFLY = Duration.ofSeconds(1);

  private static final String A_SLOT = "a request slot to wait in for an index";
  private static final long SMALL_BYTES = 300_000;
  private static final int SMALL_AT_ONCE = 8;
  private static final long HEAP_FOR_EACH_LARGE = 512L << 20;

  /** A teacher may change something again between the index and its use. */
  private static final int TRIES = 8;

  /** Each need has its own, so days and lists never wait for a text index. */
  private record Lines(Need need, SchoolLines schools, Line small, Line large, Line longWaits) {
    static Lines of(Need need, Room room) {
      Runtime runtime = Runtime.getRuntime();
      int large =
          (int)
              Longs.constrainToRange(
                  runtime.maxMemory() / HEAP_FOR_EACH_LARGE, 1, runtime.availableProcessors());
      String memory = "memory to index the school's notices";
      return new Lines(
          need,
          new SchoolLines("the school's index", 1),
          new Line(memory, SMALL_AT_ONCE),
          new Line(memory, large),
          new Line(A_SLOT, (room.questions() + 1) / 2));
    }
  }

  private final Lines notices;
  private final Lines search;
  private final Line waits;
  private final Map<Use, Line> waitsByUse;
  private final SchoolIndexes indexes;
  private final Reads reads;
  private final Clock clock;

  public Indexer(SchoolIndexes indexes, Reads reads, Room room, Clock clock) {
    this.indexes = indexes;
    this.reads = reads;
    this.clock = clock;
    this.notices = Lines.of(Need.NOTICES, room);
    this.search = Lines.of(Need.SEARCH, room);
    // Those who wait for an index must leave request slots for the schools that are in memory, and
    // neither questions nor rechecks may keep the others from waiting.
    this.waits = new Line(A_SLOT, room.ofOneSchool());
    this.waitsByUse =
        Map.of(
            Use.QUESTION, new Line(A_SLOT, room.questionsOfOneSchool()),
            Use.READ, new Line(A_SLOT, room.questionsOfOneSchool()),
            Use.RECHECK, new Line(A_SLOT, room.rechecks()));
  }

  /** For a question. */
  <T> T withIndex(SchoolId school, Deadline deadline, Supplier<T> work) {
    return with(school, Use.QUESTION, Need.SEARCH, deadline, work);
  }

  /**
   * Runs work that needs the school in memory, and has given its connection back when it throws.
   */
  public <T> T with(SchoolId school, Use use, Need need, Deadline deadline, Supplier<T> work) {
    for (int i = 0; i < TRIES; i++) {
      try {
        return work.get();
      } catch (NotIndexed e) {
        ensure(school, use, need, deadline);
      }
    }
    throw new NoRoom("time to index a school that keeps changing");
  }

  void ensure(SchoolId school, Use use, Need need, Deadline deadline) {
    if (indexes.has(school, need)) {
      return;
    }
    try (Line.Turn ignored = requireNonNull(waitsByUse.get(use)).join(Deadline.NOW);
        Line.Turn ignoredToo = waits.join(Deadline.NOW)) {
      update(school, notices, deadline);
      if (need == Need.SEARCH) {
        update(school, search, deadline);
      }
    }
  }

  private void update(SchoolId school, Lines lines, Deadline deadline) {
    if (indexes.has(school, lines.need())) {
      return;
    }
    try (Line.Turn turn = awaitTurn(lines.schools().of(school), lines.longWaits(), deadline)) {
      // Small first, so that a change never waits behind a large school that is new.
      for (Line size : List.of(lines.small(), lines.large())) {
        if (indexes.has(school, lines.need())) {
          return;
        }
        long maxBytes = size.equals(lines.small()) ? SMALL_BYTES : Long.MAX_VALUE;
        try (Line.Turn ignored = awaitTurn(size, lines.longWaits(), deadline)) {
          Function<Tx, Optional<Runnable>> read =
              tx -> indexes.read(tx, school, lines.need(), maxBytes, clock.instant());
          Optional<Runnable> rest = turn.forEveryone(() -> reads.asTenant(school, deadline, read));
          if (rest.isPresent()) {
            rest.get().run();
            return;
          }
        }
      }
    }
  }

  private static Line.Turn awaitTurn(Line line, Line longWaits, Deadline deadline) {
    try {
      return line.join(Deadline.after(Comparators.min(BRIEFLY, deadline.left())));
    } catch (NoRoom notYet) {
      try (Line.Turn ignored = longWaits.join(Deadline.NOW)) {
        return line.join(deadline);
      }
    }
  }
}
