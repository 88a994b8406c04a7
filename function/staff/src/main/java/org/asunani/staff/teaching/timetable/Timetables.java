package org.asunani.staff.teaching.timetable;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.asunani.db.Tx;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.Classes;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.write.Change;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;

/** Each class's usual week, and the single days that differ from it. */
public final class Timetables {
  public static final int MAX_CHARS = 500;

  private Timetables() {}

  /** Monday first. Days without lessons are left out. */
  public static Map<DayOfWeek, Day> week(Tx tx, SchoolId school, String className) {
    Map<DayOfWeek, Day> week = new EnumMap<>(DayOfWeek.class);
    tx.forEach(
        "SELECT * FROM timetable_day WHERE school_id = ? AND class_name = ?",
        row ->
            week.put(
                DayOfWeek.of(row.integer("weekday")),
                new Day(row.text("lessons"), row.text("bring"), false)),
        school,
        className);
    return week;
  }

  public static SortedMap<LocalDate, Day> changes(
      Tx tx, SchoolId school, String className, LocalDate from) {
    SortedMap<LocalDate, Day> changes = new TreeMap<>();
    tx.forEach(
        "SELECT * FROM timetable_change WHERE school_id = ? AND class_name = ? AND day >= ?",
        row ->
            changes.put(
                row.date("day"),
                new Day(row.text("lessons"), row.text("bring"), row.bool("no_school"))),
        school,
        className,
        from);
    return changes;
  }

  /** {@code shown} is the {@link Fingerprint} of the {@link #week} that the edit began from. */
  public static Write<String> setWeek(
      SchoolId school, String className, Map<DayOfWeek, Day> week, String shown) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "timetable.week_set",
        change -> {
          Tx tx = change.tx();
          String name = Classes.require(tx, school, className).name();
          Map<DayOfWeek, Day> stored = week(tx, school, name);
          Fingerprint.require(shown, stored);
          store(change, DayChange.between(name, stored, week));
          markWritten(change, List.of(name));
          change.audit(name);
          return name;
        });
  }

  /** Every class's week, in the order of the class list. */
  public static Map<String, Map<DayOfWeek, Day>> weeks(Tx tx, SchoolId school) {
    Map<String, Map<DayOfWeek, Day>> weeks = new LinkedHashMap<>();
    Classes.of(tx, school).forEach(each -> weeks.put(each.name(), week(tx, school, each.name())));
    return weeks;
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
          Map<DayOfWeek, Day> week = week(tx, school, source);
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
              name -> changes.addAll(DayChange.between(name, week(tx, school, name), week)));
          store(change, changes);
          markWritten(change, names);
          change.audit(source + " → " + String.join(", ", names));
          return changes;
        });
  }

  /** Stores them, and records their classes. */
  static List<DayChange> apply(Change change, List<DayChange> changes) {
    store(change, changes);
    markWritten(
        change,
        changes.stream()
            .filter(one -> !(one.when() instanceof LocalDate))
            .map(DayChange::className)
            .toList());
    change.audit(
        changes.stream().map(DayChange::className).distinct().collect(Collectors.joining(", ")));
    return changes;
  }

  /** The whole week, since a day that is the same as last year's belongs to the new week too. */
  private static void markWritten(Change change, List<String> classNames) {
    change
        .tx()
        .update(
            "UPDATE timetable_day SET written_at = ? WHERE school_id = ? AND class_name = ANY (?)",
            change.now(),
            change.school().id(),
            classNames.toArray(String[]::new));
  }

  private static void store(Change change, List<DayChange> changes) {
    SchoolId school = change.school().id();
    List<Object[]> cleared = new ArrayList<>();
    List<Object[]> weekdays = new ArrayList<>();
    List<Object[]> dates = new ArrayList<>();
    for (DayChange one : changes) {
      Day day = one.after();
      String name = one.className();
      if (one.when() instanceof LocalDate date) {
        dates.add(new Object[] {school, name, date, day.lessons(), day.bring(), day.noSchool()});
      } else if (day.equals(Day.BLANK)) {
        cleared.add(new Object[] {school, name, DayOfWeek.from(one.when()).getValue()});
      } else {
        weekdays.add(
            new Object[] {
              school, name, DayOfWeek.from(one.when()).getValue(), day.lessons(), day.bring()
            });
      }
    }
    Tx tx = change.tx();
    tx.batch(
        "DELETE FROM timetable_day WHERE school_id = ? AND class_name = ? AND weekday = ?",
        cleared,
        row -> row);
    tx.batch(
        """
        INSERT INTO timetable_day VALUES (?, ?, ?, ?, ?) ON CONFLICT (school_id, class_name, weekday)
        DO UPDATE SET lessons = excluded.lessons, bring = excluded.bring
        """,
        weekdays,
        row -> row);
    tx.batch(
        """
        INSERT INTO timetable_change VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (school_id, class_name, day)
        DO UPDATE SET lessons = excluded.lessons, bring = excluded.bring, no_school = excluded.no_school
        """,
        dates,
        row -> row);
  }

  /** {@code shown} is the {@link Fingerprint} of the day's {@link #plan} when the edit began. */
  public static Write<String> changeDay(
      SchoolId school, String className, LocalDate date, Day day, String shown) {
    if (day.equals(Day.BLANK)) {
      throw Refusal.invalid("lessons", "timetable.says_nothing");
    }
    return Write.inSchool(
        Role.TEACHER,
        school,
        "timetable.day_changed",
        change -> {
          Tx tx = change.tx();
          String name = Classes.require(tx, school, className).name();
          requireComing(change, date);
          Day before = plan(tx, school, name, date);
          Fingerprint.require(shown, before);
          Day after = day.noSchool() ? new Day("", "", true) : day;
          store(change, List.of(new DayChange(name, date, before, after)));
          change.audit(name + " " + date);
          return name;
        });
  }

  /** Puts a day back as it usually is. */
  public static Write<String> restoreDay(SchoolId school, String className, LocalDate date) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "timetable.day_restored",
        change -> {
          String name = Classes.require(change.tx(), school, className).name();
          if (delete(change, name, date) == 0) {
            throw Refusal.of(Refusal.Code.CONFLICT, "timetable.not_changed", date);
          }
          change.audit(name + " " + date);
          return name;
        });
  }

  /** A day's lessons on one line, each after its period. */
  public static String numbered(Day day) {
    List<String> lessons = day.lessons().lines().toList();
    return IntStream.range(0, lessons.size())
        .mapToObj(i -> (i + 1) + "\u00A0" + (lessons.get(i).isBlank() ? "–" : lessons.get(i)))
        .collect(Collectors.joining(" / "));
  }

  /** What students are told about a day. */
  public static Day plan(Tx tx, SchoolId school, String className, LocalDate date) {
    Day usual = week(tx, school, className).getOrDefault(date.getDayOfWeek(), Day.BLANK);
    return changes(tx, school, className, date).getOrDefault(date, usual);
  }

  /** This also bounds how many changes a class can have. */
  private static void requireComing(Change change, LocalDate date) {
    LocalDate today = change.school().today(change.now());
    if (date.isBefore(today) || date.isAfter(lastDayToChange(today))) {
      throw Refusal.invalid("day", "timetable.not_coming");
    }
  }

  static LocalDate lastDayToChange(LocalDate today) {
    return today.plusYears(1);
  }

  static boolean isTooLong(String text) {
    return text.codePointCount(0, text.length()) > MAX_CHARS;
  }

  private static int delete(Change change, String className, LocalDate date) {
    return change
        .tx()
        .update(
            "DELETE FROM timetable_change WHERE school_id = ? AND class_name = ? AND day = ?",
            change.school().id(),
            className,
            date);
  }
}
