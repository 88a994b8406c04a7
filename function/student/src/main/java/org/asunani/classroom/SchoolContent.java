package org.asunani.classroom;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.privacy.Masker;
import org.asunani.school.SchoolId;
import org.asunani.search.SchoolNotices;

/** All that a school tells its students, for every class, ready to be searched. */
record SchoolContent(
    SchoolNotices notices, Map<String, Timetable> timetables, Masker masker, long bytes) {
  private static final int LARGE_CHARS = 250_000;
  private static final int BYTES_PER_SMALL_ROW = 500;

  /** All that the content depends on, and so the key under which it is kept. */
  record Edition(SchoolId school, String version, ZoneId zone, String country, LocalDate today) {}

  static SchoolContent load(Tx tx, Edition edition) {
    List<Notice> live =
        tx.list(
            """
            SELECT * FROM notice
            WHERE school_id = ? AND withdrawn_at IS NULL AND (shown_until IS NULL OR shown_until >= ?)
            """,
            Notice::read,
            edition.school(),
            edition.today());
    List<String> names =
        tx.list(
            "SELECT name FROM masked_name WHERE school_id = ?",
            row -> row.text("name"),
            edition.school());
    Map<String, Timetable> timetables = timetables(tx, edition);

    SchoolNotices notices = index(live, edition.zone());
    long smallRows =
        names.size()
            + timetables.values().stream()
                .mapToLong(t -> t.week().size() + t.changes().size())
                .sum();
    return new SchoolContent(
        notices,
        timetables,
        new Masker(edition.country(), names),
        notices.bytes() + smallRows * BYTES_PER_SMALL_ROW);
  }

  /** Indexing needs several times the text's memory, so large schools take turns. */
  private static SchoolNotices index(List<Notice> live, ZoneId zone) {
    if (live.stream().mapToLong(n -> n.title().length() + n.body().length()).sum() < LARGE_CHARS) {
      return SchoolNotices.index(live, zone);
    }
    synchronized (SchoolContent.class) {
      return SchoolNotices.index(live, zone);
    }
  }

  private static Map<String, Timetable> timetables(Tx tx, Edition edition) {
    Map<String, Timetable> byClass = new HashMap<>();
    tx.forEach(
        """
        SELECT class_name, weekday, NULL AS day, lessons, bring, false AS no_school
        FROM timetable_day WHERE school_id = ?
        UNION ALL
        SELECT class_name, NULL, day, lessons, bring, no_school
        FROM timetable_change WHERE school_id = ? AND day >= ?
        """,
        row -> {
          Timetable timetable =
              byClass.computeIfAbsent(
                  row.text("class_name"), name -> new Timetable(new HashMap<>(), new HashMap<>()));
          var plan =
              new Timetable.Day(row.text("lessons"), row.text("bring"), row.bool("no_school"));
          LocalDate day = row.dateOrNull("day");
          if (day == null) {
            timetable.week().put(DayOfWeek.of(row.integer("weekday")), plan);
          } else {
            timetable.changes().put(day, plan);
          }
        },
        edition.school(),
        edition.school(),
        // Students also ask about the days just gone.
        edition.today().minusWeeks(2));
    return byClass;
  }
}
