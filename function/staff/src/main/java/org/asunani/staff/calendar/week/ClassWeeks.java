package org.asunani.staff.calendar.week;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.asunani.day.SchoolCalendar;
import org.asunani.db.Tx;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.calendar.timetable.ClosedDay;
import org.asunani.staff.calendar.timetable.DayChange;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.school.Classes;

/**
 * One class's weeks as the grid has them, and what a copy, a plan or typing makes of their days.
 */
public record ClassWeeks(Timetables timetables, SchoolClass schoolClass) {
  /** A month's plan can touch six. */
  static final int MAX_WEEKS = 6;

  private static final int WEEKS_TO_COPY = 8;

  static ClassWeeks read(Tx tx, SchoolId school, String typedName, Instant now) {
    SchoolClass schoolClass = Classes.require(tx, school, typedName);
    return new ClassWeeks(new Timetables(tx, school, schoolClass.name(), now), schoolClass);
  }

  /** Monday to Sunday. */
  public static List<LocalDate> weekOf(LocalDate day) {
    LocalDate monday = day.with(DayOfWeek.MONDAY);
    return monday.datesUntil(monday.plusWeeks(1)).toList();
  }

  /** Every day of the weeks in which these lie. */
  static List<LocalDate> weeksOf(List<LocalDate> days) {
    List<LocalDate> all =
        days.stream().sorted().flatMap(day -> weekOf(day).stream()).distinct().toList();
    if (all.size() > 7 * MAX_WEEKS) {
      throw Refusal.invalid("file", "week.too_long", MAX_WEEKS);
    }
    return all;
  }

  public String name() {
    return schoolClass.name();
  }

  /** That of the class's next school day, so over a weekend or a break it is the one to come. */
  List<LocalDate> current() {
    LocalDate today = timetables.today();
    return weekOf(calendar().nextSchoolDay(today.minusDays(1)).orElse(today));
  }

  /** The grid's columns. Only a day that can still be changed takes what is proposed for it. */
  List<DayChange> columns(List<LocalDate> dates, Map<LocalDate, Day> proposed) {
    List<DayChange> columns = new ArrayList<>();
    for (LocalDate date : dates) {
      Day stored = timetables.plan(name(), date);
      Day shown = timetables.canChange(date) ? proposed.getOrDefault(date, stored) : stored;
      columns.add(timetables.change(name(), date, shown));
    }
    return columns;
  }

  /** The latest planned weeks before this one, each by its first day with lessons. */
  public SortedMap<LocalDate, Day> weeksBefore(LocalDate monday) {
    var weeks = new TreeMap<LocalDate, Day>();
    timetables
        .changes(name())
        .headMap(monday)
        .forEach(
            (date, day) -> {
              if (!day.lessons().isBlank() && weeks.ceilingKey(weekOf(date).get(0)) == null) {
                weeks.put(date, day);
              }
            });
    while (weeks.size() > WEEKS_TO_COPY) {
      weeks.pollFirstEntry();
    }
    return weeks.descendingMap();
  }

  /**
   * What is due and what happens belong to their dates, so they are not copied. Nor is a day off.
   */
  Map<LocalDate, Day> copied(LocalDate fromWeek, List<LocalDate> dates) {
    Map<LocalDate, Day> copied = new TreeMap<>();
    for (LocalDate date : dates) {
      LocalDate from = fromWeek.with(date.getDayOfWeek());
      Day source = timetables.plan(name(), from);
      Day own = timetables.plan(name(), date);
      boolean off =
          own.noSchool()
              || timetables.closedDay(name(), date).overrides(source.withDespite(own.despite()));
      if (calendar().isSchoolDay(from) && !off) {
        copied.put(date, withLessonsOf(source, own));
      }
    }
    return copied;
  }

  /** With the things to bring and the home time that go with them. */
  private static Day withLessonsOf(Day source, Day own) {
    return new Day(
        source.lessons(),
        source.bring(),
        own.due(),
        source.ends(),
        own.notes(),
        false,
        own.despite());
  }

  /**
   * What saving a column does, if anything. A day that is as usual is not stored, and so follows
   * the usual week, unless a dropped plan gives it.
   */
  Optional<DayChange> typed(LocalDate date, Day typed, boolean ofPlan) {
    Day before = timetables.plan(name(), date);
    Day usual = timetables.usual(name(), date);
    ClosedDay closed = timetables.closedDay(name(), date);
    // A day off keeps no lessons, so unticking "No school" leaves its column empty.
    boolean reopened = before.noSchool() && !typed.noSchool() && !typed.expectsStudents();
    Day after = closed.edited(before, reopened ? withLessonsOf(usual, typed) : typed);
    boolean pinned = ofPlan && timetables.canChange(date);
    if (after.equals(closed.edited(before, before)) && !pinned) {
      return Optional.empty();
    }
    if (!timetables.canChange(date)) {
      throw Refusal.of(Refusal.Code.INVALID, "timetable.not_coming");
    }
    boolean asUsual = (after.equals(usual) && !pinned) || after.equals(Day.BLANK);
    if (after.equals(Day.BLANK) && !usual.isBlank() && closed.closures().isEmpty()) {
      throw Refusal.of(Refusal.Code.INVALID, "week.says_nothing", date);
    }
    return Optional.of(timetables.change(name(), date, asUsual ? Day.BLANK : after));
  }

  private SchoolCalendar calendar() {
    return timetables.calendar(schoolClass);
  }
}
