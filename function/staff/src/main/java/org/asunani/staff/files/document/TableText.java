package org.asunani.staff.files.document;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.staff.files.document.Cell.Kind;

/**
 * Writes a table as lines that each stand alone, since search and the model see only some lines of
 * a notice: "1組 月: 数学" for a timetable, and "日付: 1/20 | 行事: 遠足" for a list.
 */
final class TableText {
  static final int MAX_COLUMNS = 64;

  /** A longer cell is prose that a table only lays out. */
  private static final int MAX_VALUE_CHARS = 120;

  private static final Pattern VALUE =
      Pattern.compile("(?U)\\d[:：]\\d\\d|\\d[月/]\\d|\\d時\\d|\\d円|。");

  private final List<List<Cell>> rows;
  private final Map<Kind, List<Cell>> headings = new EnumMap<>(Kind.class);
  private final Set<Cell> unusedHeadings = new LinkedHashSet<>();
  private final Set<Cell> written = new HashSet<>();
  private final StringBuilder text = new StringBuilder();

  private TableText(List<Cell> cells) {
    rows =
        List.copyOf(
            cells.stream()
                .filter(cell -> !cell.text().isEmpty())
                .sorted(comparingInt(Cell::column))
                .collect(groupingBy(Cell::row, TreeMap::new, toList()))
                .values());
    if (rows.stream().anyMatch(row -> row.size() > MAX_COLUMNS)) {
      throw Document.tooLong();
    }
  }

  static String of(List<Cell> cells) {
    return new TableText(cells).write();
  }

  private String write() {
    List<Cell> reaching = new ArrayList<>();
    boolean begun = false;
    for (int i = 0; i < rows.size(); i++) {
      List<Cell> row = rows.get(i);
      reaching.removeIf(cell -> cell.endRow() <= row.get(0).row());
      Optional<Kind> days = days(i);
      if (days.isPresent()) {
        head(days.get(), row);
      } else if (!begun && (labelsColumns(i) || dividesLabels(row))) {
        head(
            Kind.LABEL,
            Stream.concat(headings.getOrDefault(Kind.LABEL, List.of()).stream(), row.stream())
                .toList());
      } else if (!texts(row).equals(texts(headings.getOrDefault(Kind.LABEL, List.of())))) {
        // One cell above all the others is the table's title.
        begun |= row.size() > 1 || !headings.isEmpty();
        reaching.addAll(row);
        reaching.sort(comparingInt(Cell::column));
        writeRow(reaching);
        reaching.removeIf(cell -> cell.text().length() > MAX_VALUE_CHARS);
      }
    }
    line(String.join(" | ", texts(List.copyOf(unusedHeadings))));
    return text.toString().strip();
  }

  /** A menu or a month's plan has a new row of days for each week. */
  private Optional<Kind> days(int index) {
    List<String> texts = texts(rows.get(index).stream().filter(Cell::isShort).toList());
    if (Cell.areAll(Kind.NUMBER, texts) && isWeek(texts)) {
      return Optional.of(Kind.NUMBER).filter(kind -> isByDay() || next(index, Kind.WEEKDAY));
    }
    // Under other headings, or row after row, dates are values, such as a first and a last day.
    boolean mayHead = isByDay() || (written.size() <= 1 && texts.size() > 2) || headings.isEmpty();
    return Stream.of(Kind.DATE, Kind.WEEKDAY)
        .filter(kind -> mayHead && Cell.areAll(kind, texts) && !next(index, kind))
        .filter(kind -> index + 1 < rows.size())
        .filter(
            kind ->
                isByDay() || !headings.containsKey(Kind.LABEL) || dividesLabels(rows.get(index)))
        .findFirst();
  }

  /** Numbers are days of the month if each follows the one before, or begins the next month. */
  private static boolean isWeek(List<String> texts) {
    int[] days =
        texts.stream().filter(t -> t.matches("(?U)\\d\\d?")).mapToInt(Integer::parseInt).toArray();
    return days.length > 1
        && IntStream.range(1, days.length)
            .allMatch(i -> days[i] == days[i - 1] + 1 || (days[i] == 1 && days[i - 1] > 27));
  }

  private boolean next(int index, Kind kind) {
    return index + 1 < rows.size() && Cell.areAll(kind, texts(rows.get(index + 1)));
  }

  private boolean isByDay() {
    return headings.keySet().stream().anyMatch(kind -> kind != Kind.LABEL);
  }

  /** Two columns are most often a name and its value, unless the corner is empty. */
  private boolean labelsColumns(int index) {
    List<Cell> row = rows.get(index);
    return headings.isEmpty()
        && index + 1 < rows.size()
        && row.size() >= (row.get(0).column() > 0 ? 2 : 3)
        && row.stream().allMatch(TableText::isLabel);
  }

  private static boolean isLabel(Cell cell) {
    return cell.isShort()
        && Cell.kindOf(cell.text()) != Kind.DATE
        && (Cell.kindOf(cell.text()) != Kind.NUMBER || cell.column() > 0)
        && !VALUE.matcher(cell.text()).find();
  }

  /** A second row of headings, as where 午前 stands over 1 and 2. */
  private boolean dividesLabels(List<Cell> row) {
    List<Cell> labels = headings.getOrDefault(Kind.LABEL, List.of());
    return row.get(0).column() > 0
        && row.stream().allMatch(Cell::isShort)
        && labels.size() <= MAX_COLUMNS
        && labels.stream().anyMatch(top -> row.stream().filter(top::sharesAColumnWith).count() > 1);
  }

  private void head(Kind kind, List<Cell> row) {
    List<Cell> cells = new ArrayList<>();
    for (Cell cell : row) {
      if (cell.isShort()) {
        cells.add(cell);
      } else {
        line(cell.text());
      }
    }
    headings.put(kind, cells);
    unusedHeadings.addAll(cells);
  }

  private void writeRow(List<Cell> row) {
    if (headings.isEmpty() && row.stream().anyMatch(c -> c.text().length() > MAX_VALUE_CHARS)) {
      row.stream().filter(cell -> !written.contains(cell)).forEach(cell -> line(cell.text()));
    } else if (isByDay()) {
      List<Cell> side = row.stream().takeWhile(cell -> !isUnderADay(cell)).toList();
      side.forEach(this::above);
      String label = String.join(" ", texts(side));
      if (side.size() == row.size()) {
        line(label);
      }
      for (Cell cell : row.subList(side.size(), row.size())) {
        line(labelled((label + " " + above(cell)).strip(), cell));
      }
    } else {
      line(row.stream().map(cell -> labelled(above(cell), cell)).collect(joining(" | ")));
    }
    written.addAll(row);
  }

  private boolean isUnderADay(Cell cell) {
    return headings.values().stream()
        .flatMap(List::stream)
        .anyMatch(top -> top.sharesAColumnWith(cell) && Cell.kindOf(top.text()) != Kind.LABEL);
  }

  /** The headings over this cell, which then count as used. */
  private String above(Cell cell) {
    List<Cell> above =
        headings.values().stream().flatMap(List::stream).filter(cell::sharesAColumnWith).toList();
    above.forEach(unusedHeadings::remove);
    return String.join(" ", texts(above));
  }

  private static String labelled(String label, Cell cell) {
    return label.isEmpty() ? cell.oneLine() : label + ": " + cell.oneLine();
  }

  private static List<String> texts(List<Cell> cells) {
    return cells.stream().map(Cell::oneLine).toList();
  }

  private void line(String line) {
    Document.requireLength((long) text.length() + line.length());
    text.append(line).append('\n');
  }
}
