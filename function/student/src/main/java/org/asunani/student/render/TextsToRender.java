package org.asunani.student.render;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.asunani.school.SchoolId;
import org.asunani.text.Language;

/**
 * One school's texts, as the job reads them.
 *
 * @param kinds those that the school wants
 */
record TextsToRender(SchoolId school, ZoneId zone, List<String> kinds) {
  /** More than one run's calls for one school. */
  private static final int MOST_WANTED = 1000;

  /** Names a text. The notice's key is empty for a timetable or a closure. */
  record Name(String noticeKey, String hash) {}

  static List<TextsToRender> ofOpenSchools(Tx tx) {
    return tx.list(
        "SELECT school_id, zone, uses_model, languages FROM school WHERE closed_at IS NULL",
        row -> {
          List<String> chosen = row.texts("languages");
          Stream<String> languages =
              Stream.of(Language.values()).map(Language::tag).filter(chosen::contains);
          return new TextsToRender(
              new SchoolId(row.text("school_id")),
              ZoneId.of(row.text("zone")),
              row.bool("uses_model")
                  ? Stream.concat(Stream.of(Rendering.WORDS), languages).toList()
                  : List.of());
        });
  }

  TextsToRender wantingNothing() {
    return new TextsToRender(school, zone, List.of());
  }

  /**
   * Those that lack a rendering, and forgets the work on those that have gone. What has been begun
   * comes first, what met a failing provider last, and otherwise the soonest needed.
   */
  List<Name> wanted(Tx tx, String triedBy, Instant now) {
    if (!kinds.isEmpty()) {
      tx.enqueue("DELETE FROM rendering_try WHERE tried_by <> ? AND hold_id IS NULL", triedBy);
    }
    return tx.list(
        """
        WITH live AS MATERIALIZED (
          SELECT text_hash(title, body) AS text_hash, min(notice_key) AS notice_key,
                 min(needed) AS needed, max(written) AS written
          FROM texts_to_render(?, ?, ?) GROUP BY 1),
        forgotten_tries AS (
          DELETE FROM rendering_try WHERE text_hash NOT IN (SELECT text_hash FROM live)),
        forgotten_parts AS (
          DELETE FROM rendering_part WHERE text_hash NOT IN (SELECT text_hash FROM live))
        SELECT notice_key, text_hash
        FROM live,
             LATERAL (SELECT count(*) AS kinds, max(not_before) AS not_before
                      FROM unnest(?::text[]) kind
                      LEFT JOIN (SELECT kind, tries, not_before FROM rendering_try
                                 WHERE school_id = ? AND text_hash = live.text_hash) tried USING (kind)
                      WHERE coalesce(tries < ?, true) AND kind <> ALL (ARRAY(
                        SELECT kind FROM rendering WHERE school_id = ? AND text_hash = live.text_hash))) missing,
             LATERAL (SELECT text_hash IN (SELECT text_hash FROM rendering_part) AS begun) progress
        WHERE kinds > 0 AND (begun OR coalesce(not_before <= ?, true))
        ORDER BY not_before NULLS FIRST, begun DESC, needed, written DESC, notice_key LIMIT ?
        """,
        row -> new Name(row.text("notice_key"), row.text("text_hash")),
        school,
        zone.getId(),
        LocalDate.ofInstant(now, zone),
        kinds.toArray(String[]::new),
        school,
        Rendering.MOST_TRIES,
        school,
        now,
        MOST_WANTED);
  }

  /** Empty if the text has been changed or withdrawn. */
  Optional<Original> original(Tx tx, Name name, Instant now) {
    return tx.find(
        """
        SELECT title, body FROM texts_to_render(?, ?, ?)
        WHERE notice_key = ? AND text_hash(title, body) = ? LIMIT 1
        """,
        Row.into(Original.class),
        school,
        zone.getId(),
        LocalDate.ofInstant(now, zone),
        name.noticeKey(),
        name.hash());
  }

  Optional<RenderProgress> progress(Tx tx, Name name, Instant now) {
    return original(tx, name, now).map(text -> progress(tx, text));
  }

  private RenderProgress progress(Tx tx, Original text) {
    String ofText = " WHERE school_id = ? AND text_hash = ?";
    Map<String, List<Rendering>> paidFor = new HashMap<>();
    tx.forEach(
        "SELECT part_hash, kind, title, body FROM rendering_part" + ofText,
        row ->
            paidFor
                .computeIfAbsent(row.text("part_hash"), part -> new ArrayList<>())
                .add(Rendering.read(row)),
        school,
        text.hash());
    List<String> done =
        tx.list(
            "SELECT kind FROM rendering%s UNION SELECT kind FROM rendering_try%s AND tries >= ?"
                .formatted(ofText, ofText),
            row -> row.text("kind"),
            school,
            text.hash(),
            school,
            text.hash(),
            Rendering.MOST_TRIES);
    return new RenderProgress(
        text, kinds.stream().filter(kind -> !done.contains(kind)).toList(), paidFor);
  }
}
