package org.asunani.staff.calendar.timetable.file;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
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
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.table.BadLines;

/** What the cells of a file say of each class's days, and what is wrong with them. */
final class TimetableDraft {

  private static final int CELLS_NAMED = 8;

  private final Map<String, Map<DayOfWeek, DayDraft>> weeks = new HashMap<>();
  private final Map<String, Map<LocalDate, DayDraft>> dates = new HashMap<>();
  private final BadLines bad = BadLines.firstTwenty();
  private final Set<SheetCell> leftOut = new LinkedHashSet<>();
  private final Set<SheetCell> used = new HashSet<>();
  private final List<Message> remarks = new ArrayList<>();

  DayDraft on(String className, DayOfWeek weekday, SheetCell cell) {
    return weeks
        .computeIfAbsent(className, name -> new EnumMap<>(DayOfWeek.class))
        .computeIfAbsent(weekday, day -> new DayDraft(cell));
  }

  DayDraft on(String className, LocalDate date, SheetCell cell) {
    return dates
        .computeIfAbsent(className, name -> new TreeMap<>())
        .computeIfAbsent(date, day -> new DayDraft(cell));
  }

  Map<DayOfWeek, DayDraft> week(String className) {
    return weeks.getOrDefault(className, Map.of());
  }

  Map<LocalDate, DayDraft> dates(String className) {
    return dates.getOrDefault(className, Map.of());
  }

  Set<String> classes() {
    return Stream.concat(weeks.keySet().stream(), dates.keySet().stream())
        .collect(Collectors.toSet());
  }

  boolean weeksSayWhatToBring() {
    return weeks.values().stream()
        .flatMap(days -> days.values().stream())
        .anyMatch(entry -> !entry.bring().isEmpty());
  }

  BadLines bad() {
    return bad;
  }

  /** A remark will name the cell as left out, unless it is also given to {@link #use}. */
  void leaveOut(SheetCell cell) {
    leftOut.add(cell);
  }

  boolean leftOutCells() {
    return !used.containsAll(leftOut);
  }

  void use(SheetCell cell) {
    used.add(cell);
  }

  void remark(String messageKey, Object... arguments) {
    remarks.add(Message.of(messageKey, arguments));
  }

  void remarkIfAny(String messageKey, List<String> items) {
    Message.listing(messageKey, items).ifPresent(remarks::add);
  }

  List<Message> remarks() {
    List<Message> all = new ArrayList<>(remarks);
    List<SheetCell> unused = leftOut.stream().filter(cell -> !used.contains(cell)).toList();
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
