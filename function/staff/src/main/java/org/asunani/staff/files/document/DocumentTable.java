package org.asunani.staff.files.document;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.apache.poi.ss.util.CellRangeAddress;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.table.Sheet;
import org.asunani.staff.files.table.Table.Row;

/** A table of a Word file or a PDF, as cells and as its document's text has it. */
public record DocumentTable(List<TableCell> cells, String written) {
  /** Word counts the slivers between cells that do not line up as columns too. */
  private static final int MAX_PLACES_ACROSS = 256;

  static DocumentTable of(List<TableCell> cells, Set<Message> remarks) {
    return new DocumentTable(List.copyOf(cells), TableText.of(cells, remarks));
  }

  public String text() {
    return FileText.closeUp(FileText.tidy(written));
  }

  /** For the readers of workbooks. */
  public Sheet toSheet() {
    var rows = new TreeMap<Integer, Row>();
    List<CellRangeAddress> merges = new ArrayList<>();
    for (TableCell cell : cells) {
      if (cell.column() < 0 || cell.endColumn() > MAX_PLACES_ACROSS) {
        throw Document.tooLong();
      }
      if (!cell.text().isEmpty()) {
        List<String> row =
            rows.computeIfAbsent(cell.row(), at -> new Row(at + 1, new ArrayList<>())).cells();
        row.addAll(Collections.nCopies(Math.max(0, cell.endColumn() - row.size()), ""));
        row.set(cell.column(), cell.text());
        merges.add(
            new CellRangeAddress(
                cell.row(), cell.endRow() - 1, cell.column(), cell.endColumn() - 1));
      }
    }
    return Sheet.of(List.copyOf(rows.values()), merges);
  }
}
