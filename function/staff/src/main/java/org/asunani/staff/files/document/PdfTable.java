package org.asunani.staff.files.document;

import java.util.List;
import java.util.stream.Stream;

/**
 * A table that was found on a page.
 *
 * @param edges where its columns begin, to the nearest few points
 */
record PdfTable(Box box, List<Long> edges, List<TableCell> cells) {
  static long edge(double x) {
    return Math.round(x / 4);
  }

  /** With the rest of it, from the next page. */
  PdfTable continuedBy(PdfTable rest) {
    int rows = cells.stream().mapToInt(TableCell::endRow).max().orElse(0);
    return new PdfTable(
        box,
        edges,
        Stream.concat(cells.stream(), rest.cells.stream().map(cell -> cell.moved(rows, 0)))
            .toList());
  }
}
