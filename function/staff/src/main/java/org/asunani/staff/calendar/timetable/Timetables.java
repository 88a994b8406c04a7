package org.asunani.staff.calendar.timetable;

import static java.time.temporal.ChronoField.DAY_OF_WEEK;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.TreeBasedTable;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import org.jspecify.annotations.Nullable;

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

  public Timetables(Tx tx, SchoolId id, Instant now) {
    this(tx, id, null, now);
  }

  /**
   * Reads the school afresh too, since a write must know its year from behind the lock.
   *
   * @param only the one class whose days are read, since a school plans thousands in a year
   */
  public Timetables(Tx tx, SchoolId id, @Nullable String only, Instant now) {
    this.school = School.require(tx, id);
    this.now = now;
    inForce = school.yearInForce(now);
    classes = Classes.of(tx, id);
    stored = Timetable.read(tx, id, only, LocalDate.EPOCH);
    calendar = SchoolCalendar.read(tx, id, LocalDate.EPOCH);
    saves = new DaySaves(tx, school, only, now);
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
    return Maps.toMap(Lists.transform(classes, SchoolClass::name), this::week);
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
    List<LocalDate> mondays = dates.stream().map(date -> date.with(DayOfWeek.MONDAY)).toList();
    return changes(className).tailMap(today()).keySet().stream()
        .filter(date -> !dates.contains(date) && mondays.contains(date.with(DayOfWeek.MONDAY)))
        .filter(date -> saves.beforeRevised(className, date, dates).isPresent())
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
          var timetables = new Timetables(tx, school, name, change.now());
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
        .forEach(
            name -> saves.add(tx, name, new TreeMap<>(before.row(name)), planOfClass.apply(name)));
    write(tx, changes);
  }

  public DayChange change(String className, LocalDate date, Day after) {
    return new DayChange(className, date, plan(className, date), after, closedDay(className, date));
  }

  /** Days that are over stay as they were lived. */
  public void undo(Tx tx, String className, DaySave save) {
    var coming = save.before().tailMap(today(), true).entrySet();
    write(tx, coming.stream().map(day -> change(className, day.getKey(), day.getValue())).toList());
    saves.remove(tx, className, save);
  }

  /** Replaces the days' rows. A blank day has none. */
  private void write(Tx tx, List<DayChange> changes) {
    List<DayChange> dates = changes.stream().filter(it -> it.when() instanceof LocalDate).toList();
    List<DayChange> weekdays =
        changes.stream().filter(it -> it.when() instanceof DayOfWeek).toList();
    tx.batch(
        "DELETE FROM timetable_day WHERE (school_id, class_name, school_year, weekday) = (?, ?, ?, ?)",
        weekdays,
        this::key);
    tx.batch(
        "DELETE FROM timetable_change WHERE (school_id, class_name, day) = (?, ?, ?)",
        dates,
        it -> new Object[] {school.id(), it.className(), it.when()});
    tx.batch(
        """
        INSERT INTO timetable_day (school_id, class_name, school_year, weekday, lessons, bring, due, ends, notes)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        notBlank(weekdays),
        this::row);
    tx.batch(
        """
        INSERT INTO timetable_change (school_id, class_name, school_year, day, lessons, bring, due, ends, notes,
                                      no_school, despite_closures)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?::uuid[])
        """,
        notBlank(dates),
        it -> row(it, it.after().noSchool(), Columns.of(it.after().despite(), id -> id)));
  }

  private static List<DayChange> notBlank(List<DayChange> changes) {
    return changes.stream().filter(it -> !it.after().equals(Day.BLANK)).toList();
  }

  private Object[] key(DayChange one) {
    return one.when() instanceof LocalDate date
        ? new Object[] {school.id(), one.className(), school.yearFor(date, now).firstDay(), date}
        : new Object[] {
          school.id(), one.className(), inForce.firstDay(), one.when().get(DAY_OF_WEEK)
        };
  }

  private Object[] row(DayChange one, Object... more) {
    Day day = one.after();
    Object[] plan = {day.lessons(), day.bring(), day.due(), day.ends(), day.notes()};
    return Stream.of(key(one), plan, more).flatMap(Arrays::stream).toArray();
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
