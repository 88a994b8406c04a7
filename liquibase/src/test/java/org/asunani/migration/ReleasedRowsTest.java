package org.asunani.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.util.List;
import org.asunani.testbed.Login;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ReleasedRowsTest {
  @AutoClose final TestDatabase db = ReleasedDatabase.FORMAT_1.upgraded();
  final JsonObject released = ReleasedDatabase.FORMAT_1.rows();

  @Test
  void theCountsOfUseStartFromWhatWasStored() {
    assertThat(db.sql("SELECT school_id, day, kind, times FROM use_day ORDER BY kind"))
        .containsExactly("kita|2026-12-31|answered|2", "kita|2026-12-31|not_in_notices|1");
    assertThat(db.sql("SELECT month, sum(times) FROM use_month GROUP BY 1"))
        .containsExactly("2026-12-01|3");
    assertThat(db.number("SELECT count(use_counted_from) FROM deployment")).isOne();
    assertThat(db.number("SELECT count(loads_counted_from) FROM deployment")).isOne();
  }

  @Test
  void anEstimateOfTheFirstReleaseIsNoAnswer() {
    try (TestDatabase old = ReleasedDatabase.FORMAT_1.restored()) {
      old.sql(
          """
          SET session_replication_role = replica;
          UPDATE ledger SET outcome = 'estimated' WHERE id = (SELECT id FROM ledger LIMIT 1)
          """);
      Migrator.migrate(old.env(Login.OWNER));
      assertThat(old.number("SELECT times FROM use_day WHERE kind = 'answered'")).isOne();
    }
  }

  @Test
  void onlyAFeedThatLeftOutDueDaysGoesOnWithoutThem() {
    try (TestDatabase old = ReleasedDatabase.FORMAT_2.restored()) {
      old.sql(
          """
          UPDATE feed SET remarks = format(
            '{"all": [{"en": "Columns left out: %1$s.", "ja": "取り込まない列：%1$s。"}]}',
            CASE school_id WHEN 'minami' THEN '担当' WHEN 'kita' THEN '締　切' ELSE 'Ｄｕｅ' END)::jsonb
          """);
      Migrator.migrate(old.env(Login.OWNER));

      for (String table : List.of("notice_source", "source_version")) {
        assertThat(
                old.sql(
                    "SELECT DISTINCT coalesce(school_id, 'board') FROM %s WHERE choices #>> '{columns,DUE}' = ''"
                        .formatted(table)))
            .containsExactlyInAnyOrder("kita", "board");
      }
    }
  }

  @Test
  void noChangesetOfTheSecondFormatWasEdited() {
    try (TestDatabase second = ReleasedDatabase.FORMAT_2.upgraded()) {
      String checksums = ReleasedDatabase.FORMAT_2.rows().get("databasechangelog").toString();
      List<String> asReleased =
          second.sql(
              "SELECT * FROM json_to_recordset(?::json) AS (id text, md5sum text)", checksums);

      assertThat(second.sql("SELECT id, md5sum FROM databasechangelog")).containsAll(asReleased);
    }
  }

  @Test
  void whatTheBoardsStaffWereToldWithAnySchoolsMailIsNotNewsAgain() {
    try (TestDatabase old = ReleasedDatabase.FORMAT_1.restored()) {
      Migrator.migrate(
          old.env(Login.OWNER), "migration/with-mailboxes.yaml", Duration.ofMinutes(1));
      old.sql(
          """
          INSERT INTO mailbox VALUES ('kita', 'admin', 'a@example.org', '{retention/true,retention/true#}'),
                                     ('kita', 'teacher', 't@example.org', '{retention/false}')
          """);
      Migrator.migrate(old.env(Login.OWNER));
      assertThat(old.sql("SELECT role, email, told FROM mailbox WHERE school_id IS NULL"))
          .containsExactly("admin|a@example.org|{retention/true,retention/true#}");
    }
  }

  @Test
  void theAlertsThatWaitedInTheOutboxAreUnmailedAgain() {
    try (TestDatabase old = ReleasedDatabase.FORMAT_1.restored()) {
      old.sql(
          """
          INSERT INTO school (school_id, name, zone, country, plan, created_at)
          VALUES ('other', 'Other', 'Asia/Tokyo', 'JP', 'basic', now());
          INSERT INTO alert
          SELECT column1, 'over_hold', '2027-01-01', column2, '2027-01-01', column3::timestamptz
          FROM (VALUES ('kita', 'sent', '2027-01-01'), ('kita', 'queued', '2027-01-02'),
                       ('kita', 'claimed', '2027-01-03'), ('other', 'sent too', '2027-01-02'),
                       ('other', 'queued too', '2027-01-04')) alerts;
          INSERT INTO outbox (school_id, recipient, subject, body, queued_at, claimed_until)
          SELECT school_id, 'finance@example.org', '', '', mailed_at,
                 CASE subject WHEN 'claimed' THEN now() + interval '1 hour' END
          FROM alert WHERE subject NOT LIKE 'sent%'
          """);
      Migrator.migrate(old.env(Login.OWNER));
      assertThat(old.sql("SELECT subject FROM alert WHERE mailed_at IS NULL"))
          .containsExactlyInAnyOrder("queued", "claimed", "queued too");
    }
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
}
