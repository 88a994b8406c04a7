package org.asunani.staff.notice.translation;

import static org.asunani.rendering.Faithfulness.VERSION;

import java.util.List;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.rendering.Faithfulness;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;

/** A translation that an earlier release checked. Students do not have it until this one has. */
public record Recheck(String heading, String words, Rendering translation) {
  public record Verdict(String hash, String kind, boolean faithful) {}

  // Usual weeks and closures come first, and then the notices and days that end last.
  private static final String DUE =
      """
      SELECT texts.title AS heading, texts.body AS words, kind, rendering.title, rendering.body
      FROM rendering JOIN (
        SELECT title, body, max(until) AS until FROM (
          SELECT title, body, coalesce(greatest(last_day, due), '9999-01-01') FROM notice WHERE school_id = ?
          UNION ALL SELECT title, body, coalesce(day, 'infinity') FROM timetable_texts(?)
          UNION ALL SELECT reason, '', 'infinity' FROM closure WHERE school_id = ? OR school_id IS NULL
        ) each_text (title, body, until) GROUP BY title, body
      ) texts ON text_hash = text_hash(texts.title, texts.body)
      WHERE school_id = ? AND kind <> 'words' AND check_version < ? ORDER BY until DESC LIMIT 200
      """;

  public static List<Recheck> due(Tx tx, SchoolId id) {
    return tx.list(DUE, Row.into(Recheck.class), id, id, id, id, VERSION);
  }

  /** Slow, so it is called outside any transaction. */
  public Verdict decide() {
    var original = new Original(heading, words);
    return new Verdict(
        original.hash(), translation.kind(), Faithfulness.holds(original, translation));
  }

  /** A row that was made anew meanwhile keeps its own verdict. */
  public static int store(Tx tx, SchoolId id, List<Verdict> verdicts) {
    School.lock(tx, id);
    tx.batch(
        "UPDATE rendering SET faithful = ?, check_version = ?"
            + " WHERE school_id = ? AND text_hash = ? AND kind = ? AND check_version < ?",
        verdicts,
        each -> new Object[] {each.faithful, VERSION, id, each.hash, each.kind, VERSION});
    return verdicts.size();
  }
}
