package org.asunani.staff.calendar.timetable.file;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolClass;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.files.table.Csv;

/** Every class's usual week and one-day changes, as a CSV list that imports again. */
public final class TimetableExport {
  private TimetableExport() {}

  public static String write(Timetables timetables) {
    Csv csv = Csv.forExcel();
    csv.row(
        "class", "weekday", "date", "period", "lesson", "bring", "no_school", "despite_closure");
    for (SchoolClass each : timetables.classes()) {
      String name = each.name();
      Map<DayOfWeek, Day> week = timetables.week(name);
      for (var day : week.entrySet()) {
        String weekday = day.getKey().getDisplayName(TextStyle.SHORT, Locale.ENGLISH);
        rows(csv, List.of(name, weekday, ""), day.getValue(), 0, "");
      }
      for (var change : timetables.changes(name).entrySet()) {
        LocalDate date = change.getKey();
        Day day = change.getValue();
        Day usual = week.getOrDefault(date.getDayOfWeek(), Day.BLANK);
        boolean nothing = !day.noSchool() && day.bring().isEmpty() && !usual.bring().isEmpty();
        Day written = nothing ? new Day(day.lessons(), TimetableFile.NOTHING, false) : day;
        int periods = (int) usual.lessons().lines().count();
        String despite = timetables.closedDay(name, date).namesWaivedBy(day);
        rows(csv, List.of(name, "", date.toString()), written, periods, despite);
      }
    }
    return csv.toString();
  }

  /** A date's rows change only the periods that they name, so a short day names the rest too. */
  private static void rows(Csv csv, List<String> when, Day day, int minPeriods, String despite) {
    List<String> lessons = day.lessons().lines().toList();
    int periods = Math.max(lessons.size(), minPeriods);
    if (day.noSchool() || periods == 0) {
      csv.row(when.stream(), "", "", day.bring(), day.noSchool() ? "yes" : "", despite);
      return;
    }
    for (int i = 0; i < periods; i++) {
      String lesson = i < lessons.size() ? lessons.get(i) : "";
      csv.row(when.stream(), i + 1, lesson, i == 0 ? day.bring() : "", "", i == 0 ? despite : "");
    }
  }
}
