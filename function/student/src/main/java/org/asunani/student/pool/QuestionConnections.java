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
import org.asunani.student.pool.PermitQueue.Permit;
import org.asunani.student.reply.InstanceBusy;

/** The part of the pool that questions may have. */
final class QuestionConnections {
  private static final Duration RETRY_FOR = Duration.ofSeconds(8);
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);

  private final StudentDatabase database;
  private final StreamConnection mode;
  private final PermitQueue share;
  private final Function<SchoolId, PermitQueue> settlements =
      PermitQueue.perSchool("the school's settlements");

  /** One permit of the share for each school that has writes to repeat, and how many it has. */
  private final Map<SchoolId, Permit> reserved = new HashMap<>();

  private final Multiset<SchoolId> repeating = HashMultiset.create();

  /** A connection and its permit of the share. */
  record Borrowed(Lease lease, Permit permit) implements AutoCloseable {
    @Override
    public void close() {
      lease.close();
      permit.close();
    }
  }

  QuestionConnections(StudentDatabase database, InstanceCapacity capacity, StreamConnection mode) {
    this.database = database;
    this.mode = mode;
    this.share = new PermitQueue("a connection", capacity.questionConnections());
  }

  /** Whether an answer keeps its connection while it streams. */
  boolean areHeld() {
    return mode == StreamConnection.HELD;
  }

  Borrowed borrow(Deadline deadline) {
    Permit permit = share.acquire(deadline);
    try {
      return new Borrowed(permit.runOrFailQueue(database::borrow), permit);
    } catch (RuntimeException e) {
      permit.close();
      throw e;
    }
  }

  /** Commits a write on a newly borrowed connection, {@link #withRetries}. */
  <T> T write(SchoolId school, Function<Tx, T> writes) {
    return withRetries(
        school,
        until -> {
          try (Borrowed borrowed = borrow(until)) {
            return borrowed.lease().asTenant(school, writes);
          }
        });
  }

  /**
   * Repeats a write that failed on this connection. Its permit stays reserved, since a new answer
   * would hold that for longer than a settlement waits. A school's writes are repeated one at a
   * time, so even a school whose gate is stuck reserves only one permit.
   */
  <T> T repeat(SchoolId school, Borrowed failed, Function<Tx, T> writes) {
    failed.lease().close();
    reserve(school, failed.permit());
    try {
      return withRetries(
          school,
          until -> {
            try (Lease lease = database.borrow()) {
              return lease.asTenant(school, writes);
            }
          });
    } finally {
      unreserve(school);
    }
  }

  private synchronized void reserve(SchoolId school, Permit permit) {
    repeating.add(school);
    if (reserved.putIfAbsent(school, permit) != null) {
      permit.close();
    }
  }

  private synchronized void unreserve(SchoolId school) {
    if (repeating.remove(school, 1) == 1) {
      requireNonNull(reserved.remove(school)).close();
    }
  }

  /**
   * For a question that has given its connection back and must still settle. It repeats the work
   * after a failure that may pass, so the work must be safe to commit twice.
   */
  <T> T withRetries(SchoolId school, Function<Deadline, T> work) {
    Deadline deadline = Deadline.after(RETRY_FOR);
    try (Permit ignored = settlements.apply(school).acquire(deadline)) {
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
    } catch (InstanceBusy e) {
      throw new DatabaseException("waited too long to settle; " + e.getMessage());
    }
  }
}
