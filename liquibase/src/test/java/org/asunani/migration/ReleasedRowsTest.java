package org.asunani.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReleasedRowsTest {
  @AutoClose final TestDatabase db = ReleasedDatabase.upgraded();
  final JsonObject released = ReleasedDatabase.ROWS;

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
}
