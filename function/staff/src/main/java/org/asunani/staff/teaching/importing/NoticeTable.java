package org.asunani.staff.teaching.importing;

import static java.util.stream.Collectors.toCollection;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.staff.shared.file.FileText;
import org.asunani.staff.shared.file.Table;
import org.asunani.staff.shared.file.Table.Row;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.teaching.importing.FileDates.Cell;
import org.asunani.staff.teaching.importing.FileDates.Days;
import org.jspecify.annotations.Nullable;

/** A table whose rows are notices, and which of its columns is which. */
public final class NoticeTable {
  private static final Pattern FORMULA_ERROR =
      Pattern.compile("(ERROR:)?#(N/A|REF!|VALUE!|DIV/0!|NAME\\?|NUM!|NULL!)");
  private static final Pattern NOT_STATED = Pattern.compile("(?i)[-‐–—―ー－]*|なし|未定|n/a|tb[acd]");
  private static final Pattern DITTO = Pattern.compile("〃|同上");
  private static final Set<Column> REPEATED =
      EnumSet.complementOf(EnumSet.of(Column.BODY, Column.KEY));
  private static final Pattern CLASS_NAME =
      Pattern.compile("\\d\\d?(-[a-z\\d]|[a-f]|年生?|年\\w組)|全校");
  private static final Pattern CLASS_IN_A_YEAR = Pattern.compile("(\\d\\d?|[a-z])組?");
  private static final int SAMPLE_ROWS = 50;

  private final Table table;
  private final ImportChoices choices;
  private final Map<Column, Integer> columns = new EnumMap<>(Column.class);
  private final List<Integer> extras;

  NoticeTable(byte[] file, ImportChoices choices) {
    this.choices = choices;
    this.table =
        Table.read(
            file,
            Stream.concat(
                    choices.columns().values().stream(),
                    Arrays.stream(Column.values()).flatMap(column -> column.headers().stream()))
                .toList());
    choices.columns().forEach(this::choose);
    this.extras = choices.extraColumns().stream().map(table::requireColumn).toList();
    for (Column column : Column.values()) {
      if (!choices.columns().containsKey(column)) {
        table.column(column.headers().toArray(String[]::new)).stream()
            .filter(index -> !columns.containsValue(index))
            .forEach(index -> columns.put(column, index));
      }
    }
  }

  private void choose(Column column, String header) {
    if (!header.isEmpty()) {
      columns.put(column, table.requireColumn(header));
    }
  }

  public List<String> headers() {
    return table.namedHeaders();
  }

  /** Empty where no column holds this. */
  public String headerOf(Column column) {
    Integer index = columns.get(column);
    return index == null ? "" : table.headers().get(index);
  }

  /** The headers of the columns that may be added to the text. */
  public List<String> spareHeaders() {
    return spare().mapToObj(table.headers()::get).toList();
  }

  List<Message> remarks() {
    String unused = String.join(", ", unused().mapToObj(table.headers()::get).toList());
    List<Message> remarks = new ArrayList<>();
    if (!unused.isEmpty()) {
      remarks.add(Message.of("import.unused", unused));
    }
    if (!table.unreadSheets().isEmpty()) {
      remarks.add(Message.of("import.unread_sheets", String.join(", ", table.unreadSheets())));
    }
    return remarks;
  }

  List<Draft> drafts(String fileName, LocalDate today) {
    if (!columns.containsKey(Column.TITLE)) {
      throw Refusal.invalid("title", "import.which_title", String.join(", ", headers()));
    }
    refuseUnnamed(Column.CLASS, NoticeTable::looksLikeAClass, "import.which_class");
    refuseUnnamed(Column.DATE, NoticeTable::looksLikeADate, "import.which_date");
    List<Row> rows = filledDown().stream().filter(this::saysSomething).toList();
    rows.forEach(this::refuseFormulaErrors);
    var dates =
        new FileDates(
            rows.stream()
                .flatMap(
                    row ->
                        Stream.of(Column.DATE, Column.END, Column.UNTIL)
                            .map(column -> new Cell(row.line(), text(row, column))))
                .filter(cell -> isStated(cell.text()))
                .toList(),
            choices,
            Stream.concat(table.preamble().stream(), Stream.of(fileName)).toList(),
            today);
    return rows.stream().map(row -> draft(row, dates)).toList();
  }

  /** The rows, with each ditto mark replaced by the cell above it. */
  private List<Row> filledDown() {
    List<Row> rows = new ArrayList<>();
    for (Row row : table.rows()) {
      List<String> cells =
          IntStream.range(0, table.headers().size())
              .mapToObj(row::get)
              .collect(toCollection(ArrayList::new));
      for (Column column : REPEATED) {
        Integer index = columns.get(column);
        if (index != null && !rows.isEmpty() && isAsAbove(column, row.get(index))) {
          // A longer one is refused on its own line, so it need not be repeated in full.
          cells.set(
              index,
              Draft.shorten(rows.get(rows.size() - 1).get(index), Notice.MAX_TITLE_CHARS * 2));
        }
      }
      rows.add(new Row(row.line(), cells));
    }
    return rows;
  }

  /** A list that has several rows for each day often dates only the first. */
  private boolean isAsAbove(Column column, String cell) {
    return DITTO.matcher(cell).matches()
        || (column == Column.DATE && cell.isEmpty() && choices.mergeDays());
  }

  private Draft draft(Row row, FileDates dates) {
    Days days = days(row, Column.DATE, dates);
    String title = Draft.oneLine(text(row, Column.TITLE));
    if (title.isEmpty()) {
      throw Refusal.invalid("file", "import.no_title", row.line(), headerOf(Column.TITLE));
    }
    List<String> lines = new ArrayList<>();
    lines.add(days == null ? "" : days.time());
    lines.add(text(row, Column.BODY));
    extras.stream()
        .filter(index -> !row.get(index).isEmpty())
        .forEach(index -> lines.add(table.headers().get(index) + ": " + row.get(index)));
    lines.removeIf(String::isEmpty);
    String body = String.join("\n", lines);

    Days end = days(row, Column.END, dates);
    Days until = days(row, Column.UNTIL, dates);
    Days first = days != null ? days : end;
    Days last = end != null ? end : days;
    return new Draft(
        row.line(),
        Draft.oneLine(text(row, Column.KEY)),
        // Without a day, a title such as "Reminder" is too little to replace a notice by.
        first == null ? title + "\n" + body : first.first() + "\n" + title,
        title,
        body,
        audience(row),
        first == null ? null : first.first(),
        last == null ? null : last.last(),
        until == null ? null : until.last());
  }

  private String audience(Row row) {
    String year = FileText.plain(text(row, Column.YEAR_GROUP));
    String className = text(row, Column.CLASS);
    if (className.isEmpty()) {
      return year;
    }
    Matcher inYear = CLASS_IN_A_YEAR.matcher(FileText.plain(className));
    return !year.isEmpty() && inYear.matches()
        ? year.replaceFirst("年生?$", "") + "-" + inYear.group(1)
        : className;
  }

  private @Nullable Days days(Row row, Column column, FileDates dates) {
    String text = text(row, column);
    return isStated(text) ? dates.read(new Cell(row.line(), text)) : null;
  }

  private static boolean isStated(String text) {
    return !NOT_STATED.matcher(text).matches();
  }

  /** Not a row that holds only its number, nor a day of a schedule on which nothing happens. */
  private boolean saysSomething(Row row) {
    return Stream.of(Column.TITLE, Column.BODY, Column.KEY).anyMatch(c -> !text(row, c).isEmpty())
        || extras.stream().anyMatch(index -> !row.get(index).isEmpty());
  }

  private void refuseFormulaErrors(Row row) {
    for (int index : Stream.concat(columns.values().stream(), extras.stream()).toList()) {
      if (FORMULA_ERROR.matcher(row.get(index)).matches()) {
        throw Refusal.invalid(
            "file", "import.formula_error", row.line(), table.headers().get(index));
      }
    }
  }

  /**
   * Under a header that we do not know, dates would be dropped, and one class's notice shown to the
   * whole school, without a word.
   */
  private void refuseUnnamed(Column column, Predicate<String> looksLikeIt, String message) {
    if (columns.containsKey(column) || choices.columns().containsKey(column)) {
      return;
    }
    for (int index : unused().toArray()) {
      List<String> sample =
          table.rows().stream()
              .map(row -> row.get(index))
              .filter(cell -> isStated(cell) && !DITTO.matcher(cell).matches())
              .limit(SAMPLE_ROWS)
              .toList();
      if (sample.stream().filter(looksLikeIt).count() * 2 > sample.size()) {
        throw Refusal.invalid(column.id(), message, table.headers().get(index));
      }
    }
  }

  /** 1.5 and 45000 can be dates, but are more often amounts. */
  private static boolean looksLikeADate(String text) {
    return !text.matches("\\d*+\\.?\\d*+") && !WrittenDate.parse(text).isEmpty();
  }

  private static boolean looksLikeAClass(String text) {
    return CLASS_NAME.matcher(FileText.plain(text)).matches();
  }

  private IntStream unused() {
    return spare().filter(index -> !extras.contains(index));
  }

  private IntStream spare() {
    return IntStream.range(0, table.headers().size())
        .filter(index -> !columns.containsValue(index) && !table.headers().get(index).isEmpty());
  }

  private String text(Row row, Column column) {
    Integer index = columns.get(column);
    return index == null ? "" : row.get(index);
  }
}
