package org.asunani.staff.calendar.timetable;

import com.google.common.collect.ObjectArrays;
import com.google.common.collect.TreeBasedTable;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.asunani.day.SchoolCalendar;
import org.asunani.db.Columns;
import org.asunani.db.Tx;
import org.asunani.notice.Timetable;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.school.SchoolYear;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.RetirementScope;
import org.asunani.staff.school.RetirementScope.Ending;

/** A school's usual weeks and the single days that differ from them, as they stand. */
public final class Timetables {
  public static final int MAX_CHARS = 500;

  private final School school;
  private final Instant now;
  private final SchoolYear inForce;
  private final List<SchoolClass> classes;
  private final Map<Timetable.Owner, Timetable> stored;
  private final SchoolCalendar calendar;
  private final DaySaves saves;

  /** Reads the school afresh too, since a write must know its year from behind the lock. */
  public Timetables(Tx tx, SchoolId id, Instant now) {
    this.school = School.require(tx, id);
    this.now = now;
    inForce = school.yearInForce(now);
    classes = Classes.of(tx, id);
    stored = Timetable.read(tx, id, LocalDate.EPOCH);
    calendar = SchoolCalendar.read(tx, id, LocalDate.EPOCH);
    saves = new DaySaves(tx, school, now);
  }

  public DaySaves saves() {
    return saves;
  }

  public LocalDate today() {
    return school.today(now);
  }

  public List<SchoolClass> classes() {
    return classes;
  }

  /** This year's, Monday first. Days without lessons are left out. */
  public Map<DayOfWeek, Day> week(String className) {
    return of(className, inForce).week();
  }

  /** The same, as the columns of a grid. */
  List<DayChange> usualDays(String className) {
    return DayChange.ofWeek(className, week(className), week(className));
  }

  /** Every class's week, in the order of the class list. */
  public Map<String, Map<DayOfWeek, Day>> weeks() {
    Map<String, Map<DayOfWeek, Day>> weeks = new LinkedHashMap<>();
    classes.forEach(each -> weeks.put(each.name(), week(each.name())));
    return weeks;
  }

  /** This year's, and those that have been made for next year's class. */
  public SortedMap<LocalDate, Day> changes(String className) {
    var changes = new TreeMap<>(of(className, inForce).changes());
    changes.putAll(of(className, inForce.next()).changes());
    return changes;
  }

  /** Whether a change made now for that day would be this year's. */
  public boolean isInForceOn(LocalDate date) {
    return school.yearFor(date, now).equals(inForce);
  }

  /** A date's own plan, or else its usual day. */
  public Day plan(String className, LocalDate date) {
    return changes(className).getOrDefault(date, usual(className, date));
  }

  /** Next year's class has no usual week yet. */
  public Day usual(String className, LocalDate date) {
    return isInForceOn(date)
        ? week(className).getOrDefault(date.getDayOfWeek(), Day.BLANK)
        : Day.BLANK;
  }

  /** Not once it is over, nor too far off, which also bounds how many planned days a class has. */
  public boolean canChange(LocalDate date) {
    return !date.isBefore(today()) && !date.isAfter(lastDayToChange(today()));
  }

  /**
   * The coming dates that a plan for these puts back as usual: only the plan that it revises had
   * them.
   */
  public List<LocalDate> leftOver(String className, List<LocalDate> dates) {
    return dates.stream()
        .map(date -> date.with(DayOfWeek.MONDAY))
        .distinct()
        .flatMap(monday -> monday.datesUntil(monday.plusWeeks(1)))
        .filter(
            date ->
                !dates.contains(date) && canChange(date) && changes(className).containsKey(date))
        .filter(
            date ->
                saves
                    .latest(className, List.of(date))
                    .filter(save -> save.isRevisedBy(dates) && save.plan().dates().contains(date))
                    .isPresent())
        .toList();
  }

  /** The class's days as this year's links have them. */
  public SchoolCalendar calendar(SchoolClass schoolClass) {
    return calendar.of(schoolClass, of(schoolClass.name(), inForce));
  }

  /** The closures that cover one day of a class. */
  public ClosedDay closedDay(String className, LocalDate date) {
    return classes.stream()
        .filter(each -> each.name().equals(className))
        .map(each -> ClosedDay.of(calendar(each), date))
        .findFirst()
        .orElse(ClosedDay.NONE);
  }

  private Timetable of(String className, SchoolYear year) {
    return stored.getOrDefault(new Timetable.Owner(className, year.firstDay()), Timetable.EMPTY);
  }

  /** Each weekday is listed by its class. */
  public static Ending endingWeeks(Tx tx, SchoolId school, RetirementScope scope) {
    String rows = "timetable_day WHERE school_id = ? AND " + scope.condition();
    return Ending.byDeleting(tx, "class_name", rows, school, scope.parameter());
  }

  public static Ending endingChanges(Tx tx, SchoolId school, RetirementScope scope) {
    String rows = "timetable_change WHERE school_id = ? AND " + scope.condition();
    return Ending.byDeleting(tx, "class_name || ' ' || day", rows, school, scope.parameter());
  }

  /** Not listed, since they only serve to undo. */
  public static Ending endingSaves(Tx tx, SchoolId school, RetirementScope scope) {
    String rows = "timetable_save WHERE school_id = ? AND " + scope.condition();
    return Ending.byDeleting(tx, "''", rows, school, scope.parameter());
  }

  public static Timetables of(Change change) {
    return new Timetables(change.tx(), change.school().id(), change.now());
  }

  public static Write<String> setWeek(SchoolId school, String className, Map<DayOfWeek, Day> week) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "timetable.week_set",
        change -> {
          Tx tx = change.tx();
          String name = Classes.require(tx, school, className).name();
          Timetables timetables = of(change);
          timetables.write(tx, DayChange.between(name, timetables.week(name), week));
          change.audit(name);
          return name;
        });
  }

  /** Gives other classes this one's usual week. Their one-day changes stay. */
  public static Write<List<DayChange>> copyWeek(SchoolId school, String from, List<String> to) {
    if (to.isEmpty()) {
      throw Refusal.invalid("to", "timetable.choose_classes");
    }
    return Write.inSchool(
        Role.TEACHER,
        school,
        "timetable.week_copied",
        change -> {
          Tx tx = change.tx();
          String source = Classes.require(tx, school, from).name();
          Timetables timetables = of(change);
          Map<DayOfWeek, Day> week = timetables.week(source);
          if (week.isEmpty()) {
            throw Refusal.of(Refusal.Code.CONFLICT, "timetable.nothing_to_copy", source);
          }
          List<String> names =
              to.stream()
                  .map(typed -> Classes.require(tx, school, typed).name())
                  .distinct()
                  .toList();
          List<DayChange> changes = new ArrayList<>();
          names.forEach(
              name -> changes.addAll(DayChange.between(name, timetables.week(name), week)));
          timetables.write(tx, changes);
          change.audit(source + " → " + String.join(", ", names));
          return changes;
        });
  }

  /** Each class's dates make one save. A date that becomes {@link Day#BLANK} is as usual again. */
  public void store(Tx tx, List<DayChange> changes, Function<String, DaySave.Plan> planOfClass) {
    TreeBasedTable<String, LocalDate, Day> before = TreeBasedTable.create();
    for (DayChange one : changes) {
      if (one.when() instanceof LocalDate date) {
        before.put(one.className(), date, changes(one.className()).getOrDefault(date, Day.BLANK));
      }
    }
    before
        .rowKeySet()
        .forEach(name -> saves.add(tx, name, before.row(name), planOfClass.apply(name)));
    write(tx, changes);
  }

  /** Days that are over stay as they were lived. */
  public void undo(Tx tx, String className, DaySave save) {
    List<DayChange> changes = new ArrayList<>();
    save.before()
        .tailMap(today())
        .forEach(
            (date, day) ->
                changes.add(
                    new DayChange(className, date, plan(className, date), day, ClosedDay.NONE)));
    write(tx, changes);
    saves.remove(tx, className, save);
  }

  private void write(Tx tx, List<DayChange> changes) {
    SchoolId id = school.id();
    List<Object[]> clearedWeekdays = new ArrayList<>();
    List<Object[]> clearedDates = new ArrayList<>();
    List<Object[]> weekdays = new ArrayList<>();
    List<Object[]> dates = new ArrayList<>();
    for (DayChange one : changes) {
      Day day = one.after();
      String name = one.className();
      if (!(one.when() instanceof LocalDate date)) {
        int weekday = DayOfWeek.from(one.when()).getValue();
        if (day.equals(Day.BLANK)) {
          clearedWeekdays.add(new Object[] {id, name, weekday, inForce.firstDay()});
        } else {
          weekdays.add(row(name, inForce.firstDay(), weekday, day));
        }
      } else if (day.equals(Day.BLANK)) {
        clearedDates.add(new Object[] {id, name, date});
      } else {
        String[] despite = Columns.of(day.despite(), closure -> closure);
        dates.add(
            row(name, school.yearFor(date, now).firstDay(), date, day, day.noSchool(), despite));
      }
    }
    tx.batch(
        "DELETE FROM timetable_change WHERE (school_id, class_name, day) = (?, ?, ?)",
        clearedDates,
        row -> row);
    tx.batch(
        "DELETE FROM timetable_day WHERE (school_id, class_name, weekday, school_year) = (?, ?, ?, ?)",
        clearedWeekdays,
        row -> row);
    tx.batch(
        """
        INSERT INTO timetable_day (school_id, class_name, school_year, weekday, lessons, bring, due, ends, notes)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (school_id, class_name, school_year, weekday)
        DO UPDATE SET lessons = excluded.lessons, bring = excluded.bring, due = excluded.due,
                      ends = excluded.ends, notes = excluded.notes
        """,
        weekdays,
        row -> row);
    tx.batch(
        """
        INSERT INTO timetable_change (school_id, class_name, school_year, day, lessons, bring, due, ends, notes,
                                      no_school, despite_closures)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?::uuid[])
        ON CONFLICT (school_id, class_name, day)
        DO UPDATE SET lessons = excluded.lessons, bring = excluded.bring, due = excluded.due,
                      ends = excluded.ends, notes = excluded.notes, no_school = excluded.no_school,
                      school_year = excluded.school_year, despite_closures = excluded.despite_closures
        """,
        dates,
        row -> row);
  }

  private Object[] row(String className, LocalDate year, Object when, Day day, Object... more) {
    Object[] shared = {
      school.id(),
      className,
      year,
      when,
      day.lessons(),
      day.bring(),
      day.due(),
      day.ends(),
      day.notes()
    };
    return ObjectArrays.concat(shared, more, Object.class);
  }

  /** A day's lessons on one line, each after its period. */
  public static String numbered(Day day) {
    List<String> lessons = day.lessons().lines().toList();
    return IntStream.range(0, lessons.size())
        .mapToObj(i -> (i + 1) + "\u00A0" + (lessons.get(i).isBlank() ? "–" : lessons.get(i)))
        .collect(Collectors.joining(" / "));
  }

  public static LocalDate lastDayToChange(LocalDate today) {
    return today.plusYears(1);
  }

  public static boolean isTooLong(String text) {
    return text.codePointCount(0, text.length()) > MAX_CHARS;
  }
}
