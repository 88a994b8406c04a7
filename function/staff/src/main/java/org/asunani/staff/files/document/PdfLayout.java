package org.asunani.staff.files.document;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;

import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.asunani.staff.base.input.Allowance;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.text.Message;

/** Puts a PDF's pages together from their prose and their tables. */
final class PdfLayout {
  /** How often positions may be compared with one another. Each search takes its share first. */
  private final Allowance comparisons = new Allowance(300_000_000, PdfText::tooLong);

  private final StringBuilder text = new StringBuilder();

  /** The last table is not yet written, since the next page may continue it. */
  private final List<TableCell> pending = new ArrayList<>();

  private List<Long> pendingEdges = List.of();

  final List<DocumentTable> endedTables = new ArrayList<>();
  final Set<Message> remarks = new LinkedHashSet<>();

  /**
   * Adds the next page.
   *
   * @param plain PDFBox's own reading, which knows more scripts, and serves for plain prose, or
   *     empty
   */
  void add(int page, List<PlacedText> written, DrawnLines drawn, String plain) {
    List<Box> lines = drawn.lines();
    List<Line2D> slants = drawn.slants();
    // Each line is compared with each letter, and with each other line.
    comparisons.take((long) (written.size() + lines.size()) * (lines.size() + slants.size()));
    List<PlacedText> letters = PdfPhrases.withoutRuby(written, comparisons);
    if (letters.size() < written.size()) {
      remarks.add(Message.of("document.ruby"));
    }
    Set<PlacedText> struck = PdfPhrases.struck(letters, lines);
    letters.removeIf(struck::contains);
    quote("document.struck", page, List.copyOf(struck));
    // These stay, since a slanting line may as well be an arrow or a part of a drawing.
    quote("document.slashed", page, letters.stream().filter(l -> l.isSlashed(slants)).toList());
    List<PdfTable> tables = RuledTables.take(letters, lines, pendingEdges, comparisons);
    List<PlacedText> phrases = PdfPhrases.phrases(letters);
    tables.addAll(AlignedTables.take(phrases, page, comparisons, remarks));
    if (!tables.isEmpty()) {
      remarks.add(Message.of("document.pdf_tables"));
    }
    boolean across = phrases.stream().noneMatch(p -> p.flow() == PlacedText.Flow.DOWN);
    if (tables.isEmpty() && across && !plain.isEmpty() && letters.size() == written.size()) {
      addProse(PdfPhrases.searchable(plain));
      return;
    }
    tables.sort(comparingDouble(table -> table.box().top()));
    comparisons.take((long) tables.size() * phrases.size());
    Map<Integer, List<PlacedText>> before =
        phrases.stream().collect(groupingBy(phrase -> tableAfter(phrase.box(), tables)));
    for (int i = 0; i <= tables.size(); i++) {
      String prose = PdfPhrases.text(before.getOrDefault(i, List.of()));
      // A page's number would part a table from its rest.
      if (pending.isEmpty() || !prose.matches("[- ]*" + page + "( ?/ ?\\d+)?[- ]*")) {
        addProse(prose);
      }
      if (i < tables.size()) {
        addTable(tables.get(i), i == 0);
      }
    }
  }

  private void quote(String key, int page, List<PlacedText> letters) {
    String words = PdfPhrases.text(PdfPhrases.phrases(letters)).replace('\n', ' ');
    if (!words.isEmpty()) {
      remarks.add(Message.of(key, page, FileText.shorten(words, 99)));
    }
  }

  /** A title is often written long after its table, so its place decides where it goes. */
  private static int tableAfter(Box phrase, List<PdfTable> tables) {
    int[] below =
        IntStream.range(0, tables.size())
            .filter(i -> tables.get(i).box().bottom() > phrase.y())
            .toArray();
    return IntStream.of(below)
        .filter(i -> tables.get(i).box().gapAcross(phrase) < 0)
        .findFirst()
        .orElse(below.length == 0 ? tables.size() : below[0]);
  }

  private void addTable(PdfTable table, boolean firstOfPage) {
    if (!firstOfPage || !pendingEdges.equals(table.edges())) {
      writePending();
    }
    int rows = pending.stream().mapToInt(TableCell::endRow).max().orElse(0);
    table.cells().forEach(cell -> pending.add(cell.moved(rows, 0)));
    pendingEdges = table.edges();
    Document.requireLength(pending.size() * 10L);
  }

  private void addProse(String prose) {
    if (!prose.isEmpty()) {
      writePending();
      Document.appendLine(text, prose);
    }
  }

  private void writePending() {
    var table = DocumentTable.of(pending, remarks);
    if (!pending.isEmpty()) {
      endedTables.add(table);
    }
    Document.appendLine(text, table.written());
    pending.clear();
    pendingEdges = List.of();
  }

  String text() {
    writePending();
    return text.toString().strip();
  }
}
