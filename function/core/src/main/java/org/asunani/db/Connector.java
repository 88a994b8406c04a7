package org.asunani.db;

import com.google.common.base.Throwables;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.asunani.config.Setting;
import org.asunani.config.SetupException;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Opens a pool's connections, each in a seat of the {@link ConnectionBudget}.
 *
 * <p>The superclass only supplies the rest of {@code DataSource}. Its own URL handling would drop
 * the Cloud SQL connector's parameters.
 */
final class Connector extends PGSimpleDataSource {
  /**
   * The server ends a session that says nothing for this long, and so frees the seats of an
   * instance that has vanished. TCP keepalives cannot: Cloud SQL's connector answers them itself.
   */
  static final Duration ABANDONED = Duration.ofMinutes(10);

  private static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(15);

  /** Few, since a connection counts against the server before it knows that it has a seat. */
  private static final int OPENED_AT_ONCE = 4;

  private final PoolSettings settings;
  private final Queue<Connection> openedAhead = new ConcurrentLinkedQueue<>();
  private volatile boolean lastTryFailed;

  Connector(PoolSettings settings) {
    this.settings = settings;
  }

  /**
   * Opens the whole pool, or throws. Hikari would retry a refused seat until its timeout, and keep
   * the seats that it had from instances that could use them.
   */
  void openAhead() {
    try {
      openedAhead.add(open());
      settings.budget().ifPresent(budget -> budget.check(new Tx(openedAhead.element())));
      var wanted = new AtomicInteger(settings.size() - 1);
      CompletableFuture.allOf(
              Stream.generate(() -> CompletableFuture.runAsync(() -> fill(wanted), Connector::fork))
                  .limit(Math.min(OPENED_AT_ONCE, wanted.get()))
                  .toArray(CompletableFuture[]::new))
          .join();
    } catch (SQLException | DatabaseException | CompletionException e) {
      throw new SetupException(
          "Cannot connect to the database in %s: %s"
              .formatted(Setting.ASUNANI_DB_URL, Throwables.getRootCause(e).getMessage()),
          e);
    }
  }

  private static void fork(Runnable work) {
    new Thread(work, "connect").start();
  }

  private void fill(AtomicInteger wanted) {
    try {
      while (wanted.getAndDecrement() > 0) {
        openedAhead.add(open());
      }
    } catch (SQLException e) {
      wanted.set(0);
      throw new DatabaseException(e);
    }
  }

  /** Closes what was opened ahead and never taken. */
  void closeUnused() {
    for (Connection unused; (unused = openedAhead.poll()) != null; ) {
      new Lease(unused, () -> {}).close();
    }
  }

  @Override
  public Connection getConnection() throws SQLException {
    try {
      Connection connection = takeOrOpen();
      lastTryFailed = false;
      return connection;
    } catch (SQLException | RuntimeException e) {
      lastTryFailed = true;
      throw e;
    }
  }

  /** Hikari trusts a connection that it is given, but one may have waited through a long sleep. */
  private Connection takeOrOpen() throws SQLException {
    Connection ready = openedAhead.poll();
    if (ready != null) {
      if (ready.isValid((int) settings.silence().toSeconds())) {
        return ready;
      }
      // The others are as old, and testing each could take as long again.
      openedAhead.add(ready);
      closeUnused();
    }
    return open();
  }

  boolean lastTryFailed() {
    return lastTryFailed;
  }

  private Connection open() throws SQLException {
    Connection connection = new Driver().connect(settings.url(), properties());
    if (connection == null) {
      throw new SQLException("the URL is malformed.");
    }
    try {
      setUpSession(connection);
      ConnectionBudget budget = settings.budget().orElse(null);
      if (budget != null && !budget.takeSeat(new Tx(connection), settings.name())) {
        throw new SQLException(
            "all %d connections that the budget gives %s are taken, so there are more instances than %s x %s allows."
                .formatted(
                    budget.seats(),
                    settings.name(),
                    Setting.ASUNANI_MAX_INSTANCES,
                    Setting.ASUNANI_SURGE));
      }
      return connection;
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  /** Not left to Hikari, so that the server also frees a seat that Hikari never took over. */
  private void setUpSession(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      // The keepalives free a dead instance's connections.
      statement.execute(
          """
          SET idle_in_transaction_session_timeout = %d; SET lock_timeout = %d;
          SET idle_session_timeout = %d; SET default_transaction_isolation = 'read committed';
          SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3
          """
              .formatted(
                  settings.idleInTransaction().toMillis(),
                  settings.silence().toMillis() / 2,
                  ABANDONED.toMillis()));
    }
  }

  private Properties properties() {
    var properties = new Properties();
    properties.setProperty("ApplicationName", settings.name());
    // Otherwise the short borrow timeout is also the login's, which Cloud SQL's connector misses.
    properties.setProperty("loginTimeout", Long.toString(LOGIN_TIMEOUT.toSeconds()));
    // Only this frees a request whose server has stopped answering; statement timeouts do not.
    properties.setProperty("socketTimeout", Long.toString(settings.silence().toSeconds()));
    // The server's detail quotes the failing row, which may be a student's question.
    properties.setProperty("logServerErrorDetail", "false");
    return properties;
  }
}
