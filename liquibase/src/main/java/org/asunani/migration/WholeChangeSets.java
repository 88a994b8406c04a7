package org.asunani.migration;

import java.sql.SQLException;
import java.util.List;
import liquibase.changelog.ChangeSet;
import liquibase.changelog.DatabaseChangeLog;
import liquibase.changelog.visitor.AbstractChangeExecListener;
import liquibase.changelog.visitor.ChangeExecListener;
import liquibase.database.Database;
import liquibase.database.core.PostgresDatabase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.DatabaseException;
import org.asunani.config.SetupException;

/**
 * Commits each changeset together with the record that it ran. Liquibase commits the two apart, so
 * that a run killed in between would apply the changeset twice, or never get past it.
 *
 * <p>That commit is also where a changeset that alters two tables in use is refused: it would keep
 * every answer waiting on the first while it waits for the second.
 */
final class WholeChangeSets extends PostgresDatabase {
  /** For what cannot be split, such as dropping a foreign key. */
  private static final String EXEMPTION = "several-tables";

  private final Session session;
  private boolean inChangeSet;
  private List<String> tablesInUse = List.of();

  WholeChangeSets(Session session) {
    this.session = session;
    setConnection(new JdbcConnection(session.connection()));
  }

  /** Must be given to the update that runs on this database. */
  ChangeExecListener listener() {
    return new AbstractChangeExecListener() {
      @Override
      public void willRun(
          ChangeSet changeSet, DatabaseChangeLog log, Database database, ChangeSet.RunStatus was) {
        inChangeSet = true;
        // Nothing is served until the first release's last changeset has set the version.
        boolean served =
            !query("SELECT 1 WHERE to_regclass('deployment') IS NOT NULL").isEmpty()
                && !query("SELECT 1 FROM deployment WHERE schema_version > 0").isEmpty();
        tablesInUse =
            served ? query("SELECT oid FROM pg_class WHERE relkind IN ('r', 'p')") : List.of();
      }

      @Override
      public void ran(
          ChangeSet changeSet, DatabaseChangeLog log, Database database, ChangeSet.ExecType how) {
        inChangeSet = false;
      }

      @Override
      public void runFailed(
          ChangeSet changeSet, DatabaseChangeLog log, Database database, Exception failure) {
        inChangeSet = false;
      }
    };
  }

  @Override
  public void commit() throws DatabaseException {
    if (!inChangeSet) {
      super.commit();
    }
  }

  @Override
  public void markChangeSetExecStatus(ChangeSet changeSet, ChangeSet.ExecType how)
      throws DatabaseException {
    List<String> altered =
        query(
            """
            SELECT DISTINCT relation::regclass::text FROM pg_locks
            WHERE pid = pg_backend_pid() AND mode = 'AccessExclusiveLock'
              AND relation = ANY (string_to_array(?, ',')::oid[]) ORDER BY 1
            """,
            String.join(",", tablesInUse));
    if (altered.size() > 1 && !changeSet.getLabels().getLabels().contains(EXEMPTION)) {
      rollback();
      throw new SetupException(
          "The changeset %s alters %s in one transaction. Give each table its own changeset or, if that cannot be done, add labels:%s."
              .formatted(changeSet.getId(), String.join(" and ", altered), EXEMPTION));
    }
    super.markChangeSetExecStatus(changeSet, how);
  }

  private List<String> query(String sql, String... parameters) {
    try {
      return session.run(sql, parameters);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
