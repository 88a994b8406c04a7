package org.asunani.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.asunani.testbed.Login;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands that import files into one school. */
abstract class ImportingBase {
  final TestDatabase db;
  final TestClock clock = new TestClock();
  @TempDir Path folder;
  final String school;

  /** For a class whose tests share a database: each test has a school ID of its own. */
  ImportingBase(TestDatabase db) {
    this(db, "school-" + UUID.randomUUID().toString().substring(0, 8));
  }

  ImportingBase(TestDatabase db, String school) {
    this.db = db;
    this.school = school;
  }

  static void assertRefused(CommandRun run, String... causes) {
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(causes);
  }

  CommandRun importing(String content, String... options) throws IOException {
    return importing(Files.writeString(folder.resolve("notices.csv"), content), options);
  }

  CommandRun importing(Path file, String... options) {
    return run(
        Stream.concat(Stream.of("notice", "import", school, file.toString()), Stream.of(options))
            .toArray(String[]::new));
  }

  CommandRun run(String... args) {
    return CommandRun.of(db.env(Login.STAFF), clock, args);
  }

  /** The given columns of the notices that are not withdrawn, by day and title. */
  List<String> shown(String columns) {
    return db.sql(
        "SELECT %s FROM notice WHERE school_id = ? AND withdrawn_at IS NULL ORDER BY first_day, title"
            .formatted(columns),
        school);
  }

  String keyOf(String title) {
    return db.sql("SELECT key FROM notice WHERE school_id = ? AND title = ?", school, title).get(0);
  }
}
