package org.asunani.student.pool;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.function.Function;
import org.asunani.db.DatabaseException;
import org.asunani.db.Transaction;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.jspecify.annotations.Nullable;

/**
 * A question's place at the head of the {@link QuestionLine}, with its one connection. Its steps
 * come in this order, and each gives up what the question no longer needs.
 */
public final class Place implements AutoCloseable {
  private final SchoolId school;
  private final StreamConnection mode;
  private final QuestionConnections connections;
  private final Line.Turn slot;
  private final Line.Turn schoolsTurn;
  private final Line.Turn answer;
  private final QuestionConnections.Borrowed borrowed;

  /** Open from the reads to the write, in held mode. */
  private @Nullable Transaction held;

  Place(
      SchoolId school,
      StreamConnection mode,
      QuestionConnections connections,
      Line.Turn slot,
      Line.Turn schoolsTurn,
      Line.Turn answer,
      QuestionConnections.Borrowed borrowed) {
    this.school = school;
    this.mode = mode;
    this.connections = connections;
    this.slot = slot;
    this.schoolsTurn = schoolsTurn;
    this.answer = answer;
    this.borrowed = borrowed;
  }

  /** One statement that commits itself, so the school's gate is locked over no round trip. */
  @CanIgnoreReturnValue
  public <T> T atTheGate(Function<Tx, T> statement) {
    return schoolsTurn.forEveryone(() -> borrowed.lease().inOneStatement(statement));
  }

  /** Opens the tenant transaction and reads. Then the school's next question may go. */
  public <T> T read(Function<Tx, T> reads) {
    try (schoolsTurn) {
      Transaction transaction = borrowed.lease().beginAsTenant(school);
      T result = reads.apply(transaction.tx());
      if (mode == StreamConnection.HELD) {
        held = transaction;
      } else {
        transaction.commit();
      }
      return result;
    } finally {
      if (held == null) {
        borrowed.close();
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
    held = null;
    try (answer;
        borrowed) {
      if (transaction != null) {
        T result = writes.apply(transaction.tx());
        transaction.commit();
        return result;
      }
    } catch (DatabaseException e) {
      Log.warning("write_repeated").with("school", school).with("cause", e.getMessage()).write();
    }
    return connections.patiently(school, writes);
  }

  @Override
  public void close() {
    borrowed.close();
    answer.close();
    schoolsTurn.close();
    slot.close();
  }
}
