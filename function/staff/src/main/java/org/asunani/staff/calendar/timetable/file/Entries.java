package org.asunani.staff.calendar.timetable.file;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.notice.Timetable.Day;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.calendar.timetable.Timetables;

/** What the cells of a file say of each class's days, and what is wrong with them. */
final class Entries {
  private static final int MAX_PROBLEMS = 20;
  private static final int CELLS_NAMED = 8;

  /** What the file says of one class on one weekday or date. */
  static final class Entry {
    private record Lesson(String text, Cell cell) {}

    private final TreeMap<Integer, Lesson> lessons = new TreeMap<>();
    private final Set<String> bring = new LinkedHashSet<>();
    private final Set<String> despite = new HashSet<>();
    private final Cell first;
    private int lessonChars;
    private boolean whole;
    private boolean noSchool;

    private Entry(Cell first) {
      this.first = first;
    }

    void lesson(int period, String text, Cell cell) {
      cell.requireNoFormulaError();
      Lesson other = lessons.putIfAbsent(period, new Lesson(text, cell));
      if (other == null) {
        lessonChars += text.codePointCount(0, text.length());
      } else if (!other.text().equals(text)) {
        throw cell.refusal("timetable.period_twice", period, other.cell().address());
      }
      if (lessonChars > Timetables.MAX_CHARS) {
        throw tooLong(cell, "timetable.lessons");
      }
    }

    /** All of the day's lessons, so that no usual one is left after them. */
    void lessons(List<String> all, Cell cell) {
      whole = true;
      for (int i = 0; i < all.size(); i++) {
        lesson(i + 1, all.get(i).strip(), cell);
      }
    }

    void bring(Cell cell) {
      cell.requireNoFormulaError();
      if (!cell.isEmpty() && bring.add(cell.text()) && Timetables.isTooLong(bring())) {
        bring.remove(cell.text());
        throw tooLong(cell, "timetable.bring");
      }
    }

    String bring() {
      boolean japanese = bring.stream().anyMatch(text -> text.chars().anyMatch(c -> c >= 'ぁ'));
      return String.join(japanese ? "、" : ", ", bring);
    }

    void despite(Cell closures) {
      closures.text().lines().map(FileText::fold).forEach(despite::add);
    }

    /** The folded names of the closures despite which the class has school. */
    Set<String> despite() {
      return despite;
    }

    void close() {
      noSchool = true;
    }

    int lastPeriod() {
      return lessons.isEmpty() ? 0 : lessons.lastKey();
    }

    boolean hasLessons() {
      return lessonChars > 0;
    }

    /** The periods that it does not name keep the given lessons. */
    Day over(String usualLessons, String thingsToBring) {
      if (noSchool) {
        if (hasLessons()) {
          throw first.refusal("timetable.lessons_and_no_school");
        }
        return new Day("", "", true);
      }
      List<String> all = new ArrayList<>(whole ? List.of() : usualLessons.lines().toList());
      all.addAll(Collections.nCopies(Math.max(0, lastPeriod() - all.size()), ""));
      lessons.forEach((period, lesson) -> all.set(period - 1, lesson.text()));
      String text = String.join("\n", all).stripTrailing();
      if (Timetables.isTooLong(text)) {
        throw tooLong(first, "timetable.lessons");
      }
      return new Day(text, thingsToBring, false);
    }

    Cell first() {
      return first;
    }

    private static Refusal tooLong(Cell cell, String labelKey) {
      return cell.refusal("write.too_long", Message.of(labelKey), Timetables.MAX_CHARS);
    }
  }

  private final Map<String, Map<DayOfWeek, Entry>> weeks = new HashMap<>();
  private final Map<String, Map<LocalDate, Entry>> dates = new HashMap<>();
  private final Set<Refusal.Problem> problems = new LinkedHashSet<>();
  private final Set<Cell> leftOut = new LinkedHashSet<>();
  private final Set<Cell> used = new HashSet<>();
  private final List<Message> remarks = new ArrayList<>();

  Entry on(String className, DayOfWeek weekday, Cell cell) {
    return weeks
        .computeIfAbsent(className, name -> new EnumMap<>(DayOfWeek.class))
        .computeIfAbsent(weekday, day -> new Entry(cell));
  }

  Entry on(String className, LocalDate date, Cell cell) {
    return dates
        .computeIfAbsent(className, name -> new TreeMap<>())
        .computeIfAbsent(date, day -> new Entry(cell));
  }

  Map<DayOfWeek, Entry> week(String className) {
    return weeks.getOrDefault(className, Map.of());
  }

  Map<LocalDate, Entry> dates(String className) {
    return dates.getOrDefault(className, Map.of());
  }

  Set<String> classes() {
    return Stream.concat(weeks.keySet().stream(), dates.keySet().stream())
        .collect(Collectors.toSet());
  }

  boolean weeksSayWhatToBring() {
    return weeks.values().stream()
        .flatMap(days -> days.values().stream())
        .anyMatch(entry -> !entry.bring.isEmpty());
  }

  /** Notes the step's refusal and goes on, so that one round mends a whole file. */
  void attempt(Runnable step) {
    try {
      step.run();
    } catch (Refusal refusal) {
      problems.addAll(refusal.problems());
    }
    if (problems.size() >= MAX_PROBLEMS) {
      requireNoProblem();
    }
  }

  void requireNoProblem() {
    if (!problems.isEmpty()) {
      throw new Refusal(Refusal.Code.INVALID, problems.stream().limit(MAX_PROBLEMS).toList());
    }
  }

  /** Reported, unless it turns out to be {@link #use}d. */
  void leaveOut(Cell cell) {
    leftOut.add(cell);
  }

  boolean leftOutCells() {
    return !used.containsAll(leftOut);
  }

  void use(Cell cell) {
    used.add(cell);
  }

  void remark(String messageKey, Object... arguments) {
    remarks.add(Message.of(messageKey, arguments));
  }

  List<Message> remarks() {
    List<Message> all = new ArrayList<>(remarks);
    List<Cell> unused = leftOut.stream().filter(cell -> !used.contains(cell)).toList();
    if (!unused.isEmpty()) {
      String named =
          unused.stream()
              .limit(CELLS_NAMED)
              .map(cell -> cell.address() + " " + cell.excerpt())
              .collect(Collectors.joining(", ", "", unused.size() > CELLS_NAMED ? ", …" : ""));
      all.add(Message.of("timetable.cells_left_out", unused.size(), named));
    }
    return all;
  }
}
