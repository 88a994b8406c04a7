package org.asunani.staff.calendar.timetable.file;

import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A row of weekdays, with the row below it if that divides them into periods, classes, or lessons
 * and things to bring.
 *
 * @param firstBodyRow the first row below it
 */
record GridHeader(int row, int firstBodyRow, List<Column> columns) {
  /**
   * What a column holds.
   *
   * @param period 0 where the rows give it
   * @param className empty where the rows or a title give it
   */
  record Column(int index, DayOfWeek weekday, int period, boolean bring, Cell className) {}

  /** Of two rows over which the weekdays are merged, only the lower is a header. */
  static boolean isAt(Cells cells, int row) {
    List<Cell> filled = cells.filled(row, 0, cells.width());
    List<Cell> fromFirst =
        filled.stream().dropWhile(cell -> When.parse(cell.text()).isEmpty()).toList();
    List<When> days = fromFirst.stream().flatMap(cell -> When.parse(cell.text()).stream()).toList();
    return days.stream().distinct().count() >= 2
        && 2 * days.size() >= fromFirst.size()
        && !cells.filled(row + 1, 0, cells.width()).contains(fromFirst.get(0));
  }

  static GridHeader at(Cells cells, int row, ClassFinder classes) {
    var days = new TreeMap<Integer, When>();
    for (int c = 0; c < cells.width(); c++) {
      Optional<When> day = When.parse(cells.at(row, c).text());
      if (day.isPresent() && !cells.at(row, c).equals(cells.at(row, c - 1))) {
        days.put(c, day.get());
      }
    }
    List<String> below =
        cells.filled(row + 1, days.firstKey(), cells.width()).stream().map(Cell::text).toList();
    List<Integer> periods = below.stream().flatMap(text -> When.period(text).stream()).toList();
    if (2 * periods.size() > below.size() && periods.stream().distinct().count() > 1) {
      return new GridHeader(row, row + 2, byPeriod(cells, row, days));
    }
    Predicate<String> divides =
        text -> Heading.LESSON.is(text) || Heading.BRING.is(text) || classes.find(text).isPresent();
    if (below.stream().filter(divides).count() >= days.size()) {
      return new GridHeader(row, row + 2, divided(cells, row, days));
    }
    List<Column> columns = new ArrayList<>();
    days.forEach(
        (c, day) -> columns.add(new Column(c, day.weekday(), day.period(), false, Cell.EMPTY)));
    return new GridHeader(row, row + 1, columns);
  }

  /** A day's periods count up. Its name may stand over any of them, or just before. */
  private static List<Column> byPeriod(Cells cells, int row, TreeMap<Integer, When> days) {
    List<TreeMap<Integer, Integer>> runs = new ArrayList<>();
    int last = Integer.MAX_VALUE;
    for (int c = 0; c < cells.width(); c++) {
      Cell cell = cells.at(row + 1, c);
      int period = When.period(cell.text()).orElse(0);
      if (period > 0 && !cell.equals(cells.at(row + 1, c - 1))) {
        if (period <= last) {
          runs.add(new TreeMap<>());
        }
        last = period;
        runs.get(runs.size() - 1).put(c, period);
      } else if (Heading.BRING.is(cell.text()) && !runs.isEmpty()) {
        runs.get(runs.size() - 1).put(c, 0);
      }
    }
    List<Column> columns = new ArrayList<>();
    int taken = -1;
    for (TreeMap<Integer, Integer> run : runs) {
      Set<DayOfWeek> named = EnumSet.noneOf(DayOfWeek.class);
      days.subMap(taken + 1, run.lastKey() + 1).values().forEach(day -> named.add(day.weekday()));
      if (named.size() != 1) {
        throw cells.at(row + 1, run.firstKey()).refusal("timetable.no_weekday");
      }
      DayOfWeek weekday = named.iterator().next();
      run.forEach(
          (c, period) -> columns.add(new Column(c, weekday, period, period == 0, Cell.EMPTY)));
      taken = run.lastKey();
    }
    return columns;
  }

  private static List<Column> divided(Cells cells, int row, TreeMap<Integer, When> days) {
    List<Column> columns = new ArrayList<>();
    for (int c = days.firstKey(); c < cells.width(); c++) {
      Cell cell = cells.at(row + 1, c);
      if (!cell.isEmpty()
          && !cell.equals(cells.at(row + 1, c - 1))
          && !Heading.ASIDE.is(cell.text())) {
        When day = Objects.requireNonNull(days.floorEntry(c)).getValue();
        boolean bring = Heading.BRING.is(cell.text());
        Cell className = bring || Heading.LESSON.is(cell.text()) ? Cell.EMPTY : cell;
        columns.add(new Column(c, day.weekday(), day.period(), bring, className));
      }
    }
    return columns;
  }

  /** Its columns, split where the week begins again for a block that stands beside another. */
  List<List<Column>> weeks() {
    List<List<Column>> weeks = new ArrayList<>();
    Set<DayOfWeek> seen = EnumSet.allOf(DayOfWeek.class);
    DayOfWeek last = null;
    for (Column column : columns) {
      if (column.weekday() != last && !seen.add(column.weekday())) {
        weeks.add(new ArrayList<>());
        seen = EnumSet.of(column.weekday());
      }
      last = column.weekday();
      weeks.get(weeks.size() - 1).add(column);
    }
    return weeks;
  }
}
