package org.asunani.staff.files.document;

import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Finds the tables whose cells are set apart by lines. */
final class RuledTables {
  private static final int MAX_PLACES = 100_000;

  private final double[] xs;
  private final double[] ys;

  /** Whether a line runs along the top, or the left, of each place between the lines. */
  private final boolean[][] closedAbove;

  private final boolean[][] closedLeft;

  private RuledTables(List<Box> lines, Box frame) {
    xs =
        edges(
            lines.stream().filter(line -> line.width() == 0).mapToDouble(Box::x),
            frame.left(),
            frame.right());
    ys =
        edges(
            lines.stream().filter(line -> line.height() == 0).mapToDouble(Box::y),
            frame.top(),
            frame.bottom());
    if ((long) xs.length * ys.length > MAX_PLACES) {
      throw Effort.spent();
    }
    closedAbove = new boolean[ys.length][xs.length];
    closedLeft = new boolean[ys.length][xs.length];
    for (Box line : lines) {
      int row = nearest(ys, line.top());
      int column = nearest(xs, line.left());
      for (int x = column; x < nearest(xs, line.right()); x++) {
        closedAbove[row][x] = true;
      }
      for (int y = row; y < nearest(ys, line.bottom()); y++) {
        closedLeft[y][column] = true;
      }
    }
  }

  /** Takes the letters of the tables that it finds out of {@code letters}. */
  static List<PdfTable> take(List<Piece> letters, List<Box> lines, Effort effort) {
    List<PdfTable> tables = new ArrayList<>();
    for (List<Box> net : nets(lines, effort)) {
      Box frame = frame(net);
      effort.compare(letters.size());
      List<Piece> inside = letters.stream().filter(l -> frame.holdsCentreOf(l.box())).toList();
      if (inside.isEmpty()) {
        continue;
      }
      var grid = new RuledTables(net, frame);
      effort.compare(100L * grid.xs.length * grid.ys.length + 100L * inside.size());
      net.addAll(grid.undrawnRows(inside, frame));
      List<Cell> cells = new RuledTables(net, frame).cells(inside);
      if (cells.stream().map(Cell::row).distinct().count() > 1
          && cells.stream().map(Cell::column).distinct().count() > 1) {
        tables.add(
            new PdfTable(frame, Arrays.stream(grid.xs).mapToObj(PdfTable::edge).toList(), cells));
        letters.removeIf(letter -> frame.holdsCentreOf(letter.box()));
      }
    }
    return tables;
  }

  /** Lines that meet. The smallest come first, since a table may stand inside a page's frame. */
  private static List<List<Box>> nets(List<Box> lines, Effort effort) {
    effort.compare((long) lines.size() * lines.size());
    List<Box> loose = new ArrayList<>(lines);
    List<List<Box>> nets = new ArrayList<>();
    while (!loose.isEmpty()) {
      List<Box> net = new ArrayList<>(List.of(loose.remove(loose.size() - 1)));
      for (int i = 0; i < net.size(); i++) {
        Box line = net.get(i);
        loose.stream().filter(other -> other.touches(line, Rules.NEAR)).forEach(net::add);
        loose.removeIf(other -> other.touches(line, Rules.NEAR));
      }
      if (net.size() > 2) {
        nets.add(net);
      }
    }
    nets.sort(comparingDouble(net -> frame(net).width() * frame(net).height()));
    return nets;
  }

  private static Box frame(List<Box> net) {
    return net.stream().reduce(Box::with).orElseThrow();
  }

  /** Where only the columns are ruled, each date or number of the first one begins a row. */
  private List<Box> undrawnRows(List<Piece> letters, Box frame) {
    List<Piece> starts =
        Writing.levels(letters.stream().filter(l -> index(xs, l.box().x()) == 0).toList()).stream()
            .map(level -> Piece.join(level, Piece.Flow.ACROSS))
            .filter(
                line ->
                    List.of(Cell.Kind.DATE, Cell.Kind.NUMBER).contains(Cell.kindOf(line.text())))
            .toList();
    return Writing.runs(starts, (a, b) -> index(ys, a.box().y()) == index(ys, b.box().y())).stream()
        .filter(inOneCell -> inOneCell.size() > 2)
        .flatMap(inOneCell -> inOneCell.stream().skip(1))
        .map(line -> new Box(frame.left(), line.box().top(), frame.right(), line.box().top()))
        .toList();
  }

  private List<Cell> cells(List<Piece> letters) {
    // A cell reaches right and down from its corner until it meets a line.
    Cell[][] owners = new Cell[ys.length][xs.length];
    for (int row = 0; row < ys.length - 1; row++) {
      for (int column = 0; column < xs.length - 1; column++) {
        if (owners[row][column] == null) {
          claim(owners, row, column);
        }
      }
    }
    Map<Cell, List<Piece>> held = new LinkedHashMap<>();
    for (Piece letter : letters) {
      Cell owner = owners[index(ys, letter.box().y())][index(xs, letter.box().x())];
      if (owner != null) {
        held.computeIfAbsent(owner, cell -> new ArrayList<>()).add(letter);
      }
    }
    List<Cell> cells = new ArrayList<>();
    held.forEach(
        (at, own) ->
            cells.add(
                new Cell(at.row(), at.endRow(), at.column(), at.endColumn(), Writing.ofCell(own))));
    cells.removeIf(cell -> cell.text().isEmpty());
    return cells;
  }

  private void claim(Cell[][] owners, int row, int column) {
    int endColumn = column + 1;
    while (endColumn < xs.length - 1
        && !closedLeft[row][endColumn]
        && owners[row][endColumn] == null) {
      endColumn++;
    }
    int endRow = row + 1;
    while (endRow < ys.length - 1 && isOpenAbove(endRow, column, endColumn)) {
      endRow++;
    }
    var cell = new Cell(row, endRow, column, endColumn, "");
    for (int y = row; y < endRow; y++) {
      Arrays.fill(owners[y], column, endColumn, cell);
    }
  }

  private boolean isOpenAbove(int row, int column, int endColumn) {
    for (int x = column; x < endColumn; x++) {
      if (closedAbove[row][x] || (x > column && closedLeft[row][x])) {
        return false;
      }
    }
    return true;
  }

  /** The outer ones need not be drawn. */
  private static double[] edges(DoubleStream drawn, double first, double last) {
    DoubleStream inner = drawn.filter(at -> at > first + Rules.NEAR && at < last - Rules.NEAR);
    return DoubleStream.concat(inner.distinct(), DoubleStream.of(first, last)).sorted().toArray();
  }

  private static int index(double[] edges, double at) {
    int found = Arrays.binarySearch(edges, at);
    return Math.max(0, Math.min(edges.length - 2, found >= 0 ? found : -found - 2));
  }

  private static int nearest(double[] edges, double at) {
    int before = index(edges, at);
    return at - edges[before] <= edges[before + 1] - at ? before : before + 1;
  }
}
