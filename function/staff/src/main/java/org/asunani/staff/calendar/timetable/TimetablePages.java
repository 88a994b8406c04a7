package org.asunani.staff.calendar.timetable;

import static org.asunani.staff.base.write.Role.TEACHER;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.Classes;

/**
 * A class's week, and the forms that copy it and change one day. The class travels in the query.
 */
public final class TimetablePages {
  private TimetablePages() {}

  public static List<Route> routes() {
    String base = "/schools/{school}/timetable";
    return List.of(
        Route.get(base, TEACHER, TimetablePages::week)
            .inMenu("timetable.timetable", Route.Heading.CALENDAR),
        Route.post(base, TEACHER, TimetablePages::saveWeek, TimetablePages::week),
        Route.post(base + "/leave", TEACHER, TimetablePages::leave, TimetablePages::week),
        Route.get(base + "/copy", TEACHER, TimetablePages::copyForm),
        Route.post(base + "/copy", TEACHER, TimetablePages::copy, TimetablePages::copyForm),
        Route.get(base + "/day", TEACHER, TimetablePages::day),
        Route.post(base + "/day", TEACHER, TimetablePages::saveDay, TimetablePages::day),
        Route.post(base + "/restore", TEACHER, TimetablePages::restore, TimetablePages::week));
  }

  public static Timetables timetables(Visit v) {
    return v.read(tx -> new Timetables(tx, v.school().id(), v.now()));
  }

  private static PageResponse week(Visit v) {
    Timetables timetables = timetables(v);
    List<SchoolClass> classes = timetables.classes();
    if (classes.isEmpty()) {
      return v.page("timetable/none.jte", Map.of());
    }
    String name = v.query().has("class") ? className(v) : classes.get(0).name();
    return v.page("timetable/week.jte", Map.of("name", name, "timetables", timetables));
  }

  private static PageResponse saveWeek(Visit v) {
    Map<DayOfWeek, Day> week = new EnumMap<>(DayOfWeek.class);
    for (DayOfWeek weekday : DayOfWeek.values()) {
      week.put(weekday, typedDay(v.form(), "_" + weekday.getValue()));
    }
    String name = className(v);
    v.writeIfStill(
        Timetables.setWeek(v.school().id(), name, week),
        change -> Timetables.of(change).week(name));
    return saved(v, name);
  }

  /** The buttons that lead away from the week send it along, so that typing is never lost. */
  private static PageResponse leave(Visit v) {
    Form form = v.form();
    String began = v.shown();
    if (!fields(Map.of()).keySet().stream()
        .allMatch(field -> Fingerprint.isUntouched(began, field, form.text(field)))) {
      throw Refusal.of(Refusal.Code.CONFLICT, "timetable.week_unsaved");
    }
    return PageResponse.redirect(
        v.query().text("to").equals("copy")
            ? v.schoolHref("timetable/copy", "class", className(v))
            : v.schoolHref("timetable/day", "class", className(v), "day", form.requiredDay("day")));
  }

  /** The fields of the week's form, as it shows them. */
  public static Map<String, String> fields(Map<DayOfWeek, Day> week) {
    Map<String, String> fields = new HashMap<>();
    for (DayOfWeek weekday : DayOfWeek.values()) {
      Day day = week.getOrDefault(weekday, Day.BLANK);
      fields.put("lessons_" + weekday.getValue(), day.lessons());
      fields.put("bring_" + weekday.getValue(), day.bring());
    }
    return fields;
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

  private static PageResponse day(Visit v) {
    String name = className(v);
    LocalDate date = v.query().requiredDay("day");
    return v.page(
        "timetable/day.jte", Map.of("name", name, "date", date, "timetables", timetables(v)));
  }

  private static PageResponse saveDay(Visit v) {
    LocalDate date = v.query().requiredDay("day");
    List<UUID> despite = v.form().ids("despite", ' ');
    Day day = typedDay(v.form(), "").withDespite(despite);
    String name = className(v);
    DayChange saved =
        v.writeIfStill(
            Timetables.changeDay(v.school().id(), name, date, day),
            change -> Timetables.of(change).planToChange(name, date));
    return saved.isOverridden()
        ? v.done(
            v.schoolHref("timetable", "class", name),
            "timetable.saved_but_closed",
            v.words().day(date))
        : saved(v, name);
  }

  private static PageResponse restore(Visit v) {
    LocalDate date = v.form().requiredDay("day");
    SchoolId school = v.school().id();
    String name = className(v);
    return saved(
        v,
        v.writeIfStill(
            Timetables.restoreDay(school, name, date),
            change -> Timetables.of(change).plan(name, date)));
  }

  private static Day typedDay(Form form, String suffix) {
    return new Day(
        typedLessons(form, "lessons" + suffix),
        form.optionalText("bring" + suffix, "timetable.bring", Timetables.MAX_CHARS),
        form.checked("no_school" + suffix));
  }

  /** A line is a period, so an empty one is kept unless it comes last. */
  private static String typedLessons(Form form, String field) {
    String lessons =
        form.text(field)
            .lines()
            .map(FileText::tidy)
            .collect(Collectors.joining("\n"))
            .stripTrailing();
    if (Timetables.isTooLong(lessons)) {
      throw Refusal.invalid(
          field, "write.too_long", Message.of("timetable.lessons"), Timetables.MAX_CHARS);
    }
    return lessons;
  }

  private static String className(Visit v) {
    return v.read(tx -> Classes.require(tx, v.school().id(), v.query().text("class"))).name();
  }

  private static PageResponse saved(Visit v, String className) {
    return v.done(v.schoolHref("timetable", "class", className), "console.saved");
  }
}
