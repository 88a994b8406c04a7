package org.asunani.staff.calendar.timetable.file;

import com.google.common.collect.Sets;
import com.google.common.collect.TreeBasedTable;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.table.BadLines;

/** What the cells of a file say of each class's days, and what is wrong with them. */
final class TimetableDraft {

  private static final int CELLS_NAMED = 8;

  final BadLines bad = BadLines.firstTwenty();

  private final TreeBasedTable<String, DayOfWeek, DayDraft> weeks = TreeBasedTable.create();
  private final TreeBasedTable<String, LocalDate, DayDraft> dates = TreeBasedTable.create();

  private final Set<SheetCell> leftOut = new LinkedHashSet<>();
  private final Set<SheetCell> used = new HashSet<>();
  private final Set<Message> remarks = new LinkedHashSet<>();

  DayDraft on(String className, DayOfWeek weekday, SheetCell cell) {
    return weeks.row(className).computeIfAbsent(weekday, day -> new DayDraft(cell));
  }

  DayDraft on(String className, LocalDate date, SheetCell cell) {
    return dates.row(className).computeIfAbsent(date, day -> new DayDraft(cell));
  }

  Map<DayOfWeek, DayDraft> week(String className) {
    return weeks.row(className);
  }

  Map<LocalDate, DayDraft> dates(String className) {
    return dates.row(className);
  }

  Set<String> classes() {
    return Set.copyOf(Sets.union(weeks.rowKeySet(), dates.rowKeySet()));
  }

  boolean weeksSayWhatToBring() {
    return weeks.values().stream().anyMatch(entry -> !entry.bring().isEmpty());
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
    Set<SheetCell> unused = Sets.difference(leftOut, used);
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
