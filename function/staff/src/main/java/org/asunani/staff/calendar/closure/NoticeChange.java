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
 * @param wasActive whether it was stored and not withdrawn
 * @param retired whether it has ended with its class or its year, which ends no closure
 */
public record NoticeChange(
    Notice before, Notice after, boolean wasActive, boolean isActive, boolean retired) {
  /** The notices that would be active after these changes, each with only the start of its text. */
  public static Collection<Notice> openings(Tx tx, SchoolId school, List<NoticeChange> changes) {
    Map<String, Notice> active = new TreeMap<>();
    tx.forEach(
        """
        SELECT key, title, left(body, ?) AS body, class_name, year_group, school_year, first_day, last_day,
               due, shown_from, shown_until, pinned, corrects, overtaken, attachments
        FROM notice WHERE school_id = ? AND withdrawn_at IS NULL
        """,
        row -> active.put(row.text("key"), Notice.read(row)),
        CorrectionCue.OPENING_CHARS,
        school);
    changes.forEach(
        it -> active.compute(it.after.key(), (key, old) -> it.isActive ? it.after : null));
    return active.values();
  }

  boolean movesDays() {
    return !Objects.equals(before.firstDay(), after.firstDay())
        || !Objects.equals(before.lastDay(), after.lastDay());
  }

  boolean arrivesWithin(DaysOff days) {
    LocalDate first = after.firstDay();
    LocalDate last = after.lastDay();
    return isActive
        && (!wasActive || movesDays())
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
    return isActive
        && after.corrects() != null
        && !after.overtaken()
        && (!wasActive || !after.corrects().equals(before.corrects()) || rewords() || movesDays());
  }
}
