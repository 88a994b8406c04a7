package org.asunani.staff.calendar.week;

import static org.asunani.staff.base.write.Role.TEACHER;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolClass;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.calendar.timetable.DayChange;
import org.asunani.staff.calendar.timetable.DaySave;
import org.asunani.staff.calendar.timetable.GridForm;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.notice.PlanNotice;
import org.asunani.staff.question.OpenQuestions;
import org.asunani.staff.question.QuestionGroup;
import org.asunani.staff.school.Classes;

/**
 * A teacher's first page: one class's week. The class and a day of the week travel in the query.
 */
public final class WeekPages {
  private WeekPages() {}

  public static List<Route> routes() {
    String base = "/schools/{school}/week";
    return List.of(
        Route.get(base, TEACHER, WeekPages::week).inMenu("week.week"),
        Route.get(base + "/own", TEACHER, WeekPages::chooseClass),
        Route.post(base, TEACHER, WeekPages::save, WeekPages::week),
        Route.post(base + "/undo", TEACHER, WeekPages::undo, WeekPages::week),
        Route.upload(base + "/plan", TEACHER, PlanPages::preview, WeekPages::week),
        Route.post(base + "/publish", TEACHER, PlanPages::publish, PlanPages::refused));
  }

  private static PageResponse week(Visit v) {
    List<SchoolClass> classes = v.read(tx -> Classes.of(tx, v.school().id()));
    String name =
        v.query().text("class").isEmpty()
            ? v.ownClass(classes).map(SchoolClass::name).orElse("")
            : v.forClass();
    if (name.isEmpty()) {
      return v.page("week/choose.jte", Map.of("classes", classes));
    }
    ClassWeeks weeks = v.read(tx -> ClassWeeks.read(tx, v.school().id(), name, v.now()));
    List<LocalDate> dates = dates(v, weeks);
    LocalDate from = v.query().optionalDay("from");
    List<DayChange> days =
        weeks.columns(dates, from == null ? Map.of() : weeks.copied(from, dates));
    var notices = v.read(tx -> Notices.ofWeek(tx, v.school(), weeks.schoolClass(), dates, v.now()));
    var asked = v.read(tx -> OpenQuestions.of(tx, v.school(), name, v.now()));
    var questions = QuestionGroup.askedIn(name, asked);
    return v.page(
        "week/week.jte",
        Map.of("weeks", weeks, "days", days, "notices", notices, "questions", questions));
  }

  private static PageResponse chooseClass(Visit v) {
    return v.rememberingClass(
        v.forClass(), PageResponse.redirect(v.classHref("week", "week", v.query().text("week"))));
  }

  private static PageResponse save(Visit v) {
    ClassWeeks weeks = weeks(v);
    List<LocalDate> dates = dates(v, weeks);
    Map<LocalDate, Day> typed = typed(v, dates);
    LocalDate usual = v.form().optionalDay("usual");
    if (usual != null) {
      typed.replace(usual, weeks.timetables().usual(weeks.name(), usual));
    }
    PlanPages.requireReviewed(v, weeks.columns(dates, typed), "");
    return saved(v, dates, writes(v).save(typed, DaySave.Plan.NONE), "console.saved");
  }

  static Map<LocalDate, Day> typed(Visit v, List<LocalDate> dates) {
    var grid = new GridForm(v.form());
    Map<LocalDate, Day> typed = new TreeMap<>();
    dates.stream().filter(grid::has).forEach(date -> typed.put(date, grid.read(date)));
    return typed;
  }

  /** Makes the write, unless a colleague has saved any of these dates since the grid was shown. */
  static PageResponse saved(
      Visit v, List<LocalDate> dates, Write<List<DayChange>> write, String outcome) {
    List<DayChange> saved =
        v.writeIfStill(
            write, change -> GridForm.stored(writes(v).weeks(change).columns(dates, Map.of())));
    List<String> closed =
        saved.stream().filter(DayChange::isOverridden).map(day -> day.whenIn(v.words())).toList();
    String week = v.classHref("week", "week", dates.get(0));
    return v.done(
        week, closed.isEmpty() ? outcome : "week.saved_but_closed", String.join(", ", closed));
  }

  private static PageResponse undo(Visit v) {
    Write<DaySave> days = writes(v).undo(v.form().text("save"));
    v.write(
        days.around(
            change -> {
              DaySave save = days.work().apply(change);
              PlanNotice.exchange(change, save.plan().published(), save.plan().withdrawn());
              return save;
            }));
    return v.done(v.classHref("week", "week", v.query().text("week")), "week.undone");
  }

  static List<LocalDate> dates(Visit v, ClassWeeks weeks) {
    LocalDate day = v.query().optionalDay("week");
    return day == null ? weeks.current() : ClassWeeks.weekOf(day);
  }

  static ClassWeeks weeks(Visit v) {
    return v.read(tx -> ClassWeeks.read(tx, v.school().id(), v.query().text("class"), v.now()));
  }

  static WeekWrites writes(Visit v) {
    return new WeekWrites(v.school().id(), v.query().text("class"));
  }
}
