package org.asunani.staff.shared.file;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler.SheetContentsHandler;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.asunani.staff.shared.input.Refusal;
import org.jspecify.annotations.Nullable;

/** Collects the cells of one worksheet, within the bounds on a table. */
final class Grid implements SheetContentsHandler {
  /** About what a cell takes in memory beside its text. It allows a million of them. */
  private static final int CELL_OVERHEAD = 48;

  private final NavigableMap<Integer, List<String>> rows = new TreeMap<>();
  private CellAddress next = CellAddress.A1;

  /** A workbook stores a text once however many cells hold it, so its size is no bound on this. */
  private long charsLeft = FileText.MAX_UNPACKED_BYTES;

  void put(CellAddress at, String text) {
    if (text.isBlank()) {
      return;
    }
    if (at.getColumn() >= Table.MAX_COLUMNS) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "file.too_wide", at.getRow() + 1, Table.MAX_COLUMNS);
    }
    charsLeft -= CELL_OVERHEAD + text.length();
    if (charsLeft < 0) {
      throw FileText.unpacksTooLarge();
    }
    List<String> row = rows.computeIfAbsent(at.getRow(), number -> new ArrayList<>());
    Sheet.requireRowCount(rows.size() - Sheet.HEAD_ROWS);
    widen(row, at.getColumn() + 1);
    row.set(at.getColumn(), text);
  }

  /** A cell that is merged over several rows, such as their common date, belongs to each. */
  void fillDown(CellRangeAddress merged) {
    List<String> top = rows.getOrDefault(merged.getFirstRow(), List.of());
    int column = merged.getFirstColumn();
    if (column < top.size()) {
      for (int row : rows.subMap(merged.getFirstRow(), false, merged.getLastRow(), true).keySet()) {
        put(new CellAddress(row, column), top.get(column));
      }
    }
  }

  Sheet toSheet(String name) {
    int width = rows.values().stream().mapToInt(List::size).max().orElse(0);
    var sheet = new Sheet(name);
    rows.forEach(
        (index, cells) -> {
          // A note in the margin is then a column without a name, and no fault of its row.
          widen(cells, width);
          sheet.add(index + 1, cells);
        });
    return sheet;
  }

  private static void widen(List<String> row, int width) {
    row.addAll(Collections.nCopies(Math.max(0, width - row.size()), ""));
  }

  @Override
  public void startRow(int index) {
    next = new CellAddress(index, 0);
  }

  @Override
  public void cell(@Nullable String address, @Nullable String text, @Nullable XSSFComment comment) {
    CellAddress at = address == null ? next : new CellAddress(address);
    next = new CellAddress(at.getRow(), at.getColumn() + 1);
    put(at, text == null ? "" : text);
  }

  @Override
  public void endRow(int index) {}
}
