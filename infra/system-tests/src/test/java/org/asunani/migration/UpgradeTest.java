package org.asunani.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.time.Duration;
import org.asunani.config.Setting;
import org.asunani.emulator.VertexEmulator;
import org.asunani.student.StudentService;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestDatabase;
import org.asunani.text.Bundled;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** format-1.json holds the rows of a database that release 0.1.0 made and was used on. */
class UpgradeTest {
  private static final String PRINTED_LINK = "4J7J-58XK-SG3M-S73Z";

  @AutoClose final TestDatabase db = TestDatabase.empty();
  final JsonObject released =
      JsonParser.parseString(Bundled.text("migration/format-1.json")).getAsJsonObject();

  @BeforeEach
  void restoreAndUpgrade() {
    Migrator.migrate(db.env(Login.OWNER), "migration/format-1.yaml", Duration.ofMinutes(1));
    db.sql("DELETE FROM deployment");
    for (String table : released.keySet()) {
      if (!table.equals("databasechangelog")) {
        // Without triggers and foreign keys, as a restore does it.
        db.sql(
            """
            SET session_replication_role = replica;
            INSERT INTO %1$s OVERRIDING SYSTEM VALUE
            SELECT * FROM json_populate_recordset(NULL::%1$s, ?::json)
            """
                .formatted(table),
            released.get(table).toString());
      }
    }
    db.sql("SELECT setval(pg_get_serial_sequence('audit_event', 'id'), max(id)) FROM audit_event");
    Migrator.migrate(db.env(Login.OWNER));
  }

  /** The changelog is among the tables, so this also fails if a released changeset is edited. */
  @Test
  void everyValueOfEveryRowIsStillThere() {
    assertThat(released.keySet()).contains("notice", "ledger", "message", "help_call");
    for (String table : released.keySet()) {
      String missing =
          """
          SELECT old
          FROM (SELECT value - 'schema_version' - 'content_version' AS old
                FROM jsonb_array_elements(?::jsonb)) released
          WHERE NOT EXISTS (SELECT FROM %s kept
                            WHERE to_jsonb(jsonb_populate_record(kept, old)) = to_jsonb(kept))
          """
              .formatted(table);
      assertThat(db.sql(missing, released.get(table).toString())).as(table).isEmpty();
    }
  }

  @Test
  void aPrintedLinkStillAsksAndTheLedgerStillAddsUp() {
    var clock = new TestClock();
    try (var model = VertexEmulator.start();
        var function =
            StudentService.start(
                db.env(Login.STUDENT)
                    .with(Setting.ASUNANI_HOST, "127.0.0.1")
                    .with(Setting.PORT, 0)
                    .with(Setting.ASUNANI_POOL_SIZE, 2)
                    .with(Setting.VERTEX_EMULATOR_HOST, model.address()),
                clock)) {
      var answer = StudentClient.of(function.port(), PRINTED_LINK).ask("調理実習の持ち物は？");

      assertThat(answer.sourceKeys()).containsExactly("k1");
    }
    CommandRun.of(db.env(Login.STAFF), clock, "ledger", "check").succeeded();
    CommandRun.of(db.env(Login.STAFF), clock, "sweep").succeeded();
  }
}
