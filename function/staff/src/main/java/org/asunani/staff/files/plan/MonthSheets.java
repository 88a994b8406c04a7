package org.asunani.staff.files.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.files.date.DateParts;
import org.asunani.staff.files.date.DateParts.NamedMonth;
import org.asunani.staff.files.table.Sheet;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.files.table.Table.Row;

/** Makes one table of the sheets of a plan that has a sheet for each month. */
public final class MonthSheets {
  private MonthSheets() {}

  /** Refuses any other tables, which may be each class's own, or a draft and its revision. */
  public static Table join(List<Table> sheets) {
    List<Table> tables = sheets.stream().map(MonthSheets::withSubHeaders).toList();
    Table first = tables.get(0);
    if (tables.size() == 1) {
      return first;
    }
    Set<NamedMonth> months = new HashSet<>();
    List<Row> rows = new ArrayList<>();
    for (Table table : tables) {
      NamedMonth month =
          DateParts.monthIn(
                  Stream.concat(table.preamble().stream(), Stream.of(table.sheet())).toList())
              .orElseThrow(() -> Table.several(tables));
      if (!months.add(month) || !table.headers().equals(first.headers())) {
        throw Table.several(tables);
      }
      rows.add(new Row(0, List.of(month.written())));
      rows.addAll(table.rows());
      Sheet.requireRowCount(rows.size());
    }
    return new Table(first.sheet(), first.preamble(), first.headers(), rows, first.unreadSheets());
  }

  /** A second row of headers often divides the date into 年, 月 and 日. */
  private static Table withSubHeaders(Table table) {
    Row second = table.rows().isEmpty() ? new Row(0, List.of()) : table.rows().get(0);
    List<String> names = second.cells().stream().map(FileText::fold).toList();
    if (!names.containsAll(List.of("月", "日")) && !names.containsAll(List.of("month", "day"))) {
      return table;
    }
    List<String> headers =
        IntStream.range(0, table.headers().size())
            .mapToObj(i -> second.get(i).isEmpty() ? table.headers().get(i) : second.get(i))
            .toList();
    List<Row> rows = table.rows().subList(1, table.rows().size());
    return new Table(table.sheet(), table.preamble(), headers, rows, table.unreadSheets());
  }
}
