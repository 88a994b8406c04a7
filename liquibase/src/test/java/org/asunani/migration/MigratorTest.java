package org.asunani.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.asunani.config.Setting.ASUNANI_DB_URL;
import static org.asunani.config.Setting.ASUNANI_STAFF_DB_USER;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.testbed.Login;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class MigratorTest {
  private static final String ADD_COLUMN = "migration/add-column.sql";
  private static final Duration PATIENT = Duration.ofMinutes(1);

  @AutoClose final TestDatabase db = TestDatabase.migratedBy(Migrator::migrate);
  final Env owner = db.env(Login.OWNER);

  @Test
  void aRunKilledBeforeItRecordsAChangesetIsFinishedByTheNext() {
    db.sql(
        """
        CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
          AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END';
        CREATE TRIGGER die BEFORE INSERT ON databasechangelog FOR EACH ROW EXECUTE FUNCTION die()
        """);
    assertThatThrownBy(() -> Migrator.migrate(owner, ADD_COLUMN, PATIENT))
        .hasMessageStartingWith("The migration failed");
    assertThat(db.sql("SELECT locked FROM databasechangeloglock")).containsExactly("t");
    assertThat(tablesWith("author")).isEmpty();

    db.sql("DROP TRIGGER die ON databasechangelog");
    Migrator.migrate(owner, ADD_COLUMN, PATIENT);
    assertThat(tablesWith("author")).containsExactly("notice");
  }

  @Test
  void aSecondRunWaitsForTheFirstWhichWaitsForItsTable() throws SQLException {
    CompletableFuture<Void> first;
    CompletableFuture<Void> second;
    try (Connection answer = answerInFlight()) {
      first = inBackground(() -> Migrator.migrate(owner, ADD_COLUMN, PATIENT));
      await()
          .atMost(PATIENT)
          .pollInterval(Duration.ofMillis(20))
          .until(
              () ->
                  !db.sql(
                          "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'")
                      .isEmpty());
      // This read queues behind the migration, and gets through because the migration gives way.
      assertThat(db.sql("SELECT count(*) FROM notice")).containsExactly("0");

      assertThatThrownBy(() -> Migrator.migrate(owner, ADD_COLUMN, Duration.ZERO))
          .hasMessageStartingWith("Another migration is still running");
      second = inBackground(() -> Migrator.migrate(owner, ADD_COLUMN, PATIENT));
      answer.commit();
    }
    CompletableFuture.allOf(first, second).join();
    assertThat(db.sql("SELECT FROM databasechangelog WHERE id = 'add-column'")).hasSize(1);
  }

  @Test
  void underUnbrokenTrafficItGivesUpCleanlyAndSaysSo() throws SQLException {
    try (Connection answer = answerInFlight()) {
      assertThatThrownBy(() -> Migrator.migrate(owner, ADD_COLUMN, Duration.ofSeconds(1)))
          .isInstanceOf(SetupException.class)
          .hasMessageContaining("never got a table's lock");
      answer.commit();
    }
    assertThat(tablesWith("author")).isEmpty();
  }

  @Test
  void aChangesetThatAltersTwoTablesInUseIsRefusedUnlessItIsLabelled() {
    assertThatThrownBy(() -> Migrator.migrate(owner, "migration/two-tables.sql", PATIENT))
        .hasMessageContaining("two-tables alters notice and school in one transaction");
    assertThat(tablesWith("author")).isEmpty();
    assertThat(tablesWith("exempt")).containsExactly("notice", "school");
  }

  @Test
  void aLoginThatIsOnlyAMemberOfTheOwnerMigratesAsOnCloudSql() {
    String ownerRole = db.logins().user(Login.OWNER);
    String migrator = db.logins().database() + "-migrate@project.iam";
    String sweep = db.logins().database() + "-sweep@project.iam";
    try (TestDatabase empty = TestDatabase.empty()) {
      createLogin(migrator, "IN ROLE " + ownerRole);
      createLogin(sweep, "");
      Migrator.migrate(
          as(migrator, empty)
              .with(ASUNANI_STAFF_DB_USER, db.logins().user(Login.STAFF) + ", " + sweep));

      assertThat(empty.sql("SELECT DISTINCT tableowner FROM pg_tables WHERE schemaname = 'public'"))
          .containsExactly(ownerRole);
      assertThat(empty.sql("SELECT pg_has_role(?, 'asunani_staff', 'USAGE')", sweep))
          .containsExactly("t");
    } finally {
      db.sql("DROP ROLE IF EXISTS \"%s\", \"%s\"".formatted(migrator, sweep));
    }
  }

  @Test
  void anOwnerWhoCannotManageRolesNeedsOnlyTheGrantsToBeInPlace() {
    String plain = db.logins().database() + "_plain";
    try (TestDatabase empty = TestDatabase.empty()) {
      createLogin(plain, "");
      db.sql("ALTER DATABASE %s OWNER TO %s".formatted(empty.logins().database(), plain));

      assertThatThrownBy(
              () -> Migrator.migrate(as(plain, empty).with(ASUNANI_STAFF_DB_USER, plain)))
          .hasMessageEndingWith("migrate again: GRANT asunani_staff TO \"" + plain + "\"");
      Migrator.migrate(as(plain, empty));
      assertThat(empty.number("SELECT schema_version FROM deployment")).isPositive();
    } finally {
      db.sql("DROP ROLE IF EXISTS " + plain);
    }
  }

  @Test
  void aUserWhoDoesNotExistIsNamed() {
    assertThatThrownBy(() -> Migrator.migrate(owner.with(ASUNANI_STAFF_DB_USER, "no\"body")))
        .hasMessageContainingAll("ASUNANI_STAFF_DB_USER", "no\"body", "does not exist");
  }

  private Connection answerInFlight() throws SQLException {
    Connection connection = db.connect(Login.STUDENT);
    connection.setAutoCommit(false);
    try (var read = connection.createStatement()) {
      read.execute("SELECT FROM notice");
    }
    return connection;
  }

  private static CompletableFuture<Void> inBackground(Runnable run) {
    return CompletableFuture.runAsync(run, work -> new Thread(work).start());
  }

  private void createLogin(String name, String options) {
    db.sql(
        "CREATE ROLE \"%s\" LOGIN PASSWORD '%s' %s"
            .formatted(name, db.logins().password(), options));
  }

  private static Env as(String user, TestDatabase on) {
    String url = on.logins().url(Login.OWNER).replace(on.logins().user(Login.OWNER), user);
    return on.env(Login.OWNER).with(ASUNANI_DB_URL, url);
  }

  private List<String> tablesWith(String column) {
    return db.sql(
        """
        SELECT table_name FROM information_schema.columns
        WHERE column_name = ? AND table_name IN ('notice', 'school') ORDER BY 1
        """,
        column);
  }
}
