package org.asunani.student.pool;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.asunani.db.DatabaseException;
import org.asunani.db.Lease;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.student.reply.NoRoom;

/** The part of the pool that questions may have. */
final class QuestionConnections {
  private static final Duration SETTLING = Duration.ofSeconds(8);
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);

  private final StudentDatabase database;
  private final Line share;
  private final SchoolLines settlements = new SchoolLines("the school's settlements", 1);

  /** One place in the share for each school that has writes to repeat, and how many it has. */
  private final Map<SchoolId, Line.Turn> kept = new HashMap<>();

  private final Multiset<SchoolId> repeating = HashMultiset.create();

  /** A connection and its place in the share. */
  record Borrowed(Lease lease, Line.Turn turn) implements AutoCloseable {
    @Override
    public void close() {
      lease.close();
      turn.close();
    }
  }

  QuestionConnections(StudentDatabase database, Room room) {
    this.database = database;
    this.share = new Line("a connection", room.questionConnections());
  }

  Borrowed borrow(Deadline deadline) {
    Line.Turn turn = share.join(deadline);
    try {
      return new Borrowed(turn.forEveryone(database::borrow), turn);
    } catch (RuntimeException e) {
      turn.close();
      throw e;
    }
  }

  /**
   * Repeats a write that failed on this connection. Its place in the share is kept, since a new
   * answer would hold that for longer than a settlement waits. A school's writes are repeated one
   * at a time, so even a school whose gate is stuck keeps only one place.
   */
  <T> T repeat(SchoolId school, Borrowed failed, Function<Tx, T> writes) {
    failed.lease().close();
    keep(school, failed.turn());
    try {
      return patiently(
          school,
          until -> {
            try (Lease lease = database.borrow()) {
              return lease.asTenant(school, writes);
            }
          });
    } finally {
      letGo(school);
    }
  }

  private synchronized void keep(SchoolId school, Line.Turn turn) {
    repeating.add(school);
    if (kept.putIfAbsent(school, turn) != null) {
      turn.close();
    }
  }

  private synchronized void letGo(SchoolId school) {
    if (repeating.remove(school, 1) == 1) {
      requireNonNull(kept.remove(school)).close();
    }
  }

  /**
   * For a question that has given its connection back and must still settle. It repeats the work
   * after a failure that may pass, so the work must be safe to commit twice.
   */
  <T> T patiently(SchoolId school, Function<Deadline, T> work) {
    Deadline deadline = Deadline.after(SETTLING);
    try (Line.Turn ignored = settlements.of(school).join(deadline)) {
      while (true) {
        try {
          return work.apply(deadline);
        } catch (DatabaseException e) {
          if (!e.mayPass() || deadline.hasPassed()) {
            throw e;
          }
        }
        Uninterruptibles.sleepUninterruptibly(BETWEEN_TRIES);
      }
    } catch (NoRoom e) {
      throw new DatabaseException("waited too long to settle; " + e.getMessage());
    }
  }
}
