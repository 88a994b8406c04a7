package org.asunani.migration;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.time.Duration;
import org.asunani.testbed.Login;
import org.asunani.testing.TestDatabase;
import org.asunani.text.Bundled;

/** A database that earlier code made and was used on. Its files are never made anew. */
public enum ReleasedDatabase {
  /** Of release 0.1.0. */
  FORMAT_1("migration/format-1"),
  /** Of schema version 6, on 19 January 2027. FormatTwoTest says what it holds. */
  FORMAT_2("migration/format-2");

  private final String files;

  ReleasedDatabase(String files) {
    this.files = files;
  }

  /** Each table's rows, by its name. */
  JsonObject rows() {
    return JsonParser.parseString(Bundled.text(files + ".json")).getAsJsonObject();
  }

  /** Restores it, and migrates it to today's schema. */
  TestDatabase upgraded() {
    return TestDatabase.copyOf(
        files + ", upgraded",
        () -> {
          TestDatabase db = restored();
          Migrator.migrate(db.env(Login.OWNER));
          return db;
        });
  }

  /** As the release left it. */
  public TestDatabase restored() {
    return TestDatabase.copyOf(files, this::restore);
  }

  private TestDatabase restore() {
    TestDatabase db = TestDatabase.empty();
    Migrator.migrate(db.env(Login.OWNER), files + ".yaml", Duration.ofMinutes(1));
    JsonObject rows = rows();
    for (String table : rows.keySet()) {
      if (!table.equals("databasechangelog")) {
        // Without triggers and foreign keys, as a restore does it.
        db.sql(
            """
            SET session_replication_role = replica;
            DELETE FROM %1$s;
            INSERT INTO %1$s OVERRIDING SYSTEM VALUE
            SELECT * FROM json_populate_recordset(NULL::%1$s, ?::json)
            """
                .formatted(table),
            rows.get(table).toString());
      }
    }
    db.sql("SELECT setval(pg_get_serial_sequence('audit_event', 'id'), max(id)) FROM audit_event");
    return db;
  }
}
