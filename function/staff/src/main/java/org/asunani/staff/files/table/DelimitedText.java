package org.asunani.staff.files.table;

import static java.util.Comparator.comparing;

import com.google.common.base.CharMatcher;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.asunani.staff.base.input.Allowance;
import org.asunani.staff.base.input.FileBytes;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.table.Table.Row;

/** Text whose cells are separated by commas, semicolons or tabs. */
public final class DelimitedText {
  /** What is left of a chat or a README that the table was copied from. */
  private static final Pattern CLOSING_FENCE = Pattern.compile("(?<=[\\r\\n])```\\s*+\\z");

  /** Empty rows are counted too. This is the height of a sheet, all of which Excel may save. */
  private static final int MAX_RECORDS = 1 << 20;

  private static final int HEAD_RECORDS = 200;

  /** The parser holds all the cells of a record at once, at many times their size. */
  private static final int MAX_RECORD_CHARS = 1 << 20;

  /** Empty cells are not counted. */
  private static final int MAX_CELLS = 2_000_000;

  /** Refuses a record that is too long, before the parser holds all of it. */
  private static final class BoundedReader extends StringReader {
    private int line = 1;
    private int inRecord;

    BoundedReader(String text) {
      super(text);
    }

    void beginRecord(int line) {
      this.line = line;
      inRecord = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      if (inRecord > MAX_RECORD_CHARS) {
        throw Refusal.of(Refusal.Code.TOO_LARGE, "file.line_too_long", line);
      }
      int count = super.read(buffer, offset, length);
      inRecord += count;
      return count;
    }
  }

  private DelimitedText() {}

  /** The separator is the one that gives the likeliest header. */
  static Sheet read(String file, HeaderNames expected, int maxRows) {
    String text = CLOSING_FENCE.matcher(file).replaceFirst("");
    var likelihood =
        Sheet.HeaderCandidate.BY_LIKELIHOOD.thenComparing(Sheet.HeaderCandidate::width);
    // The first wins a tie, as when the likeliest header is a lone 備考 under a pasted grid.
    boolean fullOfTabs = CharMatcher.is('\t').countIn(text) > text.lines().count();
    char separator =
        (fullOfTabs ? Stream.of('\t', ',', ';') : Stream.of(',', ';', '\t'))
            .max(comparing(c -> head(text, c).header(expected), likelihood))
            .orElseThrow();
    var sheet = new Sheet(maxRows);
    if (!parse(text, separator, sheet::add, MAX_RECORDS)) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "file.too_many_rows", maxRows);
    }
    return sheet;
  }

  /** Hands over each row of a file with commas as it stands, and keeps none. */
  public static void forEachRow(byte[] file, Consumer<Row> reader) {
    if (!parse(FileBytes.decode(file), ',', reader, MAX_RECORDS)) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "file.too_many_rows", MAX_RECORDS);
    }
  }

  private static Sheet head(String text, char separator) {
    var sheet = new Sheet(HEAD_RECORDS);
    try {
      parse(text, separator, sheet::add, HEAD_RECORDS);
    } catch (Refusal e) {
      // The rows so far are enough to judge by. If this separator wins, the fault is met again.
    }
    return sheet;
  }

  /** Returns whether it reached the end. */
  @CanIgnoreReturnValue
  private static boolean parse(String text, char separator, Consumer<Row> into, int maxRecords) {
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(separator).setIgnoreSurroundingSpaces(true).get();
    var source = new BoundedReader(text);
    var cells =
        new Allowance(MAX_CELLS, () -> Refusal.of(Refusal.Code.TOO_LARGE, "file.too_many_cells"));
    try (CSVParser parser = CSVParser.parse(source, format)) {
      Iterator<CSVRecord> records = parser.iterator();
      for (int read = 0; read < maxRecords && records.hasNext(); read++) {
        var row = new Row(source.line, records.next().stream().map(TextGuard::remove).toList());
        into.accept(row);
        cells.take(row.filled());
        source.beginRecord((int) parser.getCurrentLineNumber() + 1);
      }
      return !records.hasNext();
    } catch (IOException | UncheckedIOException e) {
      throw Refusal.invalid("file", "file.bad_quotes", source.line);
    }
  }
}
