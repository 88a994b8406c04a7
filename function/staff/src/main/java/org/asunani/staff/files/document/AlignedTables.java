package org.asunani.staff.files.document;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.asunani.staff.base.input.Allowance;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;

/** Finds the tables that have no lines between their columns, by how their words line up. */
final class AlignedTables {
  /** Lines of prose in columns line up too, but are longer than this many letters' height. */
  private static final double MAX_MEAN_WIDTH = 8;

  /** In letters' height. */
  private static final double MAX_ROW_GAP = 3;

  private final List<PlacedText> header;
  private final boolean byDay;
  private final List<PlacedText> taken = new ArrayList<>();
  private final List<TableCell> cells = new ArrayList<>();
  private int rows;

  private AlignedTables(List<PlacedText> header) {
    this.header = header;
    this.byDay = namesDays(header);
  }

  /** Takes the phrases of the tables that it finds out of {@code phrases}. */
  static List<PdfTable> take(
      List<PlacedText> phrases, int page, Allowance comparisons, Set<Message> remarks) {
    var across = phrases.stream().filter(p -> p.flow() == PlacedText.Flow.ACROSS).toList();
    List<List<PlacedText>> levels = PdfPhrases.levels(across);
    List<PdfTable> tables = new ArrayList<>();
    Set<PlacedText> taken = new HashSet<>();
    for (int at = 0; at < levels.size(); at++) {
      List<PlacedText> header = levels.get(at);
      var table = new AlignedTables(header);
      if (header.size() <= TableText.MAX_COLUMNS
          && (table.byDay || header.size() > (isDate(header.get(0)) ? 1 : 2))) {
        table.read(levels.subList(at, levels.size()), page);
        comparisons.take(10L * table.taken.size() * header.size());
      }
      if (table.isTable()) {
        table
            .runTogether()
            .ifPresent(
                cell ->
                    remarks.add(
                        Message.of(
                            "document.run_together", page, FileText.shorten(cell.text(), 40))));
        tables.add(table.toTable());
        taken.addAll(table.taken);
        at += table.rows - 1;
      }
    }
    phrases.removeIf(taken::contains);
    return tables;
  }

  private static boolean namesDays(List<PlacedText> level) {
    List<String> texts = level.stream().map(PlacedText::text).toList();
    return HeadingKind.WEEKDAY.fitsRow(texts) || HeadingKind.DATE.fitsRow(texts);
  }

  private static boolean isDate(PlacedText phrase) {
    return HeadingKind.of(phrase.text()) == HeadingKind.DATE;
  }

  private void read(List<List<PlacedText>> levels, int page) {
    PlacedText above = header.get(0);
    for (List<PlacedText> level : levels) {
      PlacedText first = level.get(0);
      if (first.box().top() - above.box().bottom() > above.size() * MAX_ROW_GAP
          || (rows > 0 && byDay && namesDays(level) && level.size() > header.size())) {
        return;
      }
      List<TableCell> row = level.stream().flatMap(phrase -> place(phrase).stream()).toList();
      if (row.size() < level.size() && byDay && level.size() > 1) {
        // A guess could put a lesson or a dish on the wrong day.
        throw Refusal.invalid("file", "document.unclear_table", page);
      }
      if (row.size() < level.size() || !fits(row, first)) {
        return;
      }
      cells.addAll(row);
      taken.addAll(level);
      above = first;
      rows++;
    }
  }

  /** One phrase alone is a day with nothing on it, or a further line inside a column of days. */
  private boolean fits(List<TableCell> row, PlacedText first) {
    if (row.size() > 1) {
      return byDay || row.stream().map(TableCell::column).distinct().count() == row.size();
    }
    if (rows > 0 && !byDay) {
      return isDate(first);
    }
    TableCell only = row.get(0);
    return byDay
        && only.endColumn() - only.column() == 1
        && first.box().width() < header.get(1).box().x() - header.get(0).box().x();
  }

  /** Column 0 is for what stands to the left of all headings. Empty where it is in doubt. */
  private Optional<TableCell> place(PlacedText phrase) {
    String text = PdfPhrases.text(List.of(phrase));
    Box box = phrase.box();
    List<Integer> nearest = new ArrayList<>(IntStream.range(0, header.size()).boxed().toList());
    List<Integer> under = nearest.stream().filter(i -> gap(i, box) < 0).toList();
    nearest.sort(comparingDouble(i -> gap(i, box)));
    if (!under.isEmpty()) {
      int last = under.get(under.size() - 1);
      return Optional.of(new TableCell(rows, rows + 1, under.get(0) + 1, last + 2, text));
    }
    if (box.right() <= header.get(0).box().left()) {
      return Optional.of(new TableCell(rows, rows + 1, 0, 1, text));
    }
    int best = nearest.get(0);
    boolean clear = gap(best, box) * 2 < gap(nearest.get(1), box);
    return Optional.of(new TableCell(rows, rows + 1, best + 1, best + 2, text)).filter(c -> clear);
  }

  private double gap(int column, Box box) {
    return header.get(column).box().gapAcross(box);
  }

  private boolean isTable() {
    double meanWidth =
        taken.stream().mapToDouble(p -> p.box().width() / p.size()).average().orElse(0);
    long dates = taken.stream().filter(AlignedTables::isDate).count();
    return byDay ? rows > 1 : rows > 2 && (meanWidth <= MAX_MEAN_WIDTH || dates > 2);
  }

  /** Words under several days or periods may be one cell, or neighbours that stand close. */
  private Optional<TableCell> runTogether() {
    long numbers =
        header.stream().filter(top -> HeadingKind.of(top.text()) == HeadingKind.NUMBER).count();
    return cells.stream()
        .filter(
            cell ->
                (byDay || numbers > 2)
                    && cell.endColumn() - cell.column() > 1
                    && cell.text().contains(" "))
        .findFirst();
  }

  private PdfTable toTable() {
    int unused = cells.stream().mapToInt(TableCell::column).min().orElse(0);
    return new PdfTable(
        Box.around(taken.stream().map(PlacedText::box).toList()),
        header.stream().map(phrase -> PdfTable.edge(phrase.box().left())).toList(),
        cells.stream().map(cell -> cell.moved(0, -unused)).toList());
  }
}
