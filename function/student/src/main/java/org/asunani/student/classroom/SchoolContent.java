package org.asunani.student.classroom;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.asunani.day.Holidays;
import org.asunani.db.Columns;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.privacy.Masker;
import org.asunani.school.SchoolId;
import org.asunani.student.search.ClassNotices;
import org.asunani.student.search.SchoolNotices;
import org.jspecify.annotations.Nullable;

/** All that a school tells its students, for every class. */
record SchoolContent(
    ContentVersion version,
    SchoolNotices notices,
    Map<Timetable.Owner, Timetable> timetables,
    List<String> names,
    Masker masker) {

  private static final String LIVE_NOTICES = " FROM notice WHERE school_id = ? AND " + Notice.LIVE;
  private static final int BYTES_PER_SMALL_ROW = 500;

  /**
   * Loads what has changed since {@code before}. The result parses it, and needs no connection. It
   * is empty if the changed notices have more than {@code maxBytes}.
   *
   * <p>Read the version first: text that changes meanwhile is then read again, and never cached as
   * current.
   */
  static Optional<Supplier<SchoolContent>> read(
      Tx tx, ContentVersion version, @Nullable SchoolContent before, long maxBytes) {
    SchoolId school = version.school();
    // The days that a notice names depend on the zone.
    SchoolNotices known =
        before != null && before.version.zone().equals(version.zone())
            ? before.notices
            : SchoolNotices.none(version.zone());
    // A row's xmin changes whenever the row is written. Comparing the whole list needs no log of
    // changes, and cannot miss a row that was deleted.
    var rowVersions = new HashMap<String, Long>();
    var sizes = new HashMap<String, Integer>();
    tx.forEach(
        "SELECT key, xmin::text AS version, octet_length(title) + octet_length(body) AS bytes"
            + LIVE_NOTICES,
        row -> {
          String key = row.text("key");
          rowVersions.put(key, row.number("version"));
          sizes.put(key, row.integer("bytes"));
        },
        school,
        version.day());
    List<String> keys = known.changedAmong(rowVersions);
    if (keys.stream().mapToLong(key -> requireNonNull(sizes.get(key))).sum() > maxBytes) {
      return Optional.empty();
    }
    String query = "SELECT *, greatest(updated_at, shown_from) AS updated" + LIVE_NOTICES;
    var changed = new HashMap<Notice, Instant>();
    tx.forEach(
        query + " AND " + Columns.among("key"),
        row -> changed.put(Notice.read(row), row.instant("updated")),
        school,
        version.day(),
        keys.toArray(String[]::new));
    List<String> names =
        tx.list(
            "SELECT name FROM masked_name WHERE school_id = ? ORDER BY name",
            row -> row.text("name"),
            school);
    var timetables = Timetable.read(tx, school, null, ClassNotices.firstKnownDay(version.day()));
    return Optional.of(
        () -> {
          SchoolNotices notices = known.with(rowVersions, changed);
          Holidays.prepare(version.country(), version.day().getYear());
          return new SchoolContent(
              version, notices, timetables, names, masker(version.country(), names, before));
        });
  }

  private static Masker masker(String country, List<String> names, @Nullable SchoolContent before) {
    return before != null && before.names.equals(names) && before.version.country().equals(country)
        ? before.masker
        : new Masker(country, names);
  }

  /** An estimate of the memory that it holds. */
  long bytes() {
    long days =
        timetables.values().stream().mapToLong(t -> t.week().size() + t.changes().size()).sum();
    return notices.bytes() + (names.size() + days) * BYTES_PER_SMALL_ROW;
  }

  Masking masking() {
    return new Masking(masker, version.number() + version.country());
  }
}
