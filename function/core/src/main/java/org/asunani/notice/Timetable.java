package org.asunani.notice;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.jspecify.annotations.Nullable;

/** One class's usual week in one school year, and the days that differ from it. */
public record Timetable(Map<DayOfWeek, Day> week, Map<LocalDate, Day> changes) {
  public static final Timetable EMPTY = new Timetable(Map.of(), Map.of());

  /** A period's number that the teacher wrote, unlike the digit in 3D modelling or 2年合同体育. */
  private static final Pattern OWN_NUMBER =
      Pattern.compile("\\p{Nd}{1,2}(?:[.．:：)）](?!\\p{Nd})|\\s|限|時限|時間目|校時)");

  /** A class in the school year that begins on that day. */
  public record Owner(String className, LocalDate schoolYear) {}

  /** One class's, or all of a school's, with the changes from that day on. Days are in order. */
  public static Map<Owner, Timetable> read(
      Tx tx, SchoolId school, @Nullable String className, LocalDate from) {
    Map<Owner, Timetable> all = new HashMap<>();
    tx.forEach(
        """
        SELECT class_name, school_year, weekday, NULL AS day, lessons, bring, due, ends, notes,
               false AS no_school, '{}'::text[] AS despite
        FROM timetable_day WHERE school_id = ? AND class_name = coalesce(?, class_name)
        UNION ALL
        SELECT class_name, school_year, NULL, day, lessons, bring, due, ends, notes,
               no_school, despite_closures::text[]
        FROM timetable_change WHERE school_id = ? AND class_name = coalesce(?, class_name) AND day >= ?
        """,
        row -> {
          Timetable timetable =
              all.computeIfAbsent(
                  new Owner(row.text("class_name"), row.date("school_year")),
                  owner -> new Timetable(new EnumMap<>(DayOfWeek.class), new TreeMap<>()));
          Day plan = Day.read(row);
          LocalDate day = row.dateOrNull("day");
          if (day == null) {
            timetable.week().put(DayOfWeek.of(row.integer("weekday")), plan);
          } else {
            timetable.changes().put(day, plan);
          }
        },
        school,
        className,
        school,
        className,
        from);
    return all;
  }

  /** Each lesson after its period's number. A free period is left out. */
  public static List<String> numbered(List<String> lessons) {
    var lines = new ArrayList<String>();
    for (int i = 0; i < lessons.size(); i++) {
      String lesson = lessons.get(i).strip();
      if (!lesson.isEmpty()) {
        lines.add(OWN_NUMBER.matcher(lesson).lookingAt() ? lesson : (i + 1) + ". " + lesson);
      }
    }
    return lines;
  }

  /**
   * A day's plan, as the teacher typed it.
   *
   * @param lessons one lesson a line, first period first
   * @param bring things to bring
   * @param due things to hand in
   * @param ends when students go home
   * @param notes the day's events and homework
   * @param noSchool only the plan for a date sets this. It then has nothing but notes
   * @param despite the closures that a teacher knew of, and said that the class has school anyway.
   *     {@link org.asunani.day.Holiday#ID} says so of a national holiday
   */
  public record Day(
      String lessons,
      String bring,
      String due,
      @Nullable LocalTime ends,
      String notes,
      boolean noSchool,
      List<UUID> despite) {
    public static final Day BLANK = new Day("", "", false);

    public Day {
      despite = noSchool ? List.of() : despite.stream().distinct().sorted().toList();
    }

    public Day(String lessons, String bring, boolean noSchool) {
      this(lessons, bring, "", null, "", noSchool, List.of());
    }

    /** A day without school. */
    public static Day off(String notes) {
      return new Day("", "", "", null, notes, true, List.of());
    }

    private static Day read(Row row) {
      String ends = row.textOrNull("ends");
      return new Day(
          row.text("lessons"),
          row.text("bring"),
          row.text("due"),
          ends == null ? null : LocalTime.parse(ends),
          row.text("notes"),
          row.bool("no_school"),
          row.texts("despite").stream().map(UUID::fromString).toList());
    }

    public Day withDespite(List<UUID> closures) {
      return new Day(lessons, bring, due, ends, notes, noSchool, closures);
    }

    public boolean isBlank() {
      return !expectsStudents() && due.isBlank() && notes.isBlank();
    }

    /** Notes alone do not tell: they may name a holiday, or the weekend's homework. */
    public boolean expectsStudents() {
      return !lessons.isBlank() || !bring.isBlank() || ends != null;
    }
  }
}
