package org.asunani.migration;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.OutputStream;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import liquibase.Scope;
import liquibase.changelog.ChangeLogParameters;
import liquibase.changelog.FastCheckService;
import liquibase.command.CommandScope;
import liquibase.command.core.helpers.DatabaseChangelogCommandStep;
import liquibase.logging.core.NoOpLogService;
import liquibase.ui.LoggerUIService;
import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.db.PoolSettings;
import org.asunani.db.StartChecks;

/**
 * Brings the roles and the schema up to date, as the database's owner. It may be killed at any
 * moment, started twice, and run while questions are being answered.
 */
public final class Migrator {
  private static final String CHANGELOG = "changelog/changelog.yaml";
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** Long beside the lock timeout, so that traffic runs freely for most of the time. */
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private static final String LOCK_TIMED_OUT = "55P03";

  /**
   * Questions queue behind a statement that waits for a table, so it must give up soon. The other
   * two end the session, and so free its locks, if this process dies or is cut off.
   */
  private static final String TIMEOUTS =
      """
      SET lock_timeout = '200ms';
      SET idle_in_transaction_session_timeout = '1min'; SET idle_session_timeout = '1min'
      """;

  private Migrator() {}

  public static void migrate(Env env) {
    migrate(env, CHANGELOG, PATIENCE);
  }

  /**
   * Applies any changelog, such as a test's.
   *
   * @param changelog on the class path
   * @param patience how long to wait for another migration, and then for the tables' locks
   */
  public static void migrate(Env env, String changelog, Duration patience) {
    migrate(env, changelog, StartChecks.SCHEMA_VERSION, patience);
  }

  /** As the release with that schema version does. */
  static void migrate(Env env, String changelog, int version, Duration patience) {
    try (Session session = Session.open(PoolSettings.url(env))) {
      session.run(TIMEOUTS);
      keepTrying(
          patience,
          () -> session.holds("pg_try_advisory_lock(hashtext('asunani-migrate'))"),
          "Another migration is still running on this database. Try again when it has ended.");
      new Roles(session).prepare(env);
      if (migratedByNewerRelease(session, version)) {
        return;
      }
      keepTrying(
          patience,
          () -> update(session, changelog, version),
          "The migration never got a table's lock, because the table was always in use. Nothing is"
              + " half done. Try again when it is quieter, or pause questions first.");
    } catch (Exception e) {
      throw cause(e, SetupException.class).orElseGet(() -> failure(e));
    }
  }

  /**
   * True after a rollback. Liquibase must not run then: it would take this release's function files
   * for changed ones, and put their older bodies back.
   */
  private static boolean migratedByNewerRelease(Session session, int version) throws SQLException {
    String newerHasBegun =
        """
        EXISTS (SELECT FROM databasechangelog
                WHERE substring(id FROM '^begin-version-([0-9]+)$')::integer > ?::integer)
        """;
    String ours = Integer.toString(version);
    if (!session.holds("to_regclass('databasechangelog') IS NOT NULL")
        || !session.holds(newerHasBegun, ours)) {
      return false;
    }
    if (!session.holds("to_regclass('deployment') IS NOT NULL")
        || !session.holds("(SELECT schema_version >= ?::integer FROM deployment)", ours)) {
      throw new SetupException(
          "A newer release began to migrate this database, and did not finish. Migrate with that release first.");
    }
    return true;
  }

  private interface Attempt {
    boolean succeeded() throws Exception;
  }

  private static void keepTrying(Duration patience, Attempt attempt, String otherwise)
      throws Exception {
    for (long retries = patience.dividedBy(PAUSE); !attempt.succeeded(); retries--) {
      if (retries == 0) {
        throw new SetupException(otherwise);
      }
      Uninterruptibles.sleepUninterruptibly(PAUSE);
    }
  }

  /** False if a lock timed out. Synchronized, because Liquibase keeps its state in statics. */
  private static synchronized boolean update(Session session, String changelog, int version)
      throws Exception {
    System.setProperty("liquibase.analytics.enabled", "false");
    try {
      // We hold the advisory lock, so a Liquibase lock can only be left by a run that was killed.
      session.connection().setAutoCommit(true);
      if (session.holds("to_regclass('databasechangeloglock') IS NOT NULL")) {
        session.run("UPDATE databasechangeloglock SET locked = false WHERE locked");
      }
      Scope.child(
          Map.of(
              Scope.Attr.ui.name(), new LoggerUIService(),
              Scope.Attr.logService.name(), new NoOpLogService()),
          () -> runLiquibase(new WholeChangeSets(session), changelog, version));
      return true;
    } catch (Exception e) {
      if (cause(e, SQLException.class)
          .filter(failure -> LOCK_TIMED_OUT.equals(failure.getSQLState()))
          .isPresent()) {
        return false;
      }
      throw e;
    }
  }

  private static void runLiquibase(WholeChangeSets database, String changelog, int version)
      throws Exception {
    // It remembers by URL that a database was up to date, whatever has happened to it since.
    Scope.getCurrentScope().getSingleton(FastCheckService.class).clearCache();
    var parameters = new ChangeLogParameters(database);
    parameters.set("version", Integer.toString(version));
    new CommandScope("update")
        .addArgumentValue(DatabaseChangelogCommandStep.CHANGELOG_PARAMETERS, parameters)
        .addArgumentValue("database", database)
        .addArgumentValue("changeExecListener", database.listener())
        .addArgumentValue("changelogFile", changelog)
        .addArgumentValue("showSummary", "OFF")
        .setOutput(OutputStream.nullOutputStream())
        .execute();
  }

  /**
   * Only the root cause says why. Liquibase's message quotes a failed changeset's whole text, and
   * the driver's calls any refusal by Cloud SQL "something unusual".
   */
  private static SetupException failure(Exception e) {
    Throwable root = Throwables.getRootCause(e);
    String reason = root instanceof SQLException ? root.getMessage() : root.toString();
    return new SetupException("The migration failed: " + reason, e);
  }

  private static <T> Optional<T> cause(Throwable failure, Class<T> type) {
    return Throwables.getCausalChain(failure).stream()
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst();
  }
}
