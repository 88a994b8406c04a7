package org.asunani.staff.files.notice;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.asunani.staff.base.input.FileBytes;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.NoticeColumn;
import org.asunani.staff.files.document.Document;

/** Pasted text or a .txt file that is not a table. Its first line is its title. */
final class Prose {
  private static final int MAX_TITLE_CHARS = 80;
  private static final int MAX_HEADER_CHARS = 40;
  private static final int HEAD_CHARS = 50_000;
  private static final int HEAD_LINES = 200;
  private static final Pattern QUOTED =
      Pattern.compile("(?<![^,;\\t\\r\\n])(?:\"[^\"]*+\"){1,100}+");
  private static final Pattern SENTENCE_END = Pattern.compile("[.!?。！？]\\s*$");

  private Prose() {}

  /** Empty for any other name, so that a faulty CSV file is refused and not published whole. */
  static Optional<DocumentDrafts> read(String name, byte[] file, ImportChoices choices) {
    if (!name.toLowerCase(Locale.ROOT).endsWith(".txt")
        || choices.columns().values().stream().anyMatch(header -> !header.isEmpty())
        || FileMagic.valueOf(Arrays.copyOf(file, 64)) != FileMagic.UNKNOWN) {
      return Optional.empty();
    }
    String raw = FileBytes.decode(file);
    String text = FileText.tidy(raw);
    if (text.isEmpty() || isTable(raw.substring(0, Math.min(raw.length(), HEAD_CHARS)))) {
      return Optional.empty();
    }
    String first = text.lines().findFirst().orElseThrow();
    boolean isTitle = first.length() <= MAX_TITLE_CHARS && first.length() < text.length();
    String body = isTitle ? text.substring(first.length()).strip() : text;
    var document = new Document(body, text, List.of());
    return Optional.of(new DocumentDrafts(document, FileText.shorten(first, MAX_TITLE_CHARS)));
  }

  private static boolean isTable(String head) {
    // A quoted cell may hold separators and line ends.
    String unquoted =
        QUOTED.matcher(head).replaceAll(m -> m.group().replaceAll("[^\\p{L}\\p{N}]", "") + "_");
    List<String> lines =
        unquoted.lines().filter(line -> !line.isBlank()).limit(HEAD_LINES).toList();
    boolean oneColumn = lines.size() > 1 && NoticeColumn.TITLE.isHeader(lines.get(0));
    return oneColumn || "\t,;".chars().anyMatch(separator -> isTable(lines, (char) separator));
  }

  private static boolean isTable(List<String> lines, char separator) {
    for (int at = 0; at < lines.size(); at++) {
      List<String> cells =
          Splitter.on(separator).trimResults().omitEmptyStrings().splitToList(lines.get(at));
      if (cells.size() < 2) {
        continue;
      }
      if (NoticeColumn.ANY.countIn(cells) > 1) {
        return true;
      }
      List<String> rows =
          lines.subList(at, lines.size()).stream().filter(line -> isRow(line, separator)).toList();
      boolean headerLike =
          cells.stream()
              .allMatch(
                  cell -> cell.length() <= MAX_HEADER_CHARS && !SENTENCE_END.matcher(cell).find());
      if (headerLike && rows.size() > 1 && rows.size() * 3 >= lines.size() * 2) {
        return true;
      }
    }
    return false;
  }

  /** In a sentence, a space follows each comma. A tab that only indents is no separator. */
  private static boolean isRow(String line, char separator) {
    if (separator == '\t') {
      return line.stripLeading().contains("\t") || line.startsWith("\t\t");
    }
    String inner = CharMatcher.is(separator).trimTrailingFrom(line.strip());
    return inner
                .replace(separator + " ", "")
                .replaceAll("\\d,\\d{3}(?!\\d|[-/])", "")
                .indexOf(separator)
            >= 0
        || (inner.indexOf(separator) >= 0 && !SENTENCE_END.matcher(inner).find());
  }
}
