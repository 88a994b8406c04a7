package org.asunani.staff.calendar.timetable.file;

import java.util.List;
import java.util.stream.IntStream;
import org.asunani.staff.calendar.timetable.file.GridHeader.GridColumn;

/** One week's columns under a header. A title is looked for from {@code left} on. */
record GridBlock(
    SheetCells cells,
    HeaderDays header,
    Span rows,
    Span labels,
    int periodColumn,
    int left,
    List<GridColumn> columns) {
  /** The columns or rows from one to just before another. */
  record Span(int from, int to) {
    IntStream indexes() {
      return IntStream.range(from, to);
    }
  }

  int right() {
    return columns.get(columns.size() - 1).end();
  }

  List<DayHeading> days() {
    return columns.stream().map(GridColumn::day).distinct().toList();
  }

  boolean hasPeriodsAcross() {
    return columns.stream().anyMatch(column -> column.period() > 0);
  }

  List<SheetCell> labels(int row) {
    return cells.filled(row, labels.from(), labels.to());
  }

  /** A merged cell comes once, and not at all if it is also the row's label. */
  List<SheetCell> values(int row) {
    List<SheetCell> own = labels(row);
    return columns.stream()
        .flatMap(column -> cells.filled(row, column.index(), column.end()).stream())
        .filter(cell -> !own.contains(cell))
        .distinct()
        .toList();
  }

  SheetCell corner() {
    return columns.get(0).day().cell();
  }

  /** Of the labels' columns, that with the most periods; -1 if none has any. */
  static int periodColumn(SheetCells cells, Span rows, Span labels) {
    int best = -1;
    long most = 1;
    for (int column : labels.indexes().toArray()) {
      List<Integer> periods =
          rows.indexes()
              .mapToObj(row -> cells.at(row, column))
              .distinct()
              .flatMap(cell -> DayLabel.period(cell.text()).stream())
              .toList();
      // A table to the left may count lessons, but its numbers do not follow one another.
      long count =
          IntStream.range(0, periods.size())
              .filter(i -> i == 0 || periods.get(i) == periods.get(i - 1) + 1)
              .count();
      if (count >= most) {
        best = column;
        most = count;
      }
    }
    return best;
  }
}
