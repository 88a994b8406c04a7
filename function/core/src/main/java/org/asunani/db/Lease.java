package org.asunani.db;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.jspecify.annotations.Nullable;

/** A request's one connection, and the only source of transactions. */
public final class Lease implements AutoCloseable {
  private final Connection connection;
  private final Runnable onClose;
  private @Nullable Transaction latest;
  private boolean closed;

  Lease(Connection connection, Runnable onClose) {
    this.connection = connection;
    this.onClose = onClose;
  }

  /** Each statement commits itself, so no lock that it takes is held over a round trip. */
  @CanIgnoreReturnValue
  public <T> T inOneStatement(Function<Tx, T> work) {
    return run(begin(true), work);
  }

  /** No school is set: tenant tables look empty until {@link Tx#enterSchool}. */
  @CanIgnoreReturnValue
  public <T> T inTransaction(Function<Tx, T> work) {
    return run(begin(false), work);
  }

  @CanIgnoreReturnValue
  public <T> T asTenant(SchoolId school, Function<Tx, T> work) {
    return run(beginAsTenant(school), work);
  }

  /** {@link #asTenant}, for work with no result. */
  public void runAsTenant(SchoolId school, Consumer<Tx> work) {
    runInTransaction(
        tx -> {
          tx.enterSchool(school);
          work.accept(tx);
        });
  }

  /** {@link #inTransaction}, for work with no result. */
  public void runInTransaction(Consumer<Tx> work) {
    inTransaction(
        tx -> {
          work.accept(tx);
          return true;
        });
  }

  /** {@link #asTenant}, for a transaction that lasts over several steps of its caller. */
  public Transaction beginAsTenant(SchoolId school) {
    Transaction transaction = begin(false);
    transaction.tx().enterSchool(school);
    return transaction;
  }

  private static <T> T run(Transaction transaction, Function<Tx, T> work) {
    try (transaction) {
      T result = work.apply(transaction.tx());
      transaction.commit();
      return result;
    }
  }

  private Transaction begin(boolean autoCommit) {
    if (closed || (latest != null && latest.isOpen())) {
      throw new IllegalStateException(
          closed ? "This connection has been returned" : "Transactions do not nest");
    }
    try {
      connection.setAutoCommit(autoCommit);
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
    latest = new Transaction(connection);
    return latest;
  }

  /** Rolls back a transaction that is still open. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    onClose.run();
    try (connection) {
      if (latest != null) {
        latest.close();
      }
    } catch (SQLException | DatabaseException e) {
      // The work has committed or rolled back by now, so its result stands.
      Log.warning("connection_broken").with("cause", e.toString()).write();
    }
  }
}
