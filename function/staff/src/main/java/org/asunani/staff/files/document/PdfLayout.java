package org.asunani.staff.files.document;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.asunani.staff.base.text.Message;
import org.jspecify.annotations.Nullable;

/** Puts a PDF's pages together from their prose and their tables. */
final class PdfLayout {
  private final Effort effort;
  private final StringBuilder text = new StringBuilder();

  /** Not yet written, since the next page may continue it. */
  private @Nullable PdfTable open;

  private boolean hasTables;
  private boolean hasRuby;

  PdfLayout(Effort effort) {
    this.effort = effort;
  }

  /**
   * Adds the next page.
   *
   * @param plain PDFBox's own reading, which knows more scripts, and serves for plain prose
   */
  void add(int page, List<Piece> written, List<Box> lines, String plain) {
    List<Piece> letters = Writing.withoutRuby(written, effort);
    boolean ruby = letters.size() < written.size();
    List<PdfTable> tables = RuledTables.take(letters, lines, effort);
    List<Piece> phrases = Writing.phrases(letters);
    tables.addAll(AlignedTables.take(phrases, page, effort));
    hasRuby |= ruby;
    hasTables |= !tables.isEmpty();
    if (tables.isEmpty() && !ruby && phrases.stream().noneMatch(p -> p.flow() == Piece.Flow.DOWN)) {
      addProse(Writing.searchable(plain));
      return;
    }
    tables.sort(comparingDouble(table -> table.box().top()));
    effort.compare((long) tables.size() * phrases.size());
    Map<Integer, List<Piece>> before =
        phrases.stream().collect(groupingBy(phrase -> tableAfter(phrase.box(), tables)));
    for (int i = 0; i <= tables.size(); i++) {
      String prose = Writing.text(before.getOrDefault(i, List.of()));
      // A page's number would part a table from its rest.
      if (open == null || !prose.matches("[- ]*" + page + "( ?/ ?\\d+)?[- ]*")) {
        addProse(prose);
      }
      if (i < tables.size()) {
        addTable(tables.get(i), i == 0);
      }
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
    if (firstOfPage && open != null && open.edges().equals(table.edges())) {
      open = open.continuedBy(table);
      Document.requireLength(open.cells().size() * 10L);
    } else {
      closeTable();
      open = table;
    }
  }

  private void addProse(String prose) {
    if (!prose.isEmpty()) {
      closeTable();
      append(prose);
    }
  }

  private void closeTable() {
    if (open != null) {
      append(TableText.of(open.cells()));
      open = null;
    }
  }

  private void append(String lines) {
    Document.requireLength((long) text.length() + lines.length());
    text.append(lines).append('\n');
  }

  String text() {
    closeTable();
    return text.toString().strip();
  }

  List<Message> remarks() {
    List<Message> remarks = new ArrayList<>();
    if (hasTables) {
      remarks.add(Message.of("document.pdf_tables"));
    }
    if (hasRuby) {
      remarks.add(Message.of("document.ruby"));
    }
    return remarks;
  }
}
