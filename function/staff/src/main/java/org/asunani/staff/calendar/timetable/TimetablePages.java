package org.asunani.staff.calendar.timetable;

import static org.asunani.staff.base.write.Role.TEACHER;

import java.time.DayOfWeek;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.Classes;

/** A class's usual week, and the form that copies it. The class travels in the query. */
public final class TimetablePages {
  private TimetablePages() {}

  public static List<Route> routes() {
    String base = "/schools/{school}/timetable";
    return List.of(
        Route.get(base, TEACHER, TimetablePages::week)
            .inMenu("timetable.timetable", Route.Heading.CALENDAR),
        Route.post(base, TEACHER, TimetablePages::saveWeek, TimetablePages::week),
        Route.get(base + "/copy", TEACHER, TimetablePages::copyForm),
        Route.post(base + "/copy", TEACHER, TimetablePages::copy, TimetablePages::copyForm));
  }

  public static Timetables timetables(Visit v) {
    return v.read(tx -> new Timetables(tx, v.school().id(), v.now()));
  }

  private static PageResponse week(Visit v) {
    List<SchoolClass> classes = v.read(tx -> Classes.of(tx, v.school().id()));
    if (classes.isEmpty()) {
      return v.page("timetable/none.jte", Map.of());
    }
    String name =
        v.query().has("class") ? className(v) : v.ownClass(classes).orElse(classes.get(0)).name();
    var timetables = v.read(tx -> new Timetables(tx, v.school().id(), name, v.now()));
    return v.page(
        "timetable/week.jte",
        Map.of("name", name, "timetables", timetables, "days", timetables.usualDays(name)));
  }

  private static PageResponse saveWeek(Visit v) {
    SchoolId school = v.school().id();
    Map<DayOfWeek, Day> week = new EnumMap<>(DayOfWeek.class);
    for (DayOfWeek weekday : DayOfWeek.values()) {
      week.put(weekday, new GridForm(v.form()).read(weekday));
    }
    String name = className(v);
    v.writeIfStill(
        Timetables.setWeek(school, name, week),
        change ->
            GridForm.stored(
                new Timetables(change.tx(), school, name, change.now()).usualDays(name)));
    return v.done(v.schoolHref("timetable", "class", name), "console.saved");
  }

  private static PageResponse copyForm(Visit v) {
    return v.page(
        "timetable/copy.jte", Map.of("name", className(v), "weeks", timetables(v).weeks()));
  }

  private static PageResponse copy(Visit v) {
    SchoolId school = v.school().id();
    String name = className(v);
    List<String> to = v.form().texts("to");
    v.writeIfStill(Timetables.copyWeek(school, name, to), change -> Timetables.of(change).weeks());
    return v.done(
        v.schoolHref("timetable", "class", name), "timetable.copied_to", String.join(", ", to));
  }

  private static String className(Visit v) {
    return v.read(tx -> Classes.require(tx, v.school().id(), v.query().text("class"))).name();
  }
}
