package org.asunani.staff.files.notice;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.util.CellReference;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.Draft;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.NoticeColumn;
import org.asunani.staff.files.date.DateColumns;
import org.asunani.staff.files.date.DateParts;
import org.asunani.staff.files.date.FileDates;
import org.asunani.staff.files.date.FileDates.DateCell;
import org.asunani.staff.files.date.FileDates.DateRange;
import org.asunani.staff.files.date.WrittenDate;
import org.asunani.staff.files.plan.MonthSheets;
import org.asunani.staff.files.plan.PlanGrid;
import org.asunani.staff.files.table.CellText.Strike;
import org.asunani.staff.files.table.ColumnSample;
import org.asunani.staff.files.table.HeaderNames;
import org.asunani.staff.files.table.Sheet;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.files.table.Table.Row;
import org.jspecify.annotations.Nullable;

/** A table whose rows are notices, and which of its columns is which. */
public final class NoticeTable {
  private static final Pattern FORMULA_ERROR =
      Pattern.compile("(ERROR:)?#(N/A|REF!|VALUE!|DIV/0!|NAME\\?|NUM!|NULL!)");
  private static final Set<NoticeColumn> REPEATED =
      EnumSet.complementOf(EnumSet.of(NoticeColumn.BODY, NoticeColumn.KEY));

  /** With one of these struck out, the rest of a row would mislead. */
  private static final Set<NoticeColumn> ESSENTIAL =
      EnumSet.of(
          NoticeColumn.TITLE, NoticeColumn.DATE, NoticeColumn.CLASS, NoticeColumn.YEAR_GROUP);

  private static final Pattern CLASS_IN_A_YEAR = Pattern.compile("(\\d\\d?|[a-z])組?");

  private final Table table;
  private final ImportChoices choices;
  private final Map<NoticeColumn, Integer> columns = new EnumMap<>(NoticeColumn.class);
  private final List<Integer> extras;
  private final DateColumns dateColumns;
  private final @Nullable PlanGrid plan;

  /** Set if the table is an export, whose cells mean just what they say. */
  private final @Nullable NoticeExport export;

  NoticeTable(byte[] file, ImportChoices choices) {
    var chosen = HeaderNames.of(choices.columns().values().toArray(String[]::new));
    var expected = HeaderNames.union(Stream.of(chosen, NoticeColumn.ANY));
    List<Sheet> sheets = Sheet.read(file, expected, Table.MAX_ROWS);
    this.choices = choices;
    boolean ownHeaders =
        Stream.concat(choices.columns().values().stream(), choices.extraColumns().stream())
            .anyMatch(header -> !header.isEmpty() && !PlanGrid.HEADERS.contains(header));
    this.plan = ownHeaders ? null : PlanGrid.among(sheets).orElse(null);
    List<Table> tables = plan != null ? List.of(plan.table()) : Table.among(sheets, expected);
    this.table = MonthSheets.join(tables);
    this.export = NoticeExport.in(table).orElse(null);
    choices.columns().forEach(this::choose);
    this.extras = choices.extraColumns().stream().map(table::requireColumn).toList();
    for (NoticeColumn column : NoticeColumn.values()) {
      if (!choices.columns().containsKey(column)) {
        table.column(column.headers()).stream()
            .filter(index -> !columns.containsValue(index))
            .forEach(index -> columns.put(column, index));
      }
    }
    this.dateColumns = new DateColumns(table, choices, columns);
    if (tables.size() > 1 && !dateColumns.hasDaysAlone()) {
      throw Table.several(tables);
    }
  }

  private void choose(NoticeColumn column, String header) {
    if (!header.isEmpty()) {
      columns.put(column, table.requireColumn(header));
    }
  }

  public List<String> headers() {
    return table.namedHeaders();
  }

  /** Empty where no column holds this. */
  public String headerOf(NoticeColumn column) {
    Integer index = columns.get(column);
    return index == null ? "" : table.headers().get(index);
  }

  /** The headers of the columns that may be added to the text. */
  public List<String> spareHeaders() {
    return spare().mapToObj(table.headers()::get).toList();
  }

  List<Message> remarks() {
    List<Message> remarks = new ArrayList<>();
    Message.listing("import.unused", unused().mapToObj(table.headers()::get).toList())
        .ifPresent(remarks::add);
    List<String> unnamed =
        IntStream.range(0, table.headers().size())
            .filter(index -> table.headers().get(index).isEmpty() && !isRead(index))
            .filter(index -> table.rows().stream().anyMatch(row -> !row.get(index).isEmpty()))
            .mapToObj(CellReference::convertNumToColString)
            .toList();
    Message.listing("import.unnamed", unnamed).ifPresent(remarks::add);
    List<Integer> struck =
        table.rows().stream().filter(Row::hasStruckText).map(Row::line).distinct().toList();
    if (!struck.isEmpty()) {
      remarks.add(Message.of("import.struck", FileText.lineNumbers(struck)));
    }
    if (plan != null) {
      remarks.addAll(plan.remarks());
    }
    Message.listing("import.unread_sheets", table.unreadSheets()).ifPresent(remarks::add);
    return remarks;
  }

  List<Draft> drafts(String fileName, LocalDate today) {
    refuseDaysAcross();
    if (!columns.containsKey(NoticeColumn.TITLE)) {
      throw Refusal.invalid("title", "import.which_title", String.join(", ", headers()));
    }
    refuseUnnamed(
        NoticeColumn.CLASS,
        i -> ColumnSample.mostly(table, i, ColumnSample::isClass),
        "import.which_class");
    refuseUnnamed(NoticeColumn.DATE, i -> DateColumns.holdsDates(table, i), "import.which_date");
    List<String> titles =
        Stream.concat(table.preamble().stream(), Stream.of(table.sheet(), fileName)).toList();
    List<Row> rows =
        filledDown(dateColumns.rows(titles)).stream()
            .filter(row -> !isStruckOut(row) && saysSomething(row))
            .toList();
    if (export == null) {
      rows.forEach(this::refuseFormulaErrors);
    }
    var dates =
        new FileDates(
            rows.stream()
                .flatMap(
                    row ->
                        DateColumns.ALL.stream()
                            .map(column -> new DateCell(row.line(), date(row, column))))
                .filter(cell -> ColumnSample.isStated(cell.text()))
                .toList(),
            choices,
            // A sheet that was copied from last year's often keeps its name.
            Stream.concat(table.preamble().stream(), Stream.of(fileName)).toList(),
            today,
            plan == null ? null : plan.firstMonth());
    return rows.stream().map(row -> draft(row, dates)).toList();
  }

  /** The rows, with each ditto mark replaced by the cell above it. */
  private List<Row> filledDown(List<Row> written) {
    List<Row> rows = new ArrayList<>();
    for (Row row : written) {
      Row filled = row;
      for (NoticeColumn column : REPEATED) {
        Integer index = columns.get(column);
        boolean startsElsewhere =
            column == NoticeColumn.DATE && dateColumns.startOf(row).isPresent();
        if (index != null
            && !rows.isEmpty()
            && !startsElsewhere
            && isAsAbove(column, row.get(index))) {
          Row above = rows.get(rows.size() - 1);
          String text = DateColumns.ALL.contains(column) ? above.date(index) : above.get(index);
          // A longer one is refused on its own line, so it need not be repeated in full.
          filled =
              filled.with(
                  index, FileText.shorten(text, Notice.MAX_TITLE_CHARS * 2), above.strike(index));
        }
      }
      rows.add(filled);
    }
    return rows;
  }

  private boolean isStruckOut(Row row) {
    return ESSENTIAL.stream()
        .flatMapToInt(column -> indexIn(row, column).stream())
        .anyMatch(index -> row.strike(index) == Strike.WHOLE);
  }

  /** A list that has several rows for each day often dates only the first. */
  private boolean isAsAbove(NoticeColumn column, String cell) {
    return (export == null && ColumnSample.isDitto(cell))
        || (column == NoticeColumn.DATE && cell.isEmpty() && choices.mergeDays());
  }

  private Draft draft(Row row, FileDates dates) {
    DateRange days = days(row, NoticeColumn.DATE, dates);
    String title = FileText.oneLine(text(row, NoticeColumn.TITLE));
    if (title.isEmpty()) {
      throw Refusal.invalid("file", "import.no_title", row.line(), headerOf(NoticeColumn.TITLE));
    }
    List<String> lines = new ArrayList<>();
    lines.add(days == null ? "" : days.time());
    lines.add(text(row, NoticeColumn.BODY));
    extras.stream()
        .filter(index -> !row.get(index).isEmpty() && row.strike(index) != Strike.WHOLE)
        .forEach(index -> lines.add(table.headers().get(index) + ": " + row.get(index)));
    lines.removeIf(String::isEmpty);
    String body = String.join("\n", lines);

    DateRange end = days(row, NoticeColumn.END, dates);
    DateRange until = days(row, NoticeColumn.UNTIL, dates);
    DateRange first = days != null ? days : end;
    DateRange last = end != null ? end : days;
    // Stored keys must not change: with its first day in a column of starts, a range is keyed by
    // its last day.
    DateRange keyed = end != null && dateColumns.startOf(row).isPresent() ? end : first;
    // Without a day, a title such as "Reminder" is too little to replace a notice by.
    String identity = keyed == null ? title + "\n" + body : keyed.first() + "\n" + title;
    Notice notice =
        NoticeContent.of(title, body)
            .on(first == null ? null : first.first(), last == null ? null : last.last())
            .until(until == null ? null : until.last())
            .notice(FileText.oneLine(text(row, NoticeColumn.KEY)));
    if (export != null) {
      String yearGroup =
          text(row, NoticeColumn.CLASS).isEmpty() ? text(row, NoticeColumn.YEAR_GROUP) : "";
      notice = export.complete(notice, row, yearGroup);
    }
    return new Draft(row.line(), notice, identity, audience(row), /* hasUid= */ false);
  }

  private String audience(Row row) {
    String year = FileText.plain(text(row, NoticeColumn.YEAR_GROUP));
    String className = text(row, NoticeColumn.CLASS);
    if (className.isEmpty()) {
      return year;
    }
    Matcher inYear = CLASS_IN_A_YEAR.matcher(FileText.plain(className));
    return !year.isEmpty() && inYear.matches()
        ? year.replaceFirst("年生?$", "") + "-" + inYear.group(1)
        : className;
  }

  private @Nullable DateRange days(Row row, NoticeColumn column, FileDates dates) {
    String text = date(row, column);
    return ColumnSample.isStated(text) ? dates.read(new DateCell(row.line(), text)) : null;
  }

  /** False for a row that holds only its number, and for a day on which nothing happens. */
  private boolean saysSomething(Row row) {
    return Stream.of(NoticeColumn.TITLE, NoticeColumn.BODY, NoticeColumn.KEY)
            .anyMatch(c -> !text(row, c).isEmpty())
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
  private void refuseUnnamed(NoticeColumn column, IntPredicate looksLikeIt, String message) {
    if (!dateColumns.isUndecided(column)) {
      return;
    }
    for (int index : unused().toArray()) {
      if (looksLikeIt.test(index)) {
        throw Refusal.invalid(column.id(), message, table.headers().get(index));
      }
    }
  }

  /** Each column's cells would lose the day that heads it. */
  private void refuseDaysAcross() {
    long days =
        headers().stream()
            .map(header -> header.lines().findFirst().orElse(""))
            .filter(
                header ->
                    DateParts.day(header).filter(DateParts.DayOfMonth::spelled).isPresent()
                        || !WrittenDate.parse(header).isEmpty())
            .count();
    if (days > 2 && dateColumns.isUndecided(NoticeColumn.DATE)) {
      throw Refusal.invalid("file", "import.days_across");
    }
  }

  private IntStream unused() {
    return spare().filter(index -> !isRead(index));
  }

  private boolean isRead(int index) {
    return columns.containsValue(index)
        || extras.contains(index)
        || dateColumns.uses(index)
        || (export != null && export.reads(index));
  }

  private IntStream spare() {
    return IntStream.range(0, table.headers().size())
        .filter(index -> !columns.containsValue(index) && !table.headers().get(index).isEmpty());
  }

  private OptionalInt indexIn(Row row, NoticeColumn column) {
    OptionalInt start =
        column == NoticeColumn.DATE ? dateColumns.startOf(row) : OptionalInt.empty();
    Integer index = columns.get(column);
    return start.isPresent() || index == null ? start : OptionalInt.of(index);
  }

  private String text(Row row, NoticeColumn column) {
    return unstruck(row, column).mapToObj(row::get).findFirst().orElse("");
  }

  private String date(Row row, NoticeColumn column) {
    return unstruck(row, column).mapToObj(row::date).findFirst().orElse("");
  }

  private IntStream unstruck(Row row, NoticeColumn column) {
    return indexIn(row, column).stream().filter(index -> row.strike(index) != Strike.WHOLE);
  }
}
