package org.asunani.db;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.function.Consumer;
import org.asunani.config.SetupException;

/**
 * The connection pool. Only a request's entry point may see it.
 *
 * <p>A handler that holds one connection while it borrows a second stops for good once as many
 * requests run as the pool has connections. So a second borrow on one thread throws at once, even
 * when the pool is idle and the mistake would not have shown.
 */
public final class Database implements AutoCloseable {
  private static final Duration REFILL_TIMEOUT = Duration.ofSeconds(10);

  private static final String READ_ONLY = "25006";
  private static final ThreadLocal<Throwable> FIRST_BORROW = new ThreadLocal<>();

  private final HikariDataSource pool;
  private final Connector connector;

  private Database(HikariDataSource pool, Connector connector) {
    this.pool = pool;
    this.connector = connector;
  }

  /**
   * Returns once every connection is open and seated. Hikari has only the first by then, and takes
   * the others over 30 ms apart. Throws at once if the connection budget does not hold, or has no
   * room for this pool.
   */
  public static Database open(PoolSettings settings) {
    var connector = new Connector(settings);
    try {
      connector.openAhead();
      return new Database(new HikariDataSource(configure(settings, connector)), connector);
    } catch (RuntimeException e) {
      connector.closeUnused();
      throw e instanceof PoolInitializationException
          ? new SetupException("The database's first connection failed: " + e.getMessage(), e)
          : e;
    }
  }

  /** As {@link #open}, and closes the pool again if {@code checks} throws. */
  public static Database openChecked(PoolSettings settings, Consumer<Tx> checks) {
    Database database = open(settings);
    try (Lease lease = database.borrow()) {
      lease.runInTransaction(checks);
      return database;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  private static HikariConfig configure(PoolSettings settings, Connector connector) {
    var config = new HikariConfig();
    config.setPoolName(settings.name());
    config.setDataSource(connector);
    config.setMaximumPoolSize(settings.size());
    config.setConnectionTimeout(settings.borrowTimeout().toMillis());
    config.setValidationTimeout(Math.min(1000, settings.borrowTimeout().toMillis()));
    config.setKeepaliveTime(Connector.ABANDONED.dividedBy(5).toMillis());
    // A session that began read-only stays so after the server takes writes again.
    config.setExceptionOverride(
        new SQLExceptionOverride() {
          @java.lang.Override
          public SQLExceptionOverride.Override adjudicate(SQLException e) {
            return READ_ONLY.equals(e.getSQLState())
                ? SQLExceptionOverride.Override.MUST_EVICT
                : SQLExceptionOverride.Override.CONTINUE_EVICT;
          }
        });
    return config;
  }

  /** Throws {@link DatabaseException} when no connection is free within the borrow timeout. */
  public Lease borrow() {
    Throwable here = new Throwable("borrowed here");
    Throwable first = FIRST_BORROW.get();
    if (first != null) {
      throw new IllegalStateException(
          "Second borrow at %s while holding the connection borrowed at %s"
              .formatted(caller(here), caller(first)),
          first);
    }
    try {
      Lease lease = new Lease(connection(), FIRST_BORROW::remove);
      FIRST_BORROW.set(here);
      return lease;
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
  }

  /**
   * A new pool is still taking its connections over, and an instance that has had no CPU for a
   * while wakes with all of them gone. Neither is a fault of the database, so while the pool is
   * filling without trouble the wait is longer.
   */
  private Connection connection() throws SQLException {
    long deadline = System.nanoTime() + REFILL_TIMEOUT.toNanos();
    while (true) {
      try {
        return pool.getConnection();
      } catch (SQLTransientConnectionException e) {
        // A connection that is not lent is still to come, or came just as the wait ended.
        boolean oneIsComing =
            borrowedConnections() < pool.getMaximumPoolSize() && !connector.lastTryFailed();
        if (!oneIsComing || System.nanoTime() - deadline > 0) {
          throw e;
        }
      }
    }
  }

  public int borrowedConnections() {
    return pool.getHikariPoolMXBean().getActiveConnections();
  }

  private static StackTraceElement caller(Throwable borrow) {
    return borrow.getStackTrace()[1];
  }

  @Override
  public void close() {
    pool.close();
    connector.closeUnused();
  }
}
