package org.asunani.staff.notice.translation;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import java.time.Instant;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.rendering.Original;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.school.Classes;

/** A school's texts that get translated. Each is given once, with the days on which it is used. */
record Originals(Tx tx, School school, Words words, Instant now) {
  Map<Original, List<String>> ofNotice(String key) {
    return tx.find(
            "SELECT * FROM notice WHERE school_id = ? AND key = ?", Notice::read, school.id(), key)
        .map(notice -> Map.of(Original.of(notice), List.<String>of()))
        .orElseThrow(() -> Refusal.of(Refusal.Code.NOT_FOUND, "notice.unknown"));
  }

  Map<Original, List<String>> ofClosures() {
    ListMultimap<Original, String> days = LinkedListMultimap.create();
    tx.forEach(
        """
        SELECT reason, first_day FROM closure WHERE (school_id = ? OR school_id IS NULL) AND last_day >= ?
        AND NOT lapsed GROUP BY reason, first_day ORDER BY first_day, reason
        """,
        row -> days.put(new Original(row.text("reason"), ""), words.day(row.date("first_day"))),
        school.id(),
        school.today(now));
    return Multimaps.asMap(days);
  }

  Map<Original, List<String>> ofTimetable(String className) {
    String name = Classes.require(tx, school.id(), className).name();
    var timetables = new Timetables(tx, school.id(), name, now);
    Locale locale = words.language().locale();
    ListMultimap<Original, String> days = LinkedListMultimap.create();
    timetables
        .changes(name)
        .tailMap(school.today(now))
        .forEach((date, day) -> add(days, day, words.day(date)));
    timetables
        .week(name)
        .forEach((weekday, day) -> add(days, day, weekday.getDisplayName(TextStyle.FULL, locale)));
    return Multimaps.asMap(days);
  }

  private static void add(ListMultimap<Original, String> days, Timetable.Day day, String when) {
    Original.allOf(day).forEach(text -> days.put(text, when));
  }
}
