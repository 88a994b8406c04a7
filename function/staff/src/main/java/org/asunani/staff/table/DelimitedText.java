package org.asunani.staff.table;

import static java.util.Comparator.comparing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.asunani.staff.write.Refusal;

/** Text whose cells are separated by commas, semicolons or tabs. */
final class DelimitedText {
  /** What is left of a chat or a README that the table was copied from. */
  private static final Pattern CLOSING_FENCE = Pattern.compile("(?<=[\\r\\n])```\\s*+\\z");

  private DelimitedText() {}

  /** The separator is the one that gives the likeliest header. */
  static Sheet read(String file, Set<String> expectedHeaders) {
    String text = CLOSING_FENCE.matcher(file).replaceFirst("");
    char separator =
        Stream.of(',', ';', '\t')
            .max(comparing(c -> head(text, c).header(expectedHeaders), Sheet.Header.BY_LIKELIHOOD))
            .orElseThrow();
    var sheet = new Sheet("");
    parse(text, separator, sheet, Integer.MAX_VALUE);
    return sheet;
  }

  private static Sheet head(String text, char separator) {
    var sheet = new Sheet("");
    try {
      parse(text, separator, sheet, Sheet.HEAD_ROWS);
    } catch (Refusal e) {
      // The rows so far are enough to judge by. If this separator wins, the fault is met again.
    }
    return sheet;
  }

  private static void parse(String text, char separator, Sheet into, int maxRows) {
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(separator).setIgnoreSurroundingSpaces(true).get();
    int line = 1;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      Iterator<CSVRecord> records = parser.iterator();
      while (into.rows().size() < maxRows && records.hasNext()) {
        into.add(line, records.next().toList());
        line = (int) parser.getCurrentLineNumber() + 1;
      }
    } catch (IOException | UncheckedIOException e) {
      throw Refusal.invalid("file", "file.bad_quotes", line);
    }
  }
}
