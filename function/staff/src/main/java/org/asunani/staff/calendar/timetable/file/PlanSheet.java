package org.asunani.staff.calendar.timetable.file;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.asunani.staff.calendar.timetable.file.GridValues.GridRow;
import org.asunani.staff.files.table.Sheet;

/** A sheet or a document's table. Tells the lines of its grids from the titles and prose around. */
final class PlanSheet {
  /** These name a teacher or a place, and still head what families are to read. */
  private static final Pattern FOR_FAMILIES =
      Pattern.compile(
          "(?i)担任(?:より|から)\\P{L}*$|場所[:：]|教室[:：]|欠席の?連絡|from (?:the|your) teacher|room:");

  final String name;
  final SheetCells cells;
  final PlanTitles titles;

  private final List<Integer> lines;
  private final Set<Integer> linesInGrids = new HashSet<>();
  private int rowsAboveGrids;
  private boolean dated;

  PlanSheet(Sheet sheet, PlanTitles titles) {
    this.name = sheet.name();
    this.cells = SheetCells.of(sheet);
    this.titles = titles;
    lines = sheet.rows().stream().map(row -> row.line()).toList();
    titles.add(name);
  }

  /** Takes what stands above the block, and in its corner, as titles. */
  void begin(GridBlock block) {
    HeaderDays header = block.header();
    int top = block.cells().turned() ? block.columns().get(0).index() : header.top();
    for (; rowsAboveGrids < top; rowsAboveGrids++) {
      if (!linesInGrids.contains(rowsAboveGrids)) {
        titles.add(text(rowsAboveGrids));
      }
    }
    for (int row = header.top(); row <= header.bottom() && !block.cells().turned(); row++) {
      block.labels(row).forEach(cell -> titles.add(cell.text()));
    }
    cover(block, block.rows().from() - 1);
  }

  void end(GridBlock block, List<GridRow> rows, boolean hasDates) {
    dated |= hasDates;
    rows.forEach(row -> cover(block, row.index()));
  }

  private void cover(GridBlock block, int lastRow) {
    // Where the days run down, the row of periods is just above them.
    IntStream rows =
        block.cells().turned()
            ? IntStream.range(
                Math.min(
                    block.periodColumn() < 0 ? lines.size() : block.periodColumn(),
                    block.columns().get(0).index() - 1),
                block.right())
            : IntStream.rangeClosed(block.header().top(), lastRow);
    rows.forEach(linesInGrids::add);
  }

  /**
   * Its titles and messages. Rows of several cells, such as a tally, and what stands under a
   * heading such as 反省 are more likely the teacher's own.
   */
  List<String> prose(TimetableDraft draft) {
    List<String> prose = new ArrayList<>();
    boolean underGrid = false;
    for (int row = 0; row < cells.height(); row++) {
      List<SheetCell> filled = cells.filled(row, 0, cells.width());
      boolean inGrid = linesInGrids.contains(row);
      underGrid |= inGrid;
      boolean forStaff =
          underGrid
              && filled.stream()
                  .limit(1)
                  .filter(cell -> !FOR_FAMILIES.matcher(cell.text()).find())
                  .anyMatch(cell -> DayField.allIn(cell).contains(DayField.IGNORED));
      if (forStaff && !inGrid && filled.size() == 1) {
        if (dated) {
          draft.remark("grid.teachers_own", filled.get(0).excerpt());
        }
        break;
      }
      boolean message =
          filled.size() <= 2
              && filled.stream().anyMatch(cell -> cell.isSentence() && !draft.isUsed(cell));
      if (!forStaff && (!underGrid || message || (!inGrid && filled.size() == 1))) {
        prose.add(text(row));
        filled.stream().filter(cell -> dated).forEach(draft::use);
      }
    }
    return prose;
  }

  /** A cell that is merged downwards counts in its first row. */
  private String text(int row) {
    return cells.filled(row, 0, cells.width()).stream()
        .filter(cell -> cell.line() == lines.get(row))
        .map(SheetCell::text)
        .collect(Collectors.joining(" "));
  }
}
