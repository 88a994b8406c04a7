package org.asunani.student.search;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.text.Folding;

/** A class's timetable, day by day, in the shape of notices so that it can be found and cited. */
record SchoolDays(Timetable timetable) {
  private static final String KEY_PREFIX = "timetable:";

  /**
   * Monday to Friday and any day with lessons, unless the timetable says that there is no school.
   */
  LocalDate after(LocalDate day) {
    LocalDate next = day.plusDays(1);
    while (!isSchoolDay(next)) {
      next = next.plusDays(1);
    }
    return next;
  }

  private boolean isSchoolDay(LocalDate day) {
    boolean weekday = day.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) <= 0;
    return timetable
        .on(day)
        .map(plan -> !plan.noSchool() && (weekday || !plan.lessons().isBlank()))
        .orElse(weekday);
  }

  Optional<Notice> find(String key) {
    if (!key.startsWith(KEY_PREFIX)) {
      return Optional.empty();
    }
    try {
      return on(LocalDate.parse(key.substring(KEY_PREFIX.length())));
    } catch (DateTimeParseException notADay) {
      return Optional.empty();
    }
  }

  List<Notice> on(List<LocalDate> days) {
    var notices = new ArrayList<Notice>();
    days.forEach(day -> on(day).ifPresent(notices::add));
    return notices;
  }

  /** The seven days from this one. */
  List<Notice> week(LocalDate from) {
    return timetable.week().isEmpty() && timetable.changes().isEmpty()
        ? List.of()
        : on(from.datesUntil(from.plusWeeks(1)).toList());
  }

  /** The next days that differ from the usual week. */
  List<Notice> changes(LocalDate from, int limit) {
    return on(
        timetable.changes().keySet().stream()
            .filter(day -> !day.isBefore(from))
            .sorted()
            .limit(limit)
            .toList());
  }

  Optional<Notice> on(LocalDate day) {
    return timetable
        .on(day)
        .filter(plan -> plan.noSchool() || !plan.lessons().isBlank() || !plan.bring().isBlank())
        .map(plan -> asNotice(day, plan));
  }

  private Notice asNotice(LocalDate day, Timetable.Day plan) {
    Labels labels = Labels.suiting(plan);
    var lines = new ArrayList<String>();
    if (plan.noSchool()) {
      lines.add(labels.noSchool());
    }
    int period = 0;
    for (String line : plan.lessons().stripTrailing().split("\n")) {
      period++;
      String lesson = line.strip();
      if (!lesson.isEmpty()) {
        boolean numbered = plan.noSchool() || Character.isDigit(lesson.charAt(0));
        lines.add(numbered ? lesson : period + ". " + lesson);
      }
    }
    if (!plan.bring().isBlank()) {
      lines.add(labels.bring() + plan.bring().strip());
    }
    String name = timetable.changes().containsKey(day) ? labels.changed() : labels.usual();
    String body = String.join("\n", lines);
    return new Notice(
        KEY_PREFIX + day, name + " " + day, body, null, null, day, day, null, null, false, null);
  }

  /** The few words of ours around the teacher's. With no words to go by, both languages. */
  private record Labels(String usual, String changed, String bring, String noSchool) {
    static final Labels JAPANESE = new Labels("時間割", "時間割（変更）", "持ち物：", "学校は休みです。");
    static final Labels ENGLISH =
        new Labels("Timetable", "Changed timetable", "Bring: ", "No school.");
    static final Labels BOTH = new Labels("", "休み / No school", "", "学校は休みです。 No school.");

    static Labels suiting(Timetable.Day plan) {
      String text = plan.lessons() + plan.bring();
      for (int i = 0; i < text.length(); i++) {
        if (Folding.isJapanese(text.charAt(i))) {
          return JAPANESE;
        }
      }
      return text.isBlank() ? BOTH : ENGLISH;
    }
  }
}
