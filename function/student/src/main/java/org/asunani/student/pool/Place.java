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
import org.asunani.student.classroom.NotIndexed;
import org.jspecify.annotations.Nullable;

/**
 * A question's place at the head of the {@link QuestionLine}, with its one connection. Its steps
 * come in this order, and each gives up what the question no longer needs.
 */
public final class Place implements AutoCloseable {
  /** What all the places of a line have in common. */
  record Shared(StreamConnection mode, QuestionConnections connections, Indexer indexer) {}

  record Turns(Line.Turn atTheGate, Line.Turn amongAnswers) {}

  private final Shared shared;
  private final SchoolId school;
  private final Deadline deadline;
  private final Turns turns;
  private QuestionConnections.@Nullable Borrowed borrowed;

  /** Open from the reads to the write, in held mode. */
  private @Nullable Transaction held;

  Place(Shared shared, SchoolId school, Deadline deadline, Turns turns) {
    this.shared = shared;
    this.school = school;
    this.deadline = deadline;
    this.turns = turns;
    this.borrowed = turns.atTheGate().forEveryone(() -> shared.connections().borrow(deadline));
  }

  /** One statement that commits itself, so the school's gate is locked over no round trip. */
  @CanIgnoreReturnValue
  public <T> T atTheGate(Function<Tx, T> statement) {
    return turns.atTheGate().forEveryone(() -> lease().inOneStatement(statement));
  }

  /** Runs a step that needs the school's index, and waits for that holding no connection. */
  public <T> T withIndex(Supplier<T> step) {
    Supplier<T> once =
        () -> {
          try {
            return step.get();
          } catch (NotIndexed e) {
            giveConnectionBack();
            throw e;
          }
        };
    return shared.indexer().withIndex(school, deadline, once);
  }

  /** Opens the tenant transaction and reads. */
  public <T> T read(Function<Tx, T> reads) {
    return withIndex(() -> readOnce(reads));
  }

  /** Lets the school's next question go. */
  public void leaveTheGate() {
    turns.atTheGate().close();
  }

  private <T> T readOnce(Function<Tx, T> reads) {
    try {
      Transaction transaction = lease().beginAsTenant(school);
      T result = reads.apply(transaction.tx());
      if (shared.mode() == StreamConnection.HELD) {
        // It is open while the answer streams, even if nothing had to be read.
        transaction.flush();
        held = transaction;
      } else {
        transaction.commit();
      }
      return result;
    } finally {
      if (held == null) {
        giveConnectionBack();
      }
    }
  }

  /**
   * Commits the writes: in the tenant transaction if that is still open, and otherwise, or if that
   * fails, on a connection borrowed anew. So they must be safe to commit twice.
   */
  @CanIgnoreReturnValue
  public <T> T write(Function<Tx, T> writes) {
    Transaction transaction = held;
    if (transaction == null) {
      turns.amongAnswers().close();
      giveConnectionBack();
      return shared.connections().patiently(school, until -> writeAnew(until, writes));
    }
    try (Line.Turn ignored = turns.amongAnswers()) {
      T result = writes.apply(transaction.tx());
      transaction.commit();
      return result;
    } catch (DatabaseException e) {
      Log.warning("write_repeated").with("school", school).with("cause", e.getMessage()).write();
      QuestionConnections.Borrowed failed = requireNonNull(borrowed);
      borrowed = null;
      return shared.connections().repeat(school, failed, writes);
    } finally {
      giveConnectionBack();
    }
  }

  private <T> T writeAnew(Deadline until, Function<Tx, T> writes) {
    try (var anew = shared.connections().borrow(until)) {
      return anew.lease().asTenant(school, writes);
    }
  }

  private Lease lease() {
    if (borrowed == null) {
      borrowed = shared.connections().borrow(deadline);
    }
    return borrowed.lease();
  }

  private void giveConnectionBack() {
    if (borrowed != null) {
      borrowed.close();
    }
    borrowed = null;
    held = null;
  }

  @Override
  public void close() {
    giveConnectionBack();
    turns.amongAnswers().close();
    leaveTheGate();
  }
}
