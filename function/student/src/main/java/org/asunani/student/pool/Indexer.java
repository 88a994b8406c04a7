package org.asunani.student.pool;

import java.time.Clock;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.NotIndexed;
import org.asunani.student.classroom.SchoolIndexes;
import org.asunani.student.classroom.SchoolText;
import org.asunani.student.reply.NoRoom;

/**
 * Indexes a school that is new to this instance, or has changed. It waits its turn before it loads
 * any text, and holds no connection while it waits or indexes.
 */
public final class Indexer {
  /** A small school is indexed well within this. */
  private static final Duration BRIEFLY = Duration.ofSeconds(1);

  /** A teacher may change something again between the index and its use. */
  private static final int TRIES = 4;

  private final SchoolLines schools = new SchoolLines("the school's index", 1);
  private final Line longWaits;
  private final SchoolIndexes indexes;
  private final Reads reads;
  private final Clock clock;

  public Indexer(SchoolIndexes indexes, Reads reads, Room room, Clock clock) {
    this.indexes = indexes;
    this.reads = reads;
    this.clock = clock;
    // Classes that wait for large schools must leave request slots for everyone else.
    this.longWaits = new Line("a request slot to wait in for an index", (room.questions() + 1) / 2);
  }

  /** Runs work that needs the school's index, and has given its connection back when it throws. */
  public <T> T withIndex(SchoolId school, Deadline deadline, Supplier<T> work) {
    for (int i = 0; i < TRIES; i++) {
      try {
        return work.get();
      } catch (NotIndexed e) {
        ensureIndexed(school, deadline);
      }
    }
    throw new NoRoom("time to index a school that keeps changing");
  }

  void ensureIndexed(SchoolId school, Deadline deadline) {
    if (indexes.has(school)) {
      return;
    }
    try (Line.Turn turn = awaitTurn(schools.of(school), deadline)) {
      if (indexes.has(school)) {
        return;
      }
      long bytes =
          read(turn, school, deadline, tx -> SchoolText.bytes(tx, school, clock.instant()));
      try (SchoolIndexes.Permit permit = indexes.permit(bytes, deadline.left())) {
        permit.index(
            read(turn, school, deadline, tx -> SchoolText.read(tx, school, clock.instant())));
      }
    }
  }

  private Line.Turn awaitTurn(Line line, Deadline deadline) {
    try {
      return line.join(Deadline.after(BRIEFLY));
    } catch (NoRoom notYet) {
      try (Line.Turn ignored = longWaits.join(Deadline.NOW)) {
        return line.join(deadline);
      }
    }
  }

  private <T> T read(Line.Turn turn, SchoolId school, Deadline deadline, Function<Tx, T> work) {
    return turn.forEveryone(() -> reads.asTenant(school, deadline, work));
  }
}
