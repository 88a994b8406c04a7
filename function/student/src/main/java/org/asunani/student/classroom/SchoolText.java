package org.asunani.student.classroom;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.school.SchoolId;
import org.asunani.student.search.ClassNotices;
import org.asunani.student.search.Rendered;

/** All that a school tells its students, as read from the database and not yet indexed. */
public record SchoolText(
    Edition edition,
    List<Notice> notices,
    List<String> names,
    Map<Timetable.Owner, Timetable> timetables,
    Rendered rendered) {
  private static final String NOTICES = "FROM notice WHERE school_id = ? AND " + Notice.LIVE;

  /** The size of the notices' text and renderings in UTF-8, without loading any of it. */
  public static long bytes(Tx tx, SchoolId school, Instant now) {
    LocalDate today = edition(tx, school, now).day();
    return IndexedRenderings.bytes(tx, school)
        + tx.one(
            "SELECT coalesce(sum(octet_length(title) + octet_length(body)), 0) AS bytes " + NOTICES,
            row -> row.number("bytes"),
            school,
            today);
  }

  public static SchoolText read(Tx tx, SchoolId school, Instant now) {
    // The version first: text that changes meanwhile is then read again, and never kept as current.
    Edition edition = edition(tx, school, now);
    List<Notice> notices = tx.list("SELECT * " + NOTICES, Notice::read, school, edition.day());
    Map<Timetable.Owner, Timetable> timetables =
        Timetable.read(tx, school, ClassNotices.firstKnownDay(edition.day()));
    return new SchoolText(
        edition,
        notices,
        tx.list(
            "SELECT name FROM masked_name WHERE school_id = ?", row -> row.text("name"), school),
        timetables,
        IndexedRenderings.read(tx, edition, notices, timetables.values()));
  }

  private static Edition edition(Tx tx, SchoolId school, Instant now) {
    return tx.one(
        "SELECT content_version::text, zone, country FROM school WHERE school_id = ?",
        row -> Edition.read(row, school, now),
        school);
  }
}
