package org.asunani.db;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;

/** A request's one connection, and the only place that commits and rolls back. */
public final class Lease implements AutoCloseable {
  private final Connection connection;
  private final Runnable onClose;
  private boolean inTransaction;
  private boolean closed;

  Lease(Connection connection, Runnable onClose) {
    this.connection = connection;
    this.onClose = onClose;
  }

  /** Each statement commits itself, so no lock that it takes is held over a round trip. */
  @CanIgnoreReturnValue
  public <T> T inOneStatement(Function<Tx, T> work) {
    return run(true, work);
  }

  /** No school is set: tenant tables look empty until {@link Tx#enterSchool}. */
  @CanIgnoreReturnValue
  public <T> T inTransaction(Function<Tx, T> work) {
    return run(false, work);
  }

  @CanIgnoreReturnValue
  public <T> T asTenant(SchoolId school, Function<Tx, T> work) {
    return inTransaction(
        tx -> {
          tx.enterSchool(school);
          return work.apply(tx);
        });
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

  private <T> T run(boolean autoCommit, Function<Tx, T> work) {
    if (closed || inTransaction) {
      throw new IllegalStateException(
          closed ? "This connection has been returned" : "Transactions do not nest");
    }
    Tx tx = new Tx(connection);
    inTransaction = true;
    try {
      connection.setAutoCommit(autoCommit);
      T result = work.apply(tx);
      if (autoCommit) {
        tx.flush();
      } else {
        tx.commitQueued();
        connection.commit();
      }
      return result;
    } catch (SQLException e) {
      throw new DatabaseException(e);
    } catch (RuntimeException | Error e) {
      if (!autoCommit) {
        rollBack(e);
      }
      throw e;
    } finally {
      inTransaction = false;
      tx.end();
    }
  }

  private void rollBack(Throwable cause) {
    try {
      connection.rollback();
    } catch (SQLException e) {
      cause.addSuppressed(e);
    }
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    onClose.run();
    try {
      connection.close();
    } catch (SQLException e) {
      // The work has committed or rolled back by now, so its result stands.
      Log.warning("connection_broken").with("cause", e.toString()).write();
    }
  }
}
