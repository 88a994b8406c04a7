package org.asunani.staff.teaching.timetable;

import static org.asunani.staff.console.SchoolForms.BEGAN_FROM;
import static org.asunani.staff.console.SchoolForms.href;
import static org.asunani.staff.console.SchoolForms.optionalText;
import static org.asunani.staff.console.SchoolForms.requiredDay;
import static org.asunani.staff.shared.write.Role.TEACHER;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.asunani.notice.Timetable;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.admin.Classes;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/** A class's week, and the form that changes one day. The class travels in the query. */
public final class TimetablePages {
  private TimetablePages() {}

  public static List<Route> routes() {
    String base = "/schools/{school}/timetable";
    return List.of(
        Route.get(base, TEACHER, TimetablePages::week).inMenu("timetable.timetable"),
        Route.post(base, TEACHER, TimetablePages::saveWeek, TimetablePages::week),
        Route.get(base + "/day", TEACHER, TimetablePages::day),
        Route.post(base + "/day", TEACHER, TimetablePages::saveDay, TimetablePages::day),
        Route.post(base + "/restore", TEACHER, TimetablePages::restore, TimetablePages::week));
  }

  private static PageResponse week(Visit v) {
    SchoolId school = v.school().id();
    List<SchoolClass> classes = v.read(tx -> Classes.of(tx, school));
    if (classes.isEmpty()) {
      return v.page("timetable/none.jte", Map.of());
    }
    String name = v.query().has("class") ? className(v) : classes.get(0).name();
    Timetable timetable =
        v.read(
            tx ->
                new Timetable(
                    Timetables.week(tx, school, name),
                    Timetables.changes(tx, school, name, v.school().today(v.now()))));
    return v.page(
        "timetable/week.jte", Map.of("classes", classes, "name", name, "timetable", timetable));
  }

  private static PageResponse saveWeek(Visit v) {
    Map<DayOfWeek, Day> week = new EnumMap<>(DayOfWeek.class);
    for (DayOfWeek weekday : DayOfWeek.values()) {
      week.put(weekday, typedDay(v.form(), "_" + weekday.getValue()));
    }
    String began = v.form().text(BEGAN_FROM);
    return saved(v, v.write(Timetables.setWeek(v.school().id(), className(v), week, began)));
  }

  private static PageResponse day(Visit v) {
    String name = className(v);
    LocalDate date = requiredDay(v.query(), "day");
    Day plan = v.read(tx -> Timetables.plan(tx, v.school().id(), name, date));
    return v.page("timetable/day.jte", Map.of("name", name, "date", date, "plan", plan));
  }

  private static PageResponse saveDay(Visit v) {
    LocalDate date = requiredDay(v.query(), "day");
    Day day = typedDay(v.form(), "");
    String began = v.form().text(BEGAN_FROM);
    return saved(v, v.write(Timetables.changeDay(v.school().id(), className(v), date, day, began)));
  }

  private static PageResponse restore(Visit v) {
    LocalDate date = requiredDay(v.form(), "day");
    return saved(v, v.write(Timetables.restoreDay(v.school().id(), className(v), date)));
  }

  private static Day typedDay(Form form, String suffix) {
    return new Day(
        optionalText(form, "lessons" + suffix, "timetable.lessons", Timetables.MAX_CHARS),
        optionalText(form, "bring" + suffix, "timetable.bring", Timetables.MAX_CHARS),
        form.checked("no_school" + suffix));
  }

  private static String className(Visit v) {
    return v.read(tx -> Classes.require(tx, v.school().id(), v.query().text("class"))).name();
  }

  private static PageResponse saved(Visit v, String className) {
    return v.done(href(v, "timetable", "class", className), "console.saved");
  }
}
