package org.asunani.staff.shared.file;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.asunani.staff.shared.input.Refusal;

/**
 * A CSV file or an Excel workbook, as people save them, reduced to headers and rows of text. A
 * workbook's dates come as YYYY-MM-DD, and its numbers unformatted.
 *
 * @param preamble the lines above the header, such as a title
 * @param rows those below the header that are not empty
 * @param unreadSheets the names of a workbook's other visible sheets that are not empty
 */
public record Table(
    List<String> preamble, List<String> headers, List<Row> rows, List<String> unreadSheets) {
  public static final int MAX_ROWS = 20_000;
  static final int MAX_COLUMNS = 256;

  /**
   * A row of tidied cells.
   *
   * @param line where it begins in a text file, or its number in a sheet
   */
  public record Row(int line, List<String> cells) {
    /** Empty where the row is shorter. */
    public String get(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }

    /** Empty, too, where the table has no such column. */
    public String get(OptionalInt column) {
      return column.isPresent() ? get(column.getAsInt()) : "";
    }

    long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  /**
   * Throws a refusal that names the cause, where the file cannot be read or is past a bound.
   *
   * @param expectedHeaders every name that the caller knows; they tell the header from a preamble,
   *     and the table's sheet from the others
   */
  public static Table read(byte[] file, Collection<String> expectedHeaders) {
    FileText.requireSize(file);
    Set<String> expected = folded(expectedHeaders);
    List<Sheet> sheets =
        switch (FileMagic.valueOf(file)) {
          case OOXML -> Workbooks.readXlsx(file);
          case OLE2 -> Workbooks.readXls(file);
          case PDF, JPEG, PNG, GIF, TIFF, RTF -> throw Refusal.invalid("file", "file.not_text");
          default -> List.of(DelimitedText.read(FileText.decode(file), expected));
        };
    Sheet best =
        sheets.stream()
            .filter(sheet -> !sheet.rows().isEmpty())
            .max(comparing(sheet -> sheet.header(expected), Sheet.Header.BY_LIKELIHOOD))
            .orElseThrow(() -> Refusal.invalid("file", "file.empty"));
    long known = best.header(expected).knownNames();
    // One known name may be chance, as in a sheet of notes on the columns. Two are a table.
    List<String> rivals =
        sheets.stream()
            .filter(sheet -> sheet.rows().size() > 1 && known > 0)
            .filter(sheet -> sheet.header(expected).knownNames() >= Math.min(known, 2))
            .map(Sheet::name)
            .toList();
    if (rivals.size() > 1) {
      throw Refusal.invalid("file", "file.several_sheets", String.join(", ", rivals));
    }
    return best.toTable(
        expected,
        sheets.stream()
            .filter(sheet -> !sheet.rows().isEmpty())
            .map(Sheet::name)
            .filter(name -> !name.equals(best.name()))
            .toList());
  }

  /** The column under the first of these names that the table has, in any case or width. */
  public OptionalInt column(String... names) {
    for (String name : Arrays.stream(names).map(FileText::fold).toList()) {
      int[] found =
          IntStream.range(0, headers.size())
              .filter(i -> FileText.fold(headers.get(i)).equals(name))
              .toArray();
      if (found.length > 1) {
        throw Refusal.invalid("file", "file.repeated_header", headers.get(found[0]));
      }
      if (found.length == 1) {
        return OptionalInt.of(found[0]);
      }
    }
    return OptionalInt.empty();
  }

  /** As {@link #column}, but refuses, and lists the headers that it found. */
  public int requireColumn(String... names) {
    return column(names)
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "file", "file.no_column", names[0], String.join(", ", namedHeaders())));
  }

  public List<String> namedHeaders() {
    return headers.stream().filter(header -> !header.isEmpty()).toList();
  }

  private static Set<String> folded(Collection<String> names) {
    return names.stream().map(FileText::fold).filter(name -> !name.isEmpty()).collect(toSet());
  }
}
