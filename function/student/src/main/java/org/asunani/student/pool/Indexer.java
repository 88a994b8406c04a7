package org.asunani.student.pool;

import java.time.Clock;
import java.time.Duration;
import java.util.function.Function;
import org.asunani.classroom.SchoolIndexes;
import org.asunani.classroom.SchoolText;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;

/**
 * Indexes a school that this instance does not know yet. It waits its turn before it loads any
 * text, and holds no connection while it waits or indexes.
 */
public final class Indexer {
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final SchoolLines schools = new SchoolLines("the school's index");
  private final SchoolIndexes indexes;
  private final Reads reads;
  private final Clock clock;

  public Indexer(SchoolIndexes indexes, Reads reads, Clock clock) {
    this.indexes = indexes;
    this.reads = reads;
    this.clock = clock;
  }

  /** {@code forClassmate} bounds the wait for another request that is already doing this. */
  public void ensureIndexed(SchoolId school, Deadline forClassmate) {
    if (indexes.has(school)) {
      return;
    }
    Deadline deadline = Deadline.after(PATIENCE);
    try (Line.Turn turn = schools.of(school).join(forClassmate)) {
      if (indexes.has(school)) {
        return;
      }
      long bytes = read(turn, school, tx -> SchoolText.bytes(tx, school, clock.instant()));
      try (SchoolIndexes.Permit permit = indexes.permit(bytes, deadline.left())) {
        if (!indexes.has(school)) {
          permit.index(read(turn, school, tx -> SchoolText.read(tx, school, clock.instant())));
        }
      }
    }
  }

  private <T> T read(Line.Turn turn, SchoolId school, Function<Tx, T> work) {
    return turn.forEveryone(() -> reads.asTenant(school, Deadline.after(PATIENCE), work));
  }
}
