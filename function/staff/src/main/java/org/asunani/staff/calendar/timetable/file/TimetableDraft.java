package org.asunani.staff.calendar.timetable.file;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeBasedTable;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.files.table.BadLines;

/** What the cells of a file say of each class's days, and what is wrong with them. */
final class TimetableDraft {

  private static final int CELLS_NAMED = 8;

  final BadLines bad = BadLines.firstTwenty();

  /** What the file's own key says of marks such as ★. */
  final Map<String, DayField> marks = new HashMap<>();

  /** The events that are kept from students. */
  final Set<String> forStaff = new LinkedHashSet<>();

  /** Where tables begin that have days but no periods. */
  final List<SheetCell> passedOver = new ArrayList<>();

  private final TreeBasedTable<String, DayOfWeek, DayDraft> weeks = TreeBasedTable.create();
  private final TreeBasedTable<String, LocalDate, DayDraft> dates = TreeBasedTable.create();

  /** The days that a grid gives, unlike a list. */
  private final Set<DayDraft> planned = new HashSet<>();

  private final Set<SheetCell> leftOut = new LinkedHashSet<>();
  private final Set<SheetCell> used = new HashSet<>();
  private final Set<Message> remarks = new LinkedHashSet<>();

  DayDraft on(String className, DayOfWeek weekday, SheetCell cell) {
    return weeks.row(className).computeIfAbsent(weekday, day -> new DayDraft(cell));
  }

  DayDraft on(String className, LocalDate date, SheetCell cell) {
    return dates.row(className).computeIfAbsent(date, day -> new DayDraft(cell));
  }

  DayDraft planned(String className, LocalDate date, SheetCell heading) {
    DayDraft day = on(className, date, heading);
    planned.add(day);
    return day;
  }

  /** Takes the days of one class in the file as those of a class of the school, and no others. */
  void keepOnly(String inFile, String className) {
    weeks.rowKeySet().retainAll(Set.of(inFile));
    dates.rowKeySet().retainAll(Set.of(inFile));
    if (!inFile.equals(className)) {
      new HashMap<>(weeks.row(inFile)).forEach((day, entry) -> weeks.put(className, day, entry));
      new HashMap<>(dates.row(inFile)).forEach((day, entry) -> dates.put(className, day, entry));
      keepOnly(className, className);
    }
  }

  /** Once every cell is read, leaves out a plan's empty days and settles what the others are. */
  void settle(LocalDate today) {
    List<String> empty = new ArrayList<>();
    List<String> withoutLessons = new ArrayList<>();
    Set<LocalDate> past = new TreeSet<>();
    record Planned(String className, LocalDate date, DayDraft day) {}
    List<Planned> all = new ArrayList<>();
    for (String name : dates.rowKeySet()) {
      Maps.filterValues(dates(name), planned::contains)
          .forEach((date, day) -> all.add(new Planned(name, date, day)));
    }
    all.forEach(one -> bad.check(() -> one.day().settle(one.className(), one.date())));
    for (Planned one : all) {
      LocalDate date = one.date();
      DayDraft day = one.day();
      // Later weeks often have their dates and events long before their lessons.
      LocalDate monday = date.with(DayOfWeek.MONDAY);
      var week = dates.row(one.className()).subMap(monday, monday.plusWeeks(1)).values();
      if (day.isEmpty() || (day.lacksLessons() && week.stream().noneMatch(DayDraft::hasLessons))) {
        dates.remove(one.className(), date);
        if (date.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) <= 0 && !date.isBefore(today)) {
          empty.add(date.toString());
        }
      } else if (date.isBefore(today)) {
        past.add(date);
      } else if (date.isAfter(Timetables.lastDayToChange(today))) {
        refuse(day.first().refusal("timetable.not_coming"));
      } else if (day.mayBeDayOff()) {
        withoutLessons.add(date.toString());
      }
    }
    bad.requireNone();
    if (!past.isEmpty() && weeks.isEmpty() && past.containsAll(dates.columnKeySet())) {
      throw Refusal.invalid("file", "grid.all_past", Collections.max(past));
    }
    if (!past.isEmpty()) {
      remark("grid.past_days", past.size());
    }
    remarkIfAny("grid.for_staff", List.copyOf(forStaff));
    remarkIfAny("grid.empty_days", empty.stream().distinct().toList());
    remarkIfAny("grid.without_lessons", withoutLessons.stream().distinct().toList());
    Stream.concat(weeks.values().stream(), dates.values().stream())
        .forEach(day -> remarks.addAll(day.doubts()));
  }

  /** Notes the fault and goes on. */
  void refuse(Refusal fault) {
    bad.check(
        () -> {
          throw fault;
        });
  }

  Map<DayOfWeek, DayDraft> week(String className) {
    return weeks.row(className);
  }

  Map<LocalDate, DayDraft> dates(String className) {
    return dates.row(className);
  }

  /** The dates that a grid gives. */
  List<LocalDate> plannedDates(String className) {
    return List.copyOf(Maps.filterValues(dates(className), planned::contains).keySet());
  }

  Set<String> classes() {
    return Set.copyOf(Sets.union(weeks.rowKeySet(), dates.rowKeySet()));
  }

  /** What any of the usual weeks gives, beside lessons. */
  Set<DayField> fieldsInWeeks() {
    return weeks.values().stream()
        .flatMap(day -> day.stated().stream())
        .filter(field -> field != DayField.LESSON)
        .collect(Collectors.toSet());
  }

  /** A remark will name the cell as left out, unless it is also given to {@link #use}. */
  void leaveOut(SheetCell cell) {
    leftOut.add(cell);
  }

  boolean leftOutCells() {
    return !used.containsAll(leftOut);
  }

  boolean isUsed(SheetCell cell) {
    return used.contains(cell);
  }

  void use(SheetCell cell) {
    used.add(cell);
  }

  void remark(String messageKey, Object... arguments) {
    remarks.add(Message.of(messageKey, arguments));
  }

  void remark(Message remark) {
    remarks.add(remark);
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
