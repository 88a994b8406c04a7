package org.asunani.staff.calendar.timetable.file;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolClass;
import org.asunani.staff.calendar.timetable.HomeTime;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.files.table.Csv;

/** Every class's usual week and one-day changes, as a CSV list that imports again. */
public final class TimetableExport {
  private TimetableExport() {}

  public static String write(Timetables timetables) {
    Csv csv = Csv.forExcel();
    csv.row(
        "class",
        "weekday",
        "date",
        "period",
        "lesson",
        "bring",
        "no_school",
        "despite_closure",
        "due",
        "ends",
        "day_notes");
    for (SchoolClass each : timetables.classes()) {
      String name = each.name();
      Map<DayOfWeek, Day> week = timetables.week(name);
      for (var day : week.entrySet()) {
        String weekday = day.getKey().getDisplayName(TextStyle.SHORT, Locale.ENGLISH);
        rows(csv, List.of(name, weekday, ""), day.getValue(), Day.BLANK, "");
      }
      for (var change : timetables.changes(name).entrySet()) {
        LocalDate date = change.getKey();
        Day day = change.getValue();
        Day usual = week.getOrDefault(date.getDayOfWeek(), Day.BLANK);
        String despite = timetables.closedDay(name, date).namesWaivedBy(day);
        rows(
            csv,
            List.of(name, "", date.toString()),
            day,
            day.noSchool() ? Day.BLANK : usual,
            despite);
      }
    }
    return csv.toString();
  }

  /** A date's rows change only the periods that they name, so a short day names the rest too. */
  private static void rows(Csv csv, List<String> when, Day day, Day usual, String despite) {
    List<String> lessons = day.lessons().lines().toList();
    long periods = Math.max(lessons.size(), usual.lessons().lines().count());
    csv.row(
        when.stream(),
        periods == 0 ? "" : 1,
        lessons.isEmpty() ? "" : lessons.get(0),
        cell(day, usual, Day::bring),
        day.noSchool() ? "yes" : "",
        despite,
        cell(day, usual, Day::due),
        cell(day, usual, it -> it.ends() == null ? "" : HomeTime.written(it.ends())),
        cell(day, usual, Day::notes));
    for (int i = 1; i < periods; i++) {
      csv.row(
          when.stream(), i + 1, i < lessons.size() ? lessons.get(i) : "", "", "", "", "", "", "");
    }
  }

  /** An empty cell would keep what the usual day has. */
  private static String cell(Day day, Day usual, Function<Day, String> field) {
    String text = field.apply(day);
    return text.isEmpty() && !field.apply(usual).isEmpty() ? DayDraft.NOTHING : text;
  }
}
