package org.asunani.student.pool;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.asunani.db.Database;
import org.asunani.db.DatabaseException;
import org.asunani.db.Lease;
import org.asunani.db.Outage;
import org.asunani.db.PoolSettings;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.jspecify.annotations.Nullable;

/**
 * The student function's pool, which may open late. An instance that starts during an outage serves
 * the page and help without it. No connection is lent until the start checks have passed.
 */
public final class StudentDatabase implements AutoCloseable {
  private static final Duration BETWEEN_TRIES = Duration.ofSeconds(1);
  private static final Duration WAIT_FOR_OPENING = Duration.ofSeconds(2);

  private final Supplier<Database> openAndCheck;
  private volatile @Nullable Database database;
  private CompletableFuture<Void> opening = CompletableFuture.completedFuture(null);
  private Deadline nextTry = Deadline.after(Duration.ZERO);
  private boolean closed;

  /** Throws if the database answers and something is wrong, such as the login or the role. */
  public StudentDatabase(PoolSettings settings, Consumer<Tx> checks) {
    openAndCheck = () -> Database.openChecked(settings, checks);
    try {
      database = openAndCheck.get();
    } catch (RuntimeException e) {
      if (!Outage.caused(e)) {
        throw e;
      }
      report(e);
    }
  }

  public Lease borrow() {
    Database open = database;
    return (open == null ? awaitOpening() : open).borrow();
  }

  private Database awaitOpening() {
    Deadline.after(WAIT_FOR_OPENING).await(tryToOpen());
    Database open = database;
    if (open == null) {
      throw new DatabaseException("this instance has not reached its database yet");
    }
    return open;
  }

  /** On a thread of its own, since a silent server can keep it for longer than a request waits. */
  private synchronized CompletableFuture<Void> tryToOpen() {
    if (database == null && !closed && opening.isDone() && nextTry.hasPassed()) {
      nextTry = Deadline.after(BETWEEN_TRIES);
      opening = CompletableFuture.runAsync(this::open, work -> new Thread(work, "open").start());
    }
    return opening;
  }

  private void open() {
    try {
      keep(openAndCheck.get());
    } catch (RuntimeException e) {
      report(e);
    }
  }

  private synchronized void keep(Database opened) {
    if (closed) {
      opened.close();
    } else {
      database = opened;
      Log.info("database_reached").write();
    }
  }

  private static void report(RuntimeException failure) {
    Log.error("database_unreachable").with("cause", failure.getMessage()).write();
  }

  public int borrowedConnections() {
    Database open = database;
    return open == null ? 0 : open.borrowedConnections();
  }

  @Override
  public synchronized void close() {
    closed = true;
    Database open = database;
    if (open != null) {
      open.close();
    }
  }
}
