package org.asunani.staff.teaching.timetable;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.asunani.db.Tx;
import org.asunani.notice.Timetable.Day;
import org.asunani.school.SchoolId;
import org.asunani.staff.admin.Classes;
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
          Fingerprint.require(shown, week(tx, school, name));
          tx.update(
              "DELETE FROM timetable_day WHERE school_id = ? AND class_name = ?", school, name);
          tx.batch(
              "INSERT INTO timetable_day VALUES (?, ?, ?, ?, ?)",
              week.entrySet().stream().filter(day -> !isBlank(day.getValue())).toList(),
              day ->
                  new Object[] {
                    school,
                    name,
                    day.getKey().getValue(),
                    day.getValue().lessons(),
                    day.getValue().bring()
                  });
          change.audit(name);
          return name;
        });
  }

  /** {@code shown} is the {@link Fingerprint} of the day's {@link #plan} when the edit began. */
  public static Write<String> changeDay(
      SchoolId school, String className, LocalDate date, Day day, String shown) {
    if (isBlank(day)) {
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
          Fingerprint.require(shown, plan(tx, school, name, date));
          delete(change, name, date);
          tx.update(
              "INSERT INTO timetable_change VALUES (?, ?, ?, ?, ?, ?)",
              school,
              name,
              date,
              day.noSchool() ? "" : day.lessons(),
              day.noSchool() ? "" : day.bring(),
              day.noSchool());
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

  /** What students are told about a day. */
  public static Day plan(Tx tx, SchoolId school, String className, LocalDate date) {
    Day usual =
        week(tx, school, className).getOrDefault(date.getDayOfWeek(), new Day("", "", false));
    return changes(tx, school, className, date).getOrDefault(date, usual);
  }

  /** This also bounds how many changes a class can have. */
  private static void requireComing(Change change, LocalDate date) {
    LocalDate today = change.school().today(change.now());
    if (date.isBefore(today) || date.isAfter(today.plusYears(1))) {
      throw Refusal.invalid("day", "timetable.not_coming");
    }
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

  private static boolean isBlank(Day day) {
    return day.lessons().isEmpty() && day.bring().isEmpty() && !day.noSchool();
  }
}
