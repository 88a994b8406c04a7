package org.asunani.student.classroom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.asunani.db.Columns;
import org.asunani.db.Tx;
import org.asunani.notice.Timetable;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.asunani.rendering.Renderings;
import org.asunani.school.SchoolId;
import org.asunani.student.search.StoredRenderings;
import org.asunani.student.search.TextIndex;

/** Reads the renderings that a school's text index lacks. */
final class IndexedRenderings {
  private static final String STORED =
      """
      SELECT text_hash, string_agg(kind || xmin, ' ' ORDER BY kind) AS version,
             coalesce(sum(bytes) FILTER (WHERE kind = 'words'), 0) AS words,
             coalesce(sum(bytes) FILTER (WHERE kind <> 'words'), 0) AS translations
      FROM rendering, LATERAL (SELECT octet_length(title) + octet_length(body)) size (bytes)
      WHERE school_id = ? AND %s GROUP BY text_hash
      """
          .formatted(Renderings.USABLE);

  private static final String WANTED =
      """
      SELECT text_hash, kind, title, body FROM rendering
      WHERE school_id = ? AND %1$s AND (kind = 'words' OR %1$s) AND %2$s
      """
          .formatted(Columns.among("text_hash"), Renderings.USABLE);

  private IndexedRenderings() {}

  /** Loads no rendering's words. */
  static TextIndex.Update plan(Tx tx, SchoolContent content, TextIndex before) {
    var stored = new HashMap<Long, StoredRenderings>();
    tx.forEach(
        STORED,
        row ->
            stored.put(
                StoredRenderings.textId(row.text("text_hash")),
                new StoredRenderings(
                    Hashing.farmHashFingerprint64().hashString(row.text("version"), UTF_8).asLong(),
                    row.integer("words"),
                    row.integer("translations"))),
        content.version().school());
    Set<Original> days = stored.isEmpty() ? Set.of() : days(tx, content);
    return before.updateTo(content.notices(), days, stored, content.version().day());
  }

  static Map<Original, List<Rendering>> read(
      Tx tx, SchoolId school, Map<Original, StoredRenderings> wanted) {
    if (wanted.isEmpty()) {
      return Map.of();
    }
    ImmutableMap<String, Original> byHash = Maps.uniqueIndex(wanted.keySet(), Original::hash);
    var read = new HashMap<Original, List<Rendering>>();
    tx.forEach(
        WANTED,
        row ->
            read.computeIfAbsent(
                    requireNonNull(byHash.get(row.text("text_hash"))), text -> new ArrayList<>())
                .add(Rendering.read(row)),
        school,
        byHash.keySet().toArray(String[]::new),
        byHash.keySet().stream()
            .filter(hash -> requireNonNull(wanted.get(byHash.get(hash))).hasTranslations())
            .toArray(String[]::new));
    return read;
  }

  private static Set<Original> days(Tx tx, SchoolContent content) {
    var days = new LinkedHashSet<Original>();
    for (Timetable timetable : content.timetables().values()) {
      timetable.week().values().forEach(day -> days.addAll(Original.allOf(day)));
      // Days gone by would take the memory that the notices' renderings need.
      Maps.filterKeys(timetable.changes(), date -> !date.isBefore(content.version().day()))
          .values()
          .forEach(day -> days.addAll(Original.allOf(day)));
    }
    tx.forEach(
        "SELECT reason FROM closure WHERE (school_id = ? OR school_id IS NULL) AND last_day >= ?",
        row -> days.add(new Original(row.text("reason"), "")),
        content.version().school(),
        content.version().day());
    return days;
  }
}
