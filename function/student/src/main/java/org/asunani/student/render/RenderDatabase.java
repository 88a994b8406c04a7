package org.asunani.student.render;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.asunani.db.Database;
import org.asunani.db.Lease;
import org.asunani.db.PoolSettings;
import org.asunani.db.StartChecks;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.jspecify.annotations.Nullable;

/**
 * The job's one connection. It is the one that the connection budget has for the migration, so it
 * is open only between calls, and the job gives way when a migration runs.
 */
final class RenderDatabase implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  private final RenderSettings settings;
  private @Nullable Database database;

  RenderDatabase(RenderSettings settings) {
    this.settings = settings;
  }

  <T> T atStart(Function<Tx, T> work) {
    try (Lease lease = connected().borrow()) {
      lease.runInTransaction(
          tx -> StartChecks.forFunction(tx, StartChecks.RENDER_ROLE, settings.exchange()));
      return lease.inTransaction(work);
    }
  }

  <T> T inSchool(SchoolId school, Function<Tx, T> work) {
    try (Lease lease = connected().borrow()) {
      return lease.asTenant(school, work);
    }
  }

  <T> T inOneStatement(Function<Tx, T> work) {
    try (Lease lease = connected().borrow()) {
      return lease.inOneStatement(work);
    }
  }

  /** A migration holds this lock from start to end. */
  boolean migrationIsRunning() {
    String free = "SELECT pg_try_advisory_xact_lock_shared(hashtext('asunani-migrate')) AS free";
    return !inOneStatement(tx -> tx.one(free, row -> row.bool("free")));
  }

  private Database connected() {
    if (database == null) {
      String url = PoolSettings.url(settings.env());
      database =
          Database.open(
              new PoolSettings(
                  "asunani-render", url, 1, TIMEOUT, TIMEOUT, TIMEOUT, Optional.empty()));
    }
    return database;
  }

  /** Until it is next used. */
  void disconnect() {
    if (database != null) {
      database.close();
      database = null;
    }
  }

  @Override
  public void close() {
    disconnect();
  }
}
