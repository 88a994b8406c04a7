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
record GridHeader(int row, int firstBodyRow, List<GridColumn> columns) {
  /**
   * What a column holds.
   *
   * @param period 0 where the rows give it
   * @param className empty where the rows or a title give it
   */
  record GridColumn(int index, DayOfWeek weekday, int period, boolean bring, SheetCell className) {}

  /** Of two rows over which the weekdays are merged, only the lower is a header. */
  static boolean isAt(SheetCells cells, int row) {
    List<SheetCell> filled = cells.filled(row, 0, cells.width());
    List<SheetCell> fromFirst =
        filled.stream().dropWhile(cell -> DayLabel.parse(cell.text()).isEmpty()).toList();
    List<DayLabel> days =
        fromFirst.stream().flatMap(cell -> DayLabel.parse(cell.text()).stream()).toList();
    return days.stream().distinct().count() >= 2
        && 2 * days.size() >= fromFirst.size()
        && !cells.filled(row + 1, 0, cells.width()).contains(fromFirst.get(0));
  }

  static GridHeader at(SheetCells cells, int row, ClassLabels classes) {
    var days = new TreeMap<Integer, DayLabel>();
    for (int c = 0; c < cells.width(); c++) {
      Optional<DayLabel> day = DayLabel.parse(cells.at(row, c).text());
      if (day.isPresent() && !cells.at(row, c).equals(cells.at(row, c - 1))) {
        days.put(c, day.get());
      }
    }
    List<String> below =
        cells.filled(row + 1, days.firstKey(), cells.width()).stream()
            .map(SheetCell::text)
            .toList();
    List<Integer> periods = below.stream().flatMap(text -> DayLabel.period(text).stream()).toList();
    if (2 * periods.size() > below.size() && periods.stream().distinct().count() > 1) {
      return new GridHeader(row, row + 2, byPeriod(cells, row, days));
    }
    Predicate<String> divides =
        text ->
            FieldLabel.LESSON.is(text)
                || FieldLabel.BRING.is(text)
                || classes.find(text).isPresent();
    if (below.stream().filter(divides).count() >= days.size()) {
      return new GridHeader(row, row + 2, divided(cells, row, days));
    }
    List<GridColumn> columns = new ArrayList<>();
    days.forEach(
        (c, day) ->
            columns.add(new GridColumn(c, day.weekday(), day.period(), false, SheetCell.EMPTY)));
    return new GridHeader(row, row + 1, columns);
  }

  /** A day's periods count up. Its name may stand over any of them, or just before. */
  private static List<GridColumn> byPeriod(
      SheetCells cells, int row, TreeMap<Integer, DayLabel> days) {
    List<TreeMap<Integer, Integer>> runs = new ArrayList<>();
    int last = Integer.MAX_VALUE;
    for (int c = 0; c < cells.width(); c++) {
      SheetCell cell = cells.at(row + 1, c);
      int period = DayLabel.period(cell.text()).orElse(0);
      if (period > 0 && !cell.equals(cells.at(row + 1, c - 1))) {
        if (period <= last) {
          runs.add(new TreeMap<>());
        }
        last = period;
        runs.get(runs.size() - 1).put(c, period);
      } else if (FieldLabel.BRING.is(cell.text()) && !runs.isEmpty()) {
        runs.get(runs.size() - 1).put(c, 0);
      }
    }
    List<GridColumn> columns = new ArrayList<>();
    int taken = -1;
    for (TreeMap<Integer, Integer> run : runs) {
      Set<DayOfWeek> named = EnumSet.noneOf(DayOfWeek.class);
      days.subMap(taken + 1, run.lastKey() + 1).values().forEach(day -> named.add(day.weekday()));
      if (named.size() != 1) {
        throw cells.at(row + 1, run.firstKey()).refusal("timetable.no_weekday");
      }
      DayOfWeek weekday = named.iterator().next();
      run.forEach(
          (c, period) ->
              columns.add(new GridColumn(c, weekday, period, period == 0, SheetCell.EMPTY)));
      taken = run.lastKey();
    }
    return columns;
  }

  private static List<GridColumn> divided(
      SheetCells cells, int row, TreeMap<Integer, DayLabel> days) {
    List<GridColumn> columns = new ArrayList<>();
    for (int c = days.firstKey(); c < cells.width(); c++) {
      SheetCell cell = cells.at(row + 1, c);
      if (!cell.isEmpty()
          && !cell.equals(cells.at(row + 1, c - 1))
          && !FieldLabel.IGNORED.is(cell.text())) {
        DayLabel day = Objects.requireNonNull(days.floorEntry(c)).getValue();
        boolean bring = FieldLabel.BRING.is(cell.text());
        SheetCell className = bring || FieldLabel.LESSON.is(cell.text()) ? SheetCell.EMPTY : cell;
        columns.add(new GridColumn(c, day.weekday(), day.period(), bring, className));
      }
    }
    return columns;
  }

  /** Its columns, split where the week begins again for a block that stands beside another. */
  List<List<GridColumn>> weeks() {
    List<List<GridColumn>> weeks = new ArrayList<>();
    Set<DayOfWeek> seen = EnumSet.allOf(DayOfWeek.class);
    DayOfWeek last = null;
    for (GridColumn column : columns) {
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
