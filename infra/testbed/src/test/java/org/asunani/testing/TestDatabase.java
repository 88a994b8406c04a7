package org.asunani.testing;

import com.google.common.base.Suppliers;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.testbed.Login;
import org.asunani.testbed.Logins;

/** A database of a test's own, migrated by an owner who is no superuser. */
public final class TestDatabase implements AutoCloseable {
  private static final String RUN = "asunani_test_" + randomWord();
  private static final String PASSWORD = randomWord();
  private static final Map<String, Supplier<TestDatabase>> TEMPLATES = new ConcurrentHashMap<>();

  private final Logins logins;

  private TestDatabase(Logins logins) {
    this.logins = logins;
  }

  /**
   * A copy of one database that was migrated for the whole run. The migrator is handed in, since
   * its own tests use this class.
   */
  public static TestDatabase migratedBy(Consumer<Env> migrator) {
    return copyOf(
        "today",
        () -> {
          TestDatabase db = empty();
          migrator.accept(db.env(Login.OWNER));
          return db;
        });
  }

  /** A copy of the database of that name, which {@code make} makes once for the whole run. */
  public static TestDatabase copyOf(String name, Supplier<TestDatabase> make) {
    Logins template =
        TEMPLATES
            .computeIfAbsent(name, any -> Suppliers.memoize(() -> droppedAtExit(make.get())))
            .get()
            .logins;
    Logins logins = newLogins();
    run(
        TestServer.adminUrl(),
        "CREATE DATABASE %s TEMPLATE %s OWNER %s STRATEGY FILE_COPY"
            .formatted(logins.database(), template.database(), logins.user(Login.OWNER)));
    return new TestDatabase(logins);
  }

  public static synchronized TestDatabase empty() {
    Logins logins = newLogins();
    try {
      logins.create();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return new TestDatabase(logins);
  }

  public Logins logins() {
    return logins;
  }

  public Env env(Login login) {
    return logins.settings(login, new Env(Map.of()));
  }

  public Connection connect(Login login) throws SQLException {
    return DriverManager.getConnection(logins.url(login));
  }

  /** For arranging and inspecting only: the product never runs as a superuser. */
  public String superuserUrl() {
    return logins.adminUrlOfDatabase();
  }

  /** Runs SQL as the superuser, and returns any rows, each as its columns joined by {@code |}. */
  public List<String> sql(String sql, Object... parameters) {
    return run(superuserUrl(), sql, parameters);
  }

  /** Holds expire by the database's own clock, which no test can move. */
  public void ageHolds(Duration by) {
    sql("UPDATE hold SET expires_at = expires_at - ? * interval '1 s'", by.toSeconds());
  }

  public void endStudentConnections() {
    sql(
        """
        SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
        WHERE datname = current_database() AND application_name = 'asunani-student'
        """);
  }

  public int port() {
    return server().getPort() < 0 ? 5432 : server().getPort();
  }

  /** The student function's settings for reaching this database by a {@link TcpProxy}. */
  public Env through(int proxyPort, Env student) {
    String url =
        logins.url(Login.STUDENT).replace(server().getAuthority(), "127.0.0.1:" + proxyPort);
    return student
        .with(Setting.ASUNANI_DB_URL, url + "&sslmode=disable&prepareThreshold=0")
        .with(Setting.ASUNANI_CONNECTION_TIMEOUT_MS, 1000);
  }

  private URI server() {
    return URI.create(logins.url(Login.STUDENT).substring("jdbc:".length()));
  }

  public long number(String sql, Object... parameters) {
    return Long.parseLong(sql(sql, parameters).get(0));
  }

  @Override
  public void close() {
    run(TestServer.adminUrl(), "DROP DATABASE " + logins.database() + " WITH (FORCE)");
  }

  /** Only a server that the tests did not start outlives them. */
  private static TestDatabase droppedAtExit(TestDatabase db) {
    if (System.getenv("ASUNANI_TEST_DB_URL") != null) {
      Runtime.getRuntime().addShutdownHook(new Thread(db::close));
    }
    return db;
  }

  private static Logins newLogins() {
    return new Logins(TestServer.adminUrl(), RUN + "_" + randomWord(), RUN, PASSWORD);
  }

  private static String randomWord() {
    return UUID.randomUUID().toString().substring(0, 8);
  }

  private static List<String> run(String url, String sql, Object... parameters) {
    try (var connection = DriverManager.getConnection(url);
        var statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      List<String> rows = new ArrayList<>();
      if (statement.execute()) {
        var result = statement.getResultSet();
        while (result.next()) {
          List<String> columns = new ArrayList<>();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            columns.add(result.getString(i));
          }
          rows.add(String.join("|", columns));
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }
}
