package org.asunani.migration;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.time.Duration;
import org.asunani.testbed.Login;
import org.asunani.testing.TestDatabase;
import org.asunani.text.Bundled;

/** A database that release 0.1.0 made and was used on. */
public final class ReleasedDatabase {
  /** Each table's rows, by its name. */
  static final JsonObject ROWS =
      JsonParser.parseString(Bundled.text("migration/format-1.json")).getAsJsonObject();

  private ReleasedDatabase() {}

  /** Restores it, and migrates it to today's schema. */
  static TestDatabase upgraded() {
    TestDatabase db = restored();
    Migrator.migrate(db.env(Login.OWNER));
    return db;
  }

  /** As the release left it. */
  public static TestDatabase restored() {
    TestDatabase db = TestDatabase.empty();
    Migrator.migrate(db.env(Login.OWNER), "migration/format-1.yaml", Duration.ofMinutes(1));
    db.sql("DELETE FROM deployment");
    for (String table : ROWS.keySet()) {
      if (!table.equals("databasechangelog")) {
        // Without triggers and foreign keys, as a restore does it.
        db.sql(
            """
            SET session_replication_role = replica;
            INSERT INTO %1$s OVERRIDING SYSTEM VALUE
            SELECT * FROM json_populate_recordset(NULL::%1$s, ?::json)
            """
                .formatted(table),
            ROWS.get(table).toString());
      }
    }
    db.sql("SELECT setval(pg_get_serial_sequence('audit_event', 'id'), max(id)) FROM audit_event");
    return db;
  }
}
