package org.asunani.staff.files.document;

/** A cell of a table, with the rows and columns that it covers. Each end is one past the last. */
public record TableCell(int row, int endRow, int column, int endColumn, String text) {
  boolean isShort() {
    return text.length() <= HeadingKind.MAX_HEADING_CHARS;
  }

  boolean sharesAColumnWith(TableCell other) {
    return column < other.endColumn && other.column < endColumn;
  }

  String oneLine() {
    return text.replace('\n', ' ');
  }

  TableCell withText(String other) {
    return new TableCell(row, endRow, column, endColumn, other);
  }

  TableCell moved(int down, int right) {
    return new TableCell(row + down, endRow + down, column + right, endColumn + right, text);
  }
}
