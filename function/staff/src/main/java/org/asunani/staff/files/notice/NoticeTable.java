package org.asunani.staff.files.notice;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.NoticeColumn;
import org.asunani.staff.files.date.DateColumns;
import org.asunani.staff.files.date.DateParts;
import org.asunani.staff.files.date.TimeColumns;
import org.asunani.staff.files.date.WrittenDate;
import org.asunani.staff.files.table.CellText.Strike;
import org.asunani.staff.files.table.ColumnSample;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.files.table.Table.Row;
import org.jspecify.annotations.Nullable;

/** Which column of a table of notices is which. */
public final class NoticeTable {
  final Table table;
  final List<Integer> extras;
  final DateColumns dates;
  final TimeColumns times;

  /** Set if the table is an export, whose cells mean just what they say. */
  final @Nullable NoticeExport export;

  final Map<NoticeColumn, Integer> columns = new EnumMap<>(NoticeColumn.class);

  /** The first row whose end may be its last day or the day after, unless a person has said. */
  final Optional<Row> unclearEnd;

  NoticeTable(Table table, ImportChoices choices) {
    this.table = table;
    this.export = NoticeExport.in(table).orElse(null);
    choices.columns().forEach(this::choose);
    this.extras = choices.extraColumns().stream().map(table::requireColumn).toList();
    for (NoticeColumn column : NoticeColumn.values()) {
      if (!choices.columns().containsKey(column)) {
        table.column(column.headers()).stream()
            .filter(index -> !columns.containsValue(index))
            .filter(index -> column != NoticeColumn.DUE || mayHoldDueDays(index))
            .forEach(index -> columns.put(column, index));
      }
    }
    Optional.ofNullable(columns.get(NoticeColumn.DAY_AFTER))
        .ifPresent(index -> columns.put(NoticeColumn.END, index));
    this.dates = new DateColumns(table, choices, columns);
    this.times = new TimeColumns(table, columns, i -> !columns.containsValue(i) && !dates.uses(i));
    boolean said = choices.columns().containsKey(NoticeColumn.END) || has(NoticeColumn.DAY_AFTER);
    this.unclearEnd = said || export != null ? Optional.empty() : times.unclearEnd();
  }

  /** Not a column that was chosen for the text, or whose figures are no days, such as 3日間. */
  private boolean mayHoldDueDays(int index) {
    return !extras.contains(index)
        && !ColumnSample.mostly(table, index, cell -> DueCell.of(cell).isUnreadable());
  }

  private void choose(NoticeColumn column, String header) {
    if (!header.isEmpty()) {
      columns.put(column, table.requireColumn(header));
    }
  }

  public List<String> headers() {
    return table.namedHeaders();
  }

  /** Empty where no column holds this, or the person is to say which does. */
  public String headerOf(NoticeColumn column) {
    Integer index = columns.get(column);
    return index == null || (column == NoticeColumn.END && unclearEnd.isPresent())
        ? ""
        : header(index);
  }

  /** The headers of the columns that may be added to the text. */
  public List<String> spareHeaders() {
    return table.headersExcept(columns.values());
  }

  String header(int index) {
    return table.headers().get(index);
  }

  boolean has(NoticeColumn column) {
    return columns.containsKey(column);
  }

  boolean isRead(int index) {
    return columns.containsValue(index)
        || extras.contains(index)
        || dates.uses(index)
        || times.uses(index)
        || (export != null && export.reads(index));
  }

  IntStream unread() {
    return IntStream.range(0, table.headers().size()).filter(index -> !isRead(index));
  }

  Optional<Message> unreadRemark() {
    return Message.listing(
        "import.unused", unread().mapToObj(table::nameOf).filter(name -> !name.isEmpty()).toList());
  }

  /** Empty if the cell is struck out. */
  String text(Row row, NoticeColumn column) {
    Integer index = columns.get(column);
    if (index == null || row.strike(index) == Strike.WHOLE) {
      return "";
    }
    return DateColumns.ALL.contains(column) ? row.date(index) : row.get(index);
  }

  /** Stops where the headers leave open what the rows are. */
  void check(Questions questions) {
    // Each column's cells would lose the day that heads it.
    if (dates.isUndecided(NoticeColumn.DATE)
        && headers().stream().filter(NoticeTable::isDay).count() > 2) {
      throw Refusal.invalid("file", "import.days_across");
    }
    if (!has(NoticeColumn.TITLE)) {
      String found = String.join(", ", headers()).replace('\n', ' ');
      throw headers().stream().anyMatch(it -> !WrittenDate.parse(it).isEmpty())
          ? Refusal.invalid("file", "import.no_header", found)
          : Refusal.invalid("title", "import.which_title", found);
    }
    // Under a header that we do not know, one class's notice would be shown to the whole school,
    // and dates would be dropped.
    for (int i : unread().filter(index -> !header(index).isEmpty()).toArray()) {
      if (dates.isUndecided(NoticeColumn.CLASS)
          && ColumnSample.mostly(table, i, ColumnSample::isClass)) {
        throw Refusal.invalid("class", "import.which_class", header(i));
      }
      if (dates.isUndecided(NoticeColumn.DATE) && dates.mayHoldDays(i)) {
        if (ColumnSample.mostly(table, i, cell -> !WrittenDate.parse(cell).isEmpty())) {
          throw Refusal.invalid("date", "import.which_date", header(i));
        }
        // Such as 1/18(月)1校時 or 8・9, without which a subscription may always have run.
        questions.ask("date", "import.which_date", header(i));
      }
      if (dates.isUndecided(NoticeColumn.END)
          && table.isHeaded(i, TimeColumns.END_TIME)
          && DateColumns.holdsDates(table, i)) {
        Row row =
            table.rows().stream().filter(it -> !it.get(i).isEmpty()).findFirst().orElseThrow();
        questions.ask("end", "import.which_end", row.line(), row.get(i));
      }
    }
  }

  private static boolean isDay(String header) {
    String first = header.lines().findFirst().orElse("");
    return DateParts.day(first).filter(DateParts.DayOfMonth::spelled).isPresent()
        || !WrittenDate.parse(first).isEmpty();
  }
}
