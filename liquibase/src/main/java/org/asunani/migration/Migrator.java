package org.asunani.migration;

import static org.asunani.config.Setting.ASUNANI_STAFF_DB_USER;
import static org.asunani.config.Setting.ASUNANI_STUDENT_DB_USER;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Optional;
import liquibase.Scope;
import liquibase.command.CommandScope;
import liquibase.database.DatabaseFactory;
import liquibase.database.jvm.JdbcConnection;
import liquibase.ui.LoggerUIService;
import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.db.PoolSettings;
import org.asunani.db.StartChecks;
import org.postgresql.PGConnection;

/** Brings the roles and the schema up to date, as the database's owner. */
public final class Migrator {
  private Migrator() {}

  public static void migrate(Env env) {
    try (Connection connection = DriverManager.getConnection(PoolSettings.url(env))) {
      ensureRole(connection, StartChecks.STUDENT_ROLE, env.optional(ASUNANI_STUDENT_DB_USER));
      ensureRole(connection, StartChecks.STAFF_ROLE, env.optional(ASUNANI_STAFF_DB_USER));
      update(connection);
    } catch (SetupException e) {
      throw e;
    } catch (Exception e) {
      throw new SetupException("The migration failed: " + e.getMessage(), e);
    }
  }

  private static void ensureRole(Connection connection, String role, Optional<String> user)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "DO $$ BEGIN CREATE ROLE %s; EXCEPTION WHEN duplicate_object THEN NULL; END $$"
              .formatted(role));
      if (user.isPresent()) {
        String quoted = connection.unwrap(PGConnection.class).escapeIdentifier(user.get());
        statement.execute("GRANT " + role + " TO " + quoted);
      }
    }
  }

  private static void update(Connection connection) throws Exception {
    System.setProperty("liquibase.analytics.enabled", "false");
    Scope.child(
        Map.of(Scope.Attr.ui.name(), new LoggerUIService()),
        () ->
            new CommandScope("update")
                .addArgumentValue(
                    "database",
                    DatabaseFactory.getInstance()
                        .findCorrectDatabaseImplementation(new JdbcConnection(connection)))
                .addArgumentValue("changelogFile", "changelog/changelog.yaml")
                .addArgumentValue("showSummary", "OFF")
                .execute());
  }
}
