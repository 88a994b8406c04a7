package org.asunani.student.classroom;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.school.SchoolId;
import org.asunani.student.search.ClassNotices;
import org.asunani.student.search.SchoolNotices;

/**
 * What an instance reads to bring its copy of a school up to date, not yet parsed.
 *
 * @param versions of all the live notices, by key
 * @param changed those that the copy lacks
 */
record SchoolText(
    Edition edition,
    SchoolNotices before,
    Map<String, Long> versions,
    List<Notice> changed,
    List<String> names,
    Map<Timetable.Owner, Timetable> timetables) {
  private static final String NOTICES = " FROM notice WHERE school_id = ? AND " + Notice.LIVE;

  /**
   * Whether a column is among an array of texts. IS TRUE keeps it a hashed filter: as a join, just
   * after a large import, the planner compares every row with every text.
   */
  static String among(String column) {
    return "(" + column + " IN (SELECT unnest(?::text[]))) IS TRUE";
  }

  /**
   * Empty if the changed notices have more bytes than that. Read the edition first: text that
   * changes meanwhile is then read again, and never kept as current.
   */
  static Optional<SchoolText> read(Tx tx, Edition edition, SchoolNotices before, long maxBytes) {
    SchoolId school = edition.school();
    // A row's xmin changes whenever the row is written. Comparing the whole list needs no log of
    // changes, and cannot miss a row that was deleted.
    var versions = new HashMap<String, Long>();
    var sizes = new HashMap<String, Integer>();
    tx.forEach(
        "SELECT key, xmin::text AS version, octet_length(title) + octet_length(body) AS bytes"
            + NOTICES,
        row -> {
          String key = row.text("key");
          versions.put(key, row.number("version"));
          sizes.put(key, row.integer("bytes"));
        },
        school,
        edition.day());
    List<String> keys = before.changedAmong(versions);
    if (keys.stream().mapToLong(key -> requireNonNull(sizes.get(key))).sum() > maxBytes) {
      return Optional.empty();
    }
    return Optional.of(
        new SchoolText(
            edition,
            before,
            versions,
            tx.list(
                "SELECT *" + NOTICES + " AND " + among("key"),
                Notice::read,
                school,
                edition.day(),
                keys.toArray(String[]::new)),
            tx.list(
                "SELECT name FROM masked_name WHERE school_id = ? ORDER BY name",
                row -> row.text("name"),
                school),
            Timetable.read(tx, school, ClassNotices.firstKnownDay(edition.day()))));
  }
}
