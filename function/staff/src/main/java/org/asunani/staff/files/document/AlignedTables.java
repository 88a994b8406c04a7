package org.asunani.staff.files.document;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.document.Cell.Kind;

/** Finds the tables that have no lines between their columns, by how their words line up. */
final class AlignedTables {
  /** Lines of prose in columns line up too, but are longer than this many letters' height. */
  private static final double MAX_MEAN_WIDTH = 8;

  /** In letters' height. */
  private static final double MAX_ROW_GAP = 3;

  private final List<Piece> header;
  private final boolean byDay;
  private final List<Piece> taken = new ArrayList<>();
  private final List<Cell> cells = new ArrayList<>();
  private int rows;

  private AlignedTables(List<Piece> header) {
    this.header = header;
    this.byDay = namesDays(header);
  }

  /** Takes the phrases of the tables that it finds out of {@code phrases}. */
  static List<PdfTable> take(List<Piece> phrases, int page, Effort effort) {
    List<List<Piece>> levels =
        Writing.levels(phrases.stream().filter(p -> p.flow() == Piece.Flow.ACROSS).toList());
    List<PdfTable> tables = new ArrayList<>();
    Set<Piece> taken = new HashSet<>();
    int at = 0;
    while (at < levels.size()) {
      List<Piece> header = levels.get(at);
      var table = new AlignedTables(header);
      if (header.size() <= TableText.MAX_COLUMNS
          && (table.byDay || header.size() > (isDate(header.get(0)) ? 1 : 2))) {
        table.read(levels.subList(at, levels.size()), page);
        effort.compare(10L * table.taken.size() * header.size());
      }
      if (table.isTable()) {
        tables.add(table.toTable());
        taken.addAll(table.taken);
        at += table.rows;
      } else {
        at++;
      }
    }
    phrases.removeIf(taken::contains);
    return tables;
  }

  private static boolean namesDays(List<Piece> level) {
    List<String> texts = level.stream().map(Piece::text).toList();
    return Cell.areAll(Kind.WEEKDAY, texts) || Cell.areAll(Kind.DATE, texts);
  }

  private static boolean isDate(Piece phrase) {
    return Cell.kindOf(phrase.text()) == Kind.DATE;
  }

  private void read(List<List<Piece>> levels, int page) {
    Piece above = header.get(0);
    for (List<Piece> level : levels) {
      Piece first = level.get(0);
      if (first.box().top() - above.box().bottom() > above.size() * MAX_ROW_GAP
          || (rows > 0 && byDay && namesDays(level) && level.size() > header.size())) {
        return;
      }
      List<Cell> row = level.stream().flatMap(phrase -> place(phrase).stream()).toList();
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
  private boolean fits(List<Cell> row, Piece first) {
    if (row.size() > 1) {
      return byDay || row.stream().map(Cell::column).distinct().count() == row.size();
    }
    if (rows > 0 && !byDay) {
      return isDate(first);
    }
    Cell only = row.get(0);
    return byDay
        && only.endColumn() - only.column() == 1
        && first.box().width() < header.get(1).box().x() - header.get(0).box().x();
  }

  /** Column 0 is for what stands to the left of all headings. Empty where it is in doubt. */
  private Optional<Cell> place(Piece phrase) {
    String text = Writing.text(List.of(phrase));
    Box box = phrase.box();
    List<Integer> nearest =
        IntStream.range(0, header.size())
            .boxed()
            .sorted(comparingDouble(i -> gap(i, box)))
            .toList();
    List<Integer> under = nearest.stream().filter(i -> gap(i, box) < 0).sorted().toList();
    if (!under.isEmpty()) {
      return Optional.of(
          new Cell(rows, rows + 1, under.get(0) + 1, under.get(under.size() - 1) + 2, text));
    }
    if (box.right() <= header.get(0).box().left()) {
      return Optional.of(new Cell(rows, rows + 1, 0, 1, text));
    }
    int best = nearest.get(0);
    boolean clear = gap(best, box) * 2 < gap(nearest.get(1), box);
    return clear
        ? Optional.of(new Cell(rows, rows + 1, best + 1, best + 2, text))
        : Optional.empty();
  }

  private double gap(int column, Box box) {
    return header.get(column).box().gapAcross(box);
  }

  private boolean isTable() {
    double meanWidth =
        taken.stream().mapToDouble(p -> p.box().width() / p.size()).average().orElse(0);
    return byDay
        ? rows > 1
        : rows > 2
            && (meanWidth <= MAX_MEAN_WIDTH
                || taken.stream().filter(AlignedTables::isDate).count() > 2);
  }

  private PdfTable toTable() {
    int unused = cells.stream().mapToInt(Cell::column).min().orElse(0);
    return new PdfTable(
        taken.stream().map(Piece::box).reduce(Box::with).orElseThrow(),
        header.stream().map(phrase -> PdfTable.edge(phrase.box().left())).toList(),
        cells.stream()
            .map(
                c ->
                    new Cell(
                        c.row(), c.endRow(), c.column() - unused, c.endColumn() - unused, c.text()))
            .toList());
  }
}
