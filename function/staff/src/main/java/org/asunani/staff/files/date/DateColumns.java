package org.asunani.staff.files.date;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.NoticeColumn;
import org.asunani.staff.files.table.ColumnSample;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.files.table.Table.Row;

/** Finds a table's dates where they are not whole in one column with a known header. */
public final class DateColumns {
  public static final List<NoticeColumn> ALL =
      List.of(NoticeColumn.DATE, NoticeColumn.END, NoticeColumn.DUE, NoticeColumn.UNTIL);

  private static final String START = "(start|from|begin|first)s?(da(te|y))?|開始.*|自|から";
  private static final String END = "(end|to|finish)s?(da(te|y))?|終了.*|最終日|至|まで";

  /** As in 1/18(月)1校時. Other words, such as 以降, could change what the date means. */
  private static final Pattern PART_OF_DAY =
      Pattern.compile(
          "(?<=[)日 ]|\\d(?=\\D))\\(?(?:\\d(?:[~〜・,、-]\\d){0,6} ?(?:校時|時間目|時?限)目?|periods? \\d(?:-\\d)?"
              + "|(?:(?:午前|午後)?\\d\\d?時(?:\\d\\d?分|半)?[~〜]?){1,2}|午前中?|午後|放課後|終日)\\)?$");

  private final Table table;
  private final ImportChoices choices;
  private final Map<NoticeColumn, Integer> columns;
  private final Map<NoticeColumn, SplitDate> splits = new EnumMap<>(NoticeColumn.class);

  /** Some tables keep single days in one column, and the first days of ranges in another. */
  private final OptionalInt starts;

  /** Adds what it finds to {@code columns}, unless the person said that there is no such column. */
  public DateColumns(Table table, ImportChoices choices, Map<NoticeColumn, Integer> columns) {
    this.table = table;
    this.choices = choices;
    this.columns = columns;
    ALL.forEach(this::findParts);
    if (isUndecided(NoticeColumn.DATE)) {
      findUnnamed();
    }
    if (isUndecided(NoticeColumn.END) && columns.containsKey(NoticeColumn.DATE)) {
      datesUnder(END).ifPresent(index -> columns.put(NoticeColumn.END, index));
    }
    Integer date = columns.get(NoticeColumn.DATE);
    this.starts =
        date != null && NoticeColumn.DATE.isHeader(table.headers().get(date))
            ? datesUnder(START)
            : OptionalInt.empty();
  }

  /** 1.5 and 45000 can be dates, but are more often amounts, unless the header speaks of days. */
  public static boolean holdsDates(Table table, int column) {
    boolean headed = table.isHeaded(column, ".*(日|日付|day|date)");
    return ColumnSample.mostly(
        table,
        column,
        cell ->
            (headed || cell.length() == 8 || !cell.matches("\\d*+\\.?\\d*+"))
                && !WrittenDate.parse(withoutPartOfDay(cell)).isEmpty());
  }

  /** A column of dates, or one that is headed as days and has figures that cannot be read. */
  public boolean mayHoldDays(int column) {
    return holdsDates(table, column)
        || (table.isHeaded(column, "日|day")
            && table.rows().stream().anyMatch(row -> row.get(column).matches("(?s).*\\p{Nd}.*")));
  }

  /** Whether the cell holds nothing but a date, a part of one, or a row's number. */
  public static boolean isOnlyDate(String cell) {
    return FileText.plain(cell).matches("[\\d.]*|〃|同上")
        || DateParts.day(cell).isPresent()
        || DateParts.weekday(cell).isPresent()
        || DateParts.month(cell).isPresent()
        || DateParts.year(cell).isPresent()
        || !WrittenDate.parse(cell).isEmpty();
  }

  /** The words after a date that say when in the day, or else empty. */
  public static String partOfDay(String cell) {
    Matcher part = PART_OF_DAY.matcher(FileText.plain(FileText.shorten(cell, 100)));
    return part.find() ? part.group() : "";
  }

  public static String withoutPartOfDay(String cell) {
    return partOfDay(cell).isEmpty()
        ? cell
        : PART_OF_DAY.matcher(FileText.plain(cell)).replaceFirst("");
  }

  private void findParts(NoticeColumn column) {
    Integer index = columns.get(column);
    if (index == null) {
      return;
    }
    // One header may be merged over the year, the month and the day.
    int last = index;
    while (last < index + 2
        && last + 1 < table.headers().size()
        && table.headers().get(last + 1).isEmpty()) {
      last++;
    }
    IntPredicate free = other -> other == index || isFree(other);
    for (int day = last; day >= index && !splits.containsKey(column); day--) {
      SplitDate.at(day, table, free, /* knownAsDate= */ day == index)
          .filter(split -> split.columns().anyMatch(part -> part == index))
          .ifPresent(split -> take(column, split));
    }
  }

  private void findUnnamed() {
    int[] whole = free().filter(index -> holdsDates(table, index)).toArray();
    List<SplitDate> found =
        free()
            .mapToObj(index -> SplitDate.at(index, table, this::isFree, /* knownAsDate= */ false))
            .flatMap(Optional::stream)
            .toList();
    found.stream()
        .filter(split -> split.month().isPresent())
        .findFirst()
        .or(() -> found.stream().filter(split -> whole.length == 0).findFirst())
        .ifPresent(split -> take(NoticeColumn.DATE, split));
    // Nobody could be asked about a column that has no header to choose it by.
    if (isUndecided(NoticeColumn.DATE)
        && whole.length > 0
        && table.headers().get(whole[0]).isEmpty()) {
      columns.put(NoticeColumn.DATE, whole[0]);
    }
  }

  private void take(NoticeColumn column, SplitDate split) {
    splits.put(column, split);
    columns.put(column, split.day());
  }

  public boolean uses(int index) {
    return starts.equals(OptionalInt.of(index))
        || splits.values().stream().flatMapToInt(SplitDate::columns).anyMatch(i -> i == index);
  }

  /** Whether the dates are in parts, so that a row may take its month from above. */
  public boolean isSplit() {
    return splits.containsKey(NoticeColumn.DATE);
  }

  public boolean hasDaysAlone() {
    SplitDate split = splits.get(NoticeColumn.DATE);
    return split != null && split.month().isEmpty();
  }

  /** One for each of the table's rows, with whole dates in the columns of {@link #ALL}. */
  public List<Row> rows(List<String> titles) {
    List<Row> rows = table.rows();
    boolean inOrder =
        !columns.containsKey(NoticeColumn.CLASS) && !columns.containsKey(NoticeColumn.YEAR_GROUP);
    for (Map.Entry<NoticeColumn, SplitDate> split : splits.entrySet()) {
      boolean isDate = split.getKey() == NoticeColumn.DATE;
      rows = split.getValue().join(rows, titles, choices.yearStart(), isDate, isDate && inOrder);
    }
    int start = starts.orElse(0);
    int date = columns.getOrDefault(NoticeColumn.DATE, 0);
    return rows.stream()
        .map(row -> startsElsewhere(row) ? row.with(date, row.date(start), row.strike(start)) : row)
        .toList();
  }

  /** Whether this row's first day is in a column of starts, and not in the date's own. */
  public boolean startsElsewhere(Row row) {
    Integer date = columns.get(NoticeColumn.DATE);
    return date != null
        && !ColumnSample.isStated(row.get(date))
        && ColumnSample.isStated(row.get(starts));
  }

  private OptionalInt datesUnder(String header) {
    return table.columnsHeaded(header).filter(i -> isFree(i) && holdsDates(table, i)).findFirst();
  }

  /** Whether no column holds this, and the person has not said that there is none. */
  public boolean isUndecided(NoticeColumn column) {
    return !columns.containsKey(column) && !choices.columns().containsKey(column);
  }

  private IntStream free() {
    return IntStream.range(0, table.headers().size()).filter(this::isFree);
  }

  private boolean isFree(int index) {
    return !columns.containsValue(index);
  }
}
