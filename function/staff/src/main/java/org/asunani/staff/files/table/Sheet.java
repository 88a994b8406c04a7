package org.asunani.staff.files.table;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.ss.util.CellRangeAddress;
import org.asunani.staff.base.input.FileBytes;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.table.Table.Row;

/** The rows of a text file or of one worksheet, and its header. */
public record Sheet(
    String name, List<Row> rows, List<CellRangeAddress> merges, int maxRows, Unread unread) {
  /** What a worksheet has beside its rows. A hidden one is given none. */
  enum Unread {
    NOTHING,
    /** Comments, text boxes or pictures. */
    DRAWINGS,
    HIDDEN_SHEET
  }

  /** The header is looked for this far down. */
  public static final int HEAD_ROWS = 50;

  /** A row that may be the header. */
  record HeaderCandidate(int index, long knownNames, long filled, int width) {
    static final Comparator<HeaderCandidate> BY_LIKELIHOOD =
        comparingLong(HeaderCandidate::knownNames)
            .thenComparingLong(HeaderCandidate::filled)
            .thenComparingInt(header -> -header.index());
  }

  /** For a text file. */
  Sheet(int maxRows) {
    this("", new ArrayList<>(), List.of(), maxRows, Unread.NOTHING);
  }

  /** A table that was found in a document. */
  public static Sheet of(List<Row> rows, List<CellRangeAddress> merges) {
    return new Sheet("", rows, merges, Table.MAX_ROWS, Unread.NOTHING);
  }

  /** A file's sheets. A text file is one, whose separator the expected headers decide. */
  public static List<Sheet> read(byte[] file, HeaderNames expected, int maxRows) {
    FileBytes.requireSize(file);
    return switch (FileMagic.valueOf(file)) {
      case OOXML, OLE2 -> Workbooks.read(file, maxRows);
      case PDF, JPEG, PNG, GIF, TIFF, RTF -> throw Refusal.invalid("file", "file.not_text");
      default -> List.of(DelimitedText.read(FileBytes.decode(file), expected, maxRows));
    };
  }

  /** Tidies the cells, and leaves out an empty row. */
  void add(Row raw) {
    List<String> cells = raw.cells();
    if (cells.stream().allMatch(String::isEmpty)) {
      return;
    }
    if (cells.stream().skip(Table.MAX_COLUMNS).anyMatch(cell -> !cell.isBlank())) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "file.too_wide", raw.line(), Table.MAX_COLUMNS);
    }
    List<String> tidied =
        cells.stream()
            .limit(Table.MAX_COLUMNS)
            .map(cell -> cell.isEmpty() ? "" : FileText.tidy(cell))
            .toList();
    var row = new Row(raw.line(), tidied, raw.formatted());
    if (row.filled() > 0) {
      rows.add(row);
    }
    requireRowCount(rows.size() - HEAD_ROWS, maxRows);
  }

  /** The row with the most expected names; with none, the first of the fullest. */
  HeaderCandidate header(HeaderNames expected) {
    return IntStream.range(0, Math.min(HEAD_ROWS, rows.size()))
        .mapToObj(
            i ->
                new HeaderCandidate(
                    i,
                    expected.countIn(rows.get(i).cells()),
                    rows.get(i).filled(),
                    rows.get(i).cells().size()))
        .max(HeaderCandidate.BY_LIKELIHOOD)
        .orElse(new HeaderCandidate(0, 0, 0, 0));
  }

  Table toTable(HeaderNames expected, List<String> unreadSheets) {
    int at = header(expected).index();
    List<String> headers = rows.get(at).cells();
    List<Row> body =
        rows.stream()
            .skip(at + 1L)
            .dropWhile(row -> annotates(headers, row))
            // Pages or files that were pasted together repeat the header.
            .filter(row -> headers.size() == 1 || !row.cells().equals(headers))
            .toList();
    requireRowCount(body.size(), maxRows);
    for (Row row : body) {
      // Most often a comma in a text without quotes, whose rest would be lost.
      if (row.cells().stream().skip(headers.size()).anyMatch(cell -> !cell.isEmpty())) {
        throw Refusal.invalid("file", "file.extra_cells", row.line());
      }
    }
    List<String> preamble = rows.stream().limit(at).map(Row::asText).toList();
    return new Table(name, preamble, headers, body, unreadSheets);
  }

  /** Open-data exports label the header with a #word, and likewise the rows that describe it. */
  private static boolean annotates(List<String> headers, Row row) {
    return IntStream.range(0, headers.size())
        .anyMatch(i -> isLabel(headers.get(i)) && isLabel(row.get(i)));
  }

  private static boolean isLabel(String cell) {
    return cell.matches("#[a-zA-Z_]+");
  }

  public static void requireRowCount(int rows) {
    requireRowCount(rows, Table.MAX_ROWS);
  }

  public static void requireRowCount(int rows, int maxRows) {
    if (rows > maxRows) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "file.too_many_rows", maxRows);
    }
  }
}
