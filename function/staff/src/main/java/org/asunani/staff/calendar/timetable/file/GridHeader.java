package org.asunani.staff.calendar.timetable.file;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.asunani.staff.base.input.FileText;

/**
 * What each column of a grid holds. A row below the days may divide them into periods, classes, or
 * lessons and things to bring.
 *
 * @param firstBodyRow the first row below it
 */
record GridHeader(int firstBodyRow, List<GridColumn> columns) {
  /** Rows for events may stand between the dates and the row that divides them. */
  private static final int MAX_ROWS_BETWEEN = 3;

  /**
   * What a column holds.
   *
   * @param end one past the last column, where an undivided day has several
   * @param period 0 where the rows give it
   * @param label the cell that divides it from the rest of its day, or empty
   */
  record GridColumn(int index, int end, DayHeading day, int period, SheetCell label) {
    GridColumn(int index, DayHeading day, int period, SheetCell label) {
      this(index, index + 1, day, period, label);
    }

    DayField field() {
      return DayField.of(label).orElse(DayField.LESSON);
    }

    /** Empty where the rows or a title give it. */
    SheetCell className() {
      return DayField.of(label).isPresent() ? SheetCell.EMPTY : label;
    }
  }

  static GridHeader under(HeaderDays header, SheetCells cells, ClassLabels classes) {
    TreeMap<Integer, DayHeading> days = header.days();
    int row = header.bottom() + 1;
    List<SheetCell> below = cells.filled(row, days.firstKey(), cells.width());
    List<Integer> periods =
        below.stream().flatMap(cell -> DayLabel.period(cell.text()).stream()).toList();
    if (FieldLabel.CLASS.is(cells.at(row, days.firstKey() - 1).text())
        && below.size() > days.size()) {
      return new GridHeader(row + 1, divided(cells, row, header));
    }
    if (2 * periods.size() > below.size() && periods.stream().distinct().count() > 1) {
      return new GridHeader(row + 1, byPeriod(cells, row, days));
    }
    Predicate<SheetCell> divides =
        cell ->
            FieldLabel.LESSON.is(cell.text())
                || FieldLabel.BRING.is(cell.text())
                || classes.isName(cell.text());
    boolean dated = days.values().stream().anyMatch(day -> !day.date().isEmpty());
    for (int at = row; at <= row + (dated ? MAX_ROWS_BETWEEN : 0); at++) {
      List<SheetCell> heads = cells.filled(at, days.firstKey(), cells.width());
      // One letter for each day is its week, A or B. Several are classes.
      long letters =
          heads.stream().filter(cell -> FileText.plain(cell.text()).matches("[a-z]")).count();
      if (heads.stream().filter(divides).count() >= days.size() || letters >= 2L * days.size()) {
        return new GridHeader(at == row ? row + 1 : row, divided(cells, at, header));
      }
    }
    List<GridColumn> columns = new ArrayList<>();
    int width = narrowest(days);
    days.forEach(
        (c, day) -> {
          int end = c + 1;
          while (end < cells.width()
              && !days.containsKey(end)
              && (cells.at(header.bottom(), end).equals(cells.at(header.bottom(), c))
                  || (end < c + width && isOfADay(cells.at(header.bottom(), end))))) {
            end++;
          }
          columns.add(new GridColumn(c, end, day, day.period(), SheetCell.EMPTY));
        });
    return new GridHeader(row, columns);
  }

  private static int narrowest(TreeMap<Integer, DayHeading> days) {
    return days.headMap(days.lastKey()).keySet().stream()
        .mapToInt(column -> days.higherKey(column) - column)
        .min()
        .orElse(1);
  }

  private static boolean isOfADay(SheetCell inHeader) {
    return inHeader.isEmpty() || DayHeading.parse(inHeader).isPresent();
  }

  /** A day's periods count up. Its name may stand over any of them, or just before. */
  private static List<GridColumn> byPeriod(
      SheetCells cells, int row, TreeMap<Integer, DayHeading> days) {
    List<TreeMap<Integer, Integer>> runs = new ArrayList<>();
    int last = Integer.MAX_VALUE;
    for (int c = 0; c < cells.width(); c++) {
      SheetCell cell = cells.at(row, c);
      int period = DayLabel.period(cell.text()).orElse(0);
      if (period > 0 && cells.begins(row, c)) {
        if (period <= last) {
          runs.add(new TreeMap<>());
        }
        last = period;
        runs.get(runs.size() - 1).put(c, period);
      } else if (!runs.isEmpty()
          && DayField.of(cell)
              .filter(it -> it.isOfEveryWeek() && it != DayField.LESSON)
              .isPresent()) {
        runs.get(runs.size() - 1).put(c, 0);
      }
    }
    List<GridColumn> columns = new ArrayList<>();
    int taken = -1;
    for (TreeMap<Integer, Integer> run : runs) {
      var named = days.subMap(taken + 1, run.lastKey() + 1).values();
      if (named.stream().map(GridHeader::key).distinct().count() != 1) {
        throw cells.at(row, run.firstKey()).refusal("timetable.no_weekday");
      }
      DayHeading day = named.iterator().next();
      run.forEach(
          (c, period) ->
              columns.add(
                  new GridColumn(
                      c, day, period, period == 0 ? cells.at(row, c) : SheetCell.EMPTY)));
      taken = run.lastKey();
    }
    return columns;
  }

  private static List<GridColumn> divided(SheetCells cells, int row, HeaderDays header) {
    TreeMap<Integer, DayHeading> days = header.days();
    List<GridColumn> columns = new ArrayList<>();
    for (int c = days.firstKey(); c < cells.width(); c++) {
      DayHeading day = Objects.requireNonNull(days.floorEntry(c)).getValue();
      var column = new GridColumn(c, day, day.period(), cells.at(row, c));
      boolean inSideTable = !day.date().isEmpty() && c >= days.lastKey() + narrowest(days);
      if (cells.begins(row, c) && column.field() != DayField.IGNORED && !inSideTable) {
        columns.add(column);
      }
    }
    return columns;
  }

  /** Its columns, split where the week begins again for a block that stands beside another. */
  List<List<GridColumn>> weeks() {
    List<List<GridColumn>> weeks = new ArrayList<>();
    Set<Object> seen = new HashSet<>();
    GridColumn last = null;
    for (GridColumn column : columns) {
      Object day = key(column.day());
      String date = column.day().date();
      // Dates that go on without a gap are one block, however many weeks they fill.
      boolean goesOn =
          last != null && last.end() == column.index() && !date.isEmpty() && !seen.contains(date);
      if (last == null || (!day.equals(key(last.day())) && seen.contains(day) && !goesOn)) {
        weeks.add(new ArrayList<>());
        seen.clear();
      }
      seen.add(day);
      seen.add(date);
      last = column;
      weeks.get(weeks.size() - 1).add(column);
    }
    return weeks;
  }

  private static Object key(DayHeading day) {
    return day.weekday() == null ? day.date() : day.weekday();
  }
}
