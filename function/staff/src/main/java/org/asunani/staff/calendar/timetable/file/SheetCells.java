package org.asunani.staff.calendar.timetable.file;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.poi.ss.util.CellRangeAddress;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.table.CellText.Strike;
import org.asunani.staff.files.table.Sheet;
import org.asunani.staff.files.table.Table.Row;

/**
 * A sheet as it looks: a merged cell stands in every place that it covers.
 *
 * @param turned whether its rows are the sheet's columns
 */
record SheetCells(int height, int width, boolean turned, Lookup lookup) {
  /** A school of 200 classes has about 10,000. */
  private static final int MAX_CELLS = 200_000;

  interface Lookup {
    SheetCell at(int row, int column);
  }

  /** What is struck out counts as empty. */
  static SheetCells of(Sheet sheet) {
    List<Row> rows = sheet.rows();
    int width = rows.stream().mapToInt(SheetCells::usedWidth).max().orElse(0);
    for (CellRangeAddress merge : sheet.merges()) {
      width = Math.max(width, merge.getLastColumn() + 1);
    }
    requireFew((long) rows.size() * width);
    var cells = new SheetCell[rows.size()][width];
    // A sheet's empty rows are left out, but its merges count them.
    var indexOfSheetRow = new TreeMap<Integer, Integer>();
    for (int r = 0; r < rows.size(); r++) {
      Row row = rows.get(r);
      indexOfSheetRow.put(row.line() - 1, r);
      for (int c = 0; c < width; c++) {
        boolean empty = row.get(c).isEmpty() || row.strike(c) == Strike.WHOLE;
        // A date that is shown as its weekday alone stays a weekday.
        String text = row.get(c).chars().anyMatch(Character::isDigit) ? row.date(c) : row.get(c);
        cells[r][c] = empty ? SheetCell.EMPTY : new SheetCell(sheet.name(), row.line(), c, text);
      }
    }
    long covered = 0;
    for (CellRangeAddress merge : sheet.merges()) {
      SheetCell first = null;
      for (int r : indexOfSheetRow.subMap(merge.getFirstRow(), merge.getLastRow() + 1).values()) {
        first = first == null ? cells[r][merge.getFirstColumn()] : first;
        covered += merge.getLastColumn() + 1 - merge.getFirstColumn();
        requireFew(covered);
        Arrays.fill(cells[r], merge.getFirstColumn(), merge.getLastColumn() + 1, first);
      }
    }
    return new SheetCells(
        rows.size(), width, /* turned= */ false, (row, column) -> cells[row][column]);
  }

  private static int usedWidth(Row row) {
    int width = row.cells().size();
    while (width > 0 && row.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  private static void requireFew(long count) {
    if (count > MAX_CELLS) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "timetable.grid_too_large", MAX_CELLS);
    }
  }

  /** Empty outside the sheet. */
  SheetCell at(int row, int column) {
    return row >= 0 && row < height && column >= 0 && column < width
        ? lookup.at(row, column)
        : SheetCell.EMPTY;
  }

  /** Those that are not empty, from one column to just before another. A merged cell comes once. */
  List<SheetCell> filled(int row, int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(c -> at(row, c))
        .filter(cell -> !cell.isEmpty())
        .distinct()
        .toList();
  }

  /** Whether a cell begins in this column, and is not merged with the one to its left. */
  boolean begins(int row, int column) {
    return !at(row, column).isEmpty() && !at(row, column).equals(at(row, column - 1));
  }

  SheetCells replacing(Map<SheetCell, SheetCell> others) {
    return new SheetCells(
        height,
        width,
        turned,
        (row, column) -> others.getOrDefault(at(row, column), at(row, column)));
  }

  SheetCells transposed() {
    return new SheetCells(width, height, !turned, (row, column) -> lookup.at(column, row));
  }
}
