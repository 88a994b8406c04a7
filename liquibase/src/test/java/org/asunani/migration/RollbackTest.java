package org.asunani.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.asunani.config.Setting.ASUNANI_STAFF_DB_USER;
import static org.asunani.db.StartChecks.SCHEMA_VERSION;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import liquibase.Scope;
import liquibase.resource.DirectoryResourceAccessor;
import org.asunani.config.Env;
import org.asunani.testbed.Login;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Today's migrator, and that of a next release whose changelog is an edited copy of today's. */
class RollbackTest {
  private static final Duration PATIENT = Duration.ofMinutes(1);

  @AutoClose final TestDatabase db = TestDatabase.migratedBy(Migrator::migrate);
  final Env owner = db.env(Login.OWNER);
  @TempDir Path nextRelease;

  @BeforeEach
  void copyTheChangelog() throws IOException {
    Path resources = Path.of("src/main/resources");
    try (var paths = Files.walk(resources)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        Path copy = nextRelease.resolve(resources.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  @Test
  void aRollbackKeepsTheNewerBodiesAndTheNextUpgradeStillChangesThem() throws Exception {
    edit("money/month_of.sql", "'month'", "'quarter'");
    migrateAs(SCHEMA_VERSION + 1);
    assertThat(monthOfMay()).isEqualTo("2027-04-01");

    Migrator.migrate(owner);
    assertThat(monthOfMay()).isEqualTo("2027-04-01");
    assertThat(schemaVersion()).isEqualTo(SCHEMA_VERSION + 1);

    migrateAs(SCHEMA_VERSION + 1);
    assertThat(monthOfMay()).isEqualTo("2027-04-01");

    edit("money/month_of.sql", "'quarter'", "'year'");
    migrateAs(SCHEMA_VERSION + 2);
    assertThat(monthOfMay()).isEqualTo("2027-01-01");
    assertThat(schemaVersion()).isEqualTo(SCHEMA_VERSION + 2);
  }

  @Test
  void aRollbackAfterAFailedMigrationPutsNothingBackAndTheMendedOneFinishes() throws Exception {
    edit("money/month_of.sql", "'month'", "'quarter'");
    edit("school/close_school.sql", "DECLARE", "BROKEN");
    assertThatThrownBy(() -> migrateAs(SCHEMA_VERSION + 2)).hasMessageContaining("BROKEN");

    Migrator.migrate(owner);
    assertThat(monthOfMay()).isEqualTo("2027-04-01");
    assertThat(schemaVersion()).isEqualTo(SCHEMA_VERSION);
    // A release between the two could neither serve this schema nor safely finish it.
    assertThatThrownBy(() -> migrateAs(SCHEMA_VERSION + 1)).hasMessageContaining("did not finish");

    edit("school/close_school.sql", "BROKEN", "DECLARE");
    migrateAs(SCHEMA_VERSION + 2);
    assertThat(schemaVersion()).isEqualTo(SCHEMA_VERSION + 2);
  }

  @Test
  void aRollbackStillSeesToTheRoles() throws Exception {
    migrateAs(SCHEMA_VERSION + 1);
    assertThatThrownBy(() -> Migrator.migrate(owner.with(ASUNANI_STAFF_DB_USER, "nobody")))
        .hasMessageContaining("does not exist");
  }

  /** They have no function files, and so nothing to run again. */
  @Test
  void theChangelogsOfTheReleasedFormatsChangeNothing() {
    String today = SchemaTest.describe(db);
    Migrator.migrate(owner, "migration/format-2.yaml", PATIENT);
    Migrator.migrate(owner, "migration/format-1.yaml", PATIENT);
    assertThat(SchemaTest.describe(db)).isEqualTo(today);
    assertThat(schemaVersion()).isEqualTo(SCHEMA_VERSION);
  }

  private void edit(String function, String from, String to) throws IOException {
    Path file = nextRelease.resolve("changelog/functions").resolve(function);
    Files.writeString(file, Files.readString(file).replace(from, to));
  }

  private void migrateAs(int version) throws Exception {
    try (var files = new DirectoryResourceAccessor(nextRelease)) {
      Scope.child(
          Scope.Attr.resourceAccessor,
          files,
          () -> Migrator.migrate(owner, "changelog/changelog.yaml", version, PATIENT));
    }
  }

  private String monthOfMay() {
    return db.sql("SELECT month_of('2027-05-20')").get(0);
  }

  private long schemaVersion() {
    return db.number("SELECT schema_version FROM deployment");
  }
}
