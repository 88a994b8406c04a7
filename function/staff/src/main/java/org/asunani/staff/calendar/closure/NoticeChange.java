package org.asunani.staff.calendar.closure;

import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.asunani.db.Tx;
import org.asunani.notice.CorrectionCue;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.calendar.dayoff.DaysOff;

/**
 * What one write does to one notice.
 *
 * @param before as it is after, if it is new
 * @param stood whether it was stored and not withdrawn
 * @param retired whether it has ended with its class or its year, which ends no closure
 */
public record NoticeChange(
    Notice before, Notice after, boolean stood, boolean stands, boolean retired) {
  /** Those that would stand after these changes, each with only the start of its text. */
  public static Collection<Notice> openings(Tx tx, SchoolId school, List<NoticeChange> changes) {
    Map<String, Notice> standing = new TreeMap<>();
    tx.forEach(
        """
        SELECT key, title, left(body, ?) AS body, class_name, year_group, school_year, first_day, last_day,
               shown_from, shown_until, pinned, corrects, overtaken
        FROM notice WHERE school_id = ? AND withdrawn_at IS NULL
        """,
        row -> standing.put(row.text("key"), Notice.read(row)),
        CorrectionCue.OPENING_CHARS,
        school);
    changes.forEach(
        it -> standing.compute(it.after.key(), (key, old) -> it.stands ? it.after : null));
    return standing.values();
  }

  boolean movesDays() {
    return !Objects.equals(before.firstDay(), after.firstDay())
        || !Objects.equals(before.lastDay(), after.lastDay());
  }

  boolean arrivesWithin(DaysOff days) {
    LocalDate first = after.firstDay();
    LocalDate last = after.lastDay();
    return stands
        && (!stood || movesDays())
        && first != null
        && last != null
        && !first.isAfter(days.lastDay())
        && !last.isBefore(days.firstDay());
  }

  boolean rewords() {
    return !before.title().equals(after.title()) || !before.body().equals(after.body());
  }

  /** Whether it tells students something new about the notice that it corrects. */
  boolean correctsAnew() {
    return stands
        && after.corrects() != null
        && !after.overtaken()
        && (!stood || !after.corrects().equals(before.corrects()) || rewords() || movesDays());
  }
}
