package org.asunani.student.pool;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.function.Function;
import java.util.function.Supplier;
import org.asunani.db.DatabaseException;
import org.asunani.db.Lease;
import org.asunani.db.Transaction;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.IndexLayer;
import org.asunani.student.classroom.NotIndexed;
import org.asunani.student.pool.PermitQueue.Permit;
import org.jspecify.annotations.Nullable;

/**
 * A question's right to be one of the answers in flight on this instance, with its one connection.
 * The methods are called in this order, and each gives up what the question no longer needs.
 */
public final class AnswerSlot implements AutoCloseable {
  private final QuestionConnections connections;
  private final Indexer indexer;
  private final SchoolId school;
  private final Deadline deadline;

  /** Only one of a school's questions is admitted and read at a time. */
  private final Permit gatePermit;

  private final Permit answerPermit;
  private QuestionConnections.@Nullable Borrowed borrowed;

  /** Open from the reads to the write, in held mode. */
  private @Nullable Transaction held;

  AnswerSlot(
      QuestionConnections connections,
      Indexer indexer,
      SchoolId school,
      Deadline deadline,
      Permit gatePermit,
      Permit answerPermit) {
    this.connections = connections;
    this.indexer = indexer;
    this.school = school;
    this.deadline = deadline;
    this.gatePermit = gatePermit;
    this.answerPermit = answerPermit;
    this.borrowed = gatePermit.runOrFailQueue(() -> connections.borrow(deadline));
  }

  /** Runs a step that needs the school's index, and waits for that holding no connection. */
  public <T> T withNoticeIndex(Supplier<T> step) {
    Supplier<T> once =
        () -> {
          try {
            return step.get();
          } catch (NotIndexed e) {
            returnConnection();
            throw e;
          }
        };
    return indexer.withIndex(school, RequestSlots.Kind.QUESTION, IndexLayer.SEARCH, deadline, once);
  }

  /** Runs one statement that commits itself, so the school's gate is locked over no round trip. */
  @CanIgnoreReturnValue
  public <T> T inOneStatement(Function<Tx, T> statement) {
    return gatePermit.runOrFailQueue(() -> lease().inOneStatement(statement));
  }

  /** Opens the tenant transaction and reads. */
  public <T> T read(Function<Tx, T> reads) {
    return withNoticeIndex(() -> readOnce(reads));
  }

  private <T> T readOnce(Function<Tx, T> reads) {
    try {
      Transaction transaction = lease().beginAsTenant(school);
      T result = reads.apply(transaction.tx());
      if (connections.areHeld()) {
        // It is open while the answer streams, even if nothing had to be read.
        transaction.flush();
        held = transaction;
      } else {
        transaction.commit();
      }
      return result;
    } finally {
      if (held == null) {
        returnConnection();
      }
    }
  }

  /** Lets the school's next question be admitted. */
  public void letNextQuestionIn() {
    gatePermit.close();
  }

  /**
   * Commits the writes: in the tenant transaction if that is still open, and otherwise, or if that
   * fails, on a newly borrowed connection. So they must be safe to commit twice.
   */
  @CanIgnoreReturnValue
  public <T> T write(Function<Tx, T> writes) {
    Transaction transaction = held;
    if (transaction == null) {
      answerPermit.close();
      returnConnection();
      return connections.write(school, writes);
    }
    try (answerPermit) {
      T result = writes.apply(transaction.tx());
      transaction.commit();
      return result;
    } catch (DatabaseException e) {
      Log.warning("write_repeated").with("school", school).with("cause", e.getMessage()).write();
      QuestionConnections.Borrowed failed = requireNonNull(borrowed);
      borrowed = null;
      return connections.repeat(school, failed, writes);
    } finally {
      returnConnection();
    }
  }

  private Lease lease() {
    if (borrowed == null) {
      borrowed = connections.borrow(deadline);
    }
    return borrowed.lease();
  }

  private void returnConnection() {
    if (borrowed != null) {
      borrowed.close();
    }
    borrowed = null;
    held = null;
  }

  /** It may be closed more than once. */
  @Override
  public void close() {
    returnConnection();
    answerPermit.close();
    gatePermit.close();
  }
}
