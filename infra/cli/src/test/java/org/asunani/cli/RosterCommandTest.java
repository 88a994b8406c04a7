package org.asunani.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.asunani.migration.Migrator;
import org.asunani.testbed.Login;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RosterCommandTest {
  private static final String KITA = "kita,北高,1-A,a@example.org,teacher\n";

  @AutoClose static final TestDatabase db = TestDatabase.migratedBy(Migrator::migrate);
  @TempDir Path folder;

  @Test
  void aFileThatIsMissingIsNamed() {
    String missing = folder.resolve("missing.csv").toString();
    ImportingBase.assertRefused(
        CommandRun.of(db.env(Login.STAFF), new TestClock(), "roster", "import", missing),
        "missing.csv: no such file");
  }

  @Test
  void aRosterIsPreviewedImportedRepeatedAndRevised() throws IOException {
    String first = KITA + "kita,北高,1-B,s@example.org,safeguarding\n";
    String previewed = importing(first, "--dry-run").succeeded();
    assertThat(previewed)
        .startsWith("change,school,subject,detail\n")
        .contains("add_class,kita,1-B,Year group 1");
    ImportingBase.assertRefused(
        importing(first + "kita,北高,,nobody,teacher\n"), "Line 4: The e-mail");
    assertThat(db.number("SELECT count(*) FROM school")).isZero();

    assertThat(importing(first).succeeded()).isEqualTo(previewed);
    long events = db.number("SELECT count(*) FROM audit_event");
    assertThat(importing(first).err()).contains("here already");

    CommandRun revised = importing(KITA);
    assertThat(revised.succeeded())
        .contains("missing_role,kita,s@example.org", "missing_class,kita,1-B");
    assertThat(revised.err()).contains("--remove-staff", "--retire-classes");
    assertThat(db.number("SELECT count(*) FROM audit_event")).isEqualTo(events);

    assertThat(importing(KITA, "--remove-staff", "--retire-classes").err())
        .contains("calls for help: kita");
    assertThat(db.sql("SELECT email FROM staff_member")).containsExactly("a@example.org");
    assertThat(db.sql("SELECT name FROM school_class WHERE retired_at IS NULL"))
        .containsExactly("1-A");
  }

  private CommandRun importing(String rows, String... options) throws IOException {
    Path file =
        Files.writeString(folder.resolve("roster.csv"), "school,name,class,email,role\n" + rows);
    String[] arguments =
        Stream.concat(Stream.of("roster", "import", file.toString()), Stream.of(options))
            .toArray(String[]::new);
    return CommandRun.of(db.env(Login.STAFF), new TestClock(), arguments);
  }
}
