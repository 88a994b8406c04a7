package org.asunani.staff.files.document;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.asunani.staff.files.document.HeadingKind.DATE;
import static org.asunani.staff.files.document.HeadingKind.LABEL;
import static org.asunani.staff.files.document.HeadingKind.NUMBER;
import static org.asunani.staff.files.document.HeadingKind.WEEKDAY;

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

  private final List<List<TableCell>> rows;
  private final Map<HeadingKind, List<TableCell>> headings = new EnumMap<>(HeadingKind.class);
  private final Set<TableCell> unusedHeadings = new LinkedHashSet<>();
  private final Set<TableCell> written = new HashSet<>();
  private final StringBuilder text = new StringBuilder();

  private TableText(List<TableCell> cells) {
    rows =
        List.copyOf(
            cells.stream()
                .filter(cell -> !cell.text().isEmpty())
                .sorted(comparingInt(TableCell::column))
                .collect(groupingBy(TableCell::row, TreeMap::new, toList()))
                .values());
    if (rows.stream().anyMatch(row -> row.size() > MAX_COLUMNS)) {
      throw Document.tooLong();
    }
  }

  static String of(List<TableCell> cells) {
    return new TableText(cells).write();
  }

  private String write() {
    List<TableCell> coveringRow = new ArrayList<>();
    boolean begun = false;
    for (int i = 0; i < rows.size(); i++) {
      List<TableCell> row = rows.get(i);
      coveringRow.removeIf(cell -> cell.endRow() <= row.get(0).row());
      Optional<HeadingKind> days = days(i);
      if (days.isPresent()) {
        head(days.get(), row);
      } else if (!begun && (labelsColumns(i) || dividesLabels(row))) {
        head(
            LABEL,
            Stream.concat(headings.getOrDefault(LABEL, List.of()).stream(), row.stream()).toList());
      } else if (!texts(row).equals(texts(headings.getOrDefault(LABEL, List.of())))) {
        // One cell above all the others is the table's title.
        begun |= row.size() > 1 || !headings.isEmpty();
        coveringRow.addAll(row);
        coveringRow.sort(comparingInt(TableCell::column));
        writeRow(coveringRow);
        coveringRow.removeIf(cell -> cell.text().length() > MAX_VALUE_CHARS);
      }
    }
    line(String.join(" | ", texts(List.copyOf(unusedHeadings))));
    return text.toString().strip();
  }

  /** A menu or a month's plan has a new row of days for each week. */
  private Optional<HeadingKind> days(int index) {
    List<String> texts = texts(rows.get(index).stream().filter(TableCell::isShort).toList());
    if (NUMBER.fitsRow(texts) && isWeek(texts)) {
      return Optional.of(NUMBER).filter(kind -> isByDay() || next(index, WEEKDAY));
    }
    // Under other headings, or row after row, dates are values, such as a first and a last day.
    boolean mayHead = isByDay() || (written.size() <= 1 && texts.size() > 2) || headings.isEmpty();
    return Stream.of(DATE, WEEKDAY)
        .filter(kind -> mayHead && kind.fitsRow(texts) && !next(index, kind))
        .filter(kind -> index + 1 < rows.size())
        .filter(kind -> isByDay() || !headings.containsKey(LABEL) || dividesLabels(rows.get(index)))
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

  private boolean next(int index, HeadingKind kind) {
    return index + 1 < rows.size() && kind.fitsRow(texts(rows.get(index + 1)));
  }

  private boolean isByDay() {
    return headings.keySet().stream().anyMatch(kind -> kind != LABEL);
  }

  /** Two columns are most often a name and its value, unless the corner is empty. */
  private boolean labelsColumns(int index) {
    List<TableCell> row = rows.get(index);
    return headings.isEmpty()
        && index + 1 < rows.size()
        && row.size() >= (row.get(0).column() > 0 ? 2 : 3)
        && row.stream().allMatch(TableText::isLabel);
  }

  private static boolean isLabel(TableCell cell) {
    return cell.isShort()
        && HeadingKind.of(cell.text()) != DATE
        && (HeadingKind.of(cell.text()) != NUMBER || cell.column() > 0)
        && !VALUE.matcher(cell.text()).find();
  }

  /** A second row of headings, as where 午前 stands over 1 and 2. */
  private boolean dividesLabels(List<TableCell> row) {
    List<TableCell> labels = headings.getOrDefault(LABEL, List.of());
    return row.get(0).column() > 0
        && row.stream().allMatch(TableCell::isShort)
        && labels.size() <= MAX_COLUMNS
        && labels.stream().anyMatch(top -> row.stream().filter(top::sharesAColumnWith).count() > 1);
  }

  private void head(HeadingKind kind, List<TableCell> row) {
    List<TableCell> cells = new ArrayList<>();
    for (TableCell cell : row) {
      if (cell.isShort()) {
        cells.add(cell);
      } else {
        line(cell.text());
      }
    }
    headings.put(kind, cells);
    unusedHeadings.addAll(cells);
  }

  private void writeRow(List<TableCell> row) {
    if (headings.isEmpty() && row.stream().anyMatch(c -> c.text().length() > MAX_VALUE_CHARS)) {
      row.stream().filter(cell -> !written.contains(cell)).forEach(cell -> line(cell.text()));
    } else if (isByDay()) {
      List<TableCell> side = row.stream().takeWhile(cell -> !isUnderADay(cell)).toList();
      side.forEach(this::above);
      String label = String.join(" ", texts(side));
      if (side.size() == row.size()) {
        line(label);
      }
      for (TableCell cell : row.subList(side.size(), row.size())) {
        line(labelled((label + " " + above(cell)).strip(), cell));
      }
    } else {
      line(row.stream().map(cell -> labelled(above(cell), cell)).collect(joining(" | ")));
    }
    written.addAll(row);
  }

  private boolean isUnderADay(TableCell cell) {
    return headings.values().stream()
        .flatMap(List::stream)
        .anyMatch(top -> top.sharesAColumnWith(cell) && HeadingKind.of(top.text()) != LABEL);
  }

  /** The headings over this cell, which then count as used. */
  private String above(TableCell cell) {
    List<TableCell> above =
        headings.values().stream().flatMap(List::stream).filter(cell::sharesAColumnWith).toList();
    above.forEach(unusedHeadings::remove);
    return String.join(" ", texts(above));
  }

  private static String labelled(String label, TableCell cell) {
    return label.isEmpty() ? cell.oneLine() : label + ": " + cell.oneLine();
  }

  private static List<String> texts(List<TableCell> cells) {
    return cells.stream().map(TableCell::oneLine).toList();
  }

  private void line(String line) {
    Document.appendLine(text, line);
  }
}
