package org.asunani.staff.use;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.asunani.db.Tx;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.files.table.CsvColumns;

/** A fiscal year's counts, for a spreadsheet. */
final class UseFiles {
  private record ClassDay(LocalDate day, String className) {}

  private static final List<Use.Kind> OF_MONTHS = List.of(Use.Kind.values());

  /** Failures are not counted by class, since a block by the model's filter is among them. */
  private static final List<Use.Kind> OF_DAYS =
      OF_MONTHS.stream().filter(kind -> kind != Use.Kind.FAILED).toList();

  private UseFiles() {}

  /** One row for each school and month in which anything happened. */
  static String months(YearOfUse year, Words words) {
    record SchoolMonth(School school, YearMonth month, Use use) {}
    List<SchoolMonth> months = new ArrayList<>();
    for (School school : year.schools()) {
      year.monthsOf(school)
          .forEach((month, use) -> months.add(new SchoolMonth(school, month, use)));
    }
    var columns =
        new CsvColumns<SchoolMonth>()
            .add("spend.month", SchoolMonth::month)
            .add("school.id", row -> row.school().id())
            .add("school.name", row -> row.school().name())
            .add("spend.currency", row -> words.currency())
            .add("spend.spent", row -> row.use().spent())
            .add("use.per_answer", row -> row.use().perAnswer().map(Object.class::cast).orElse(""));
    return withCounts(columns, OF_MONTHS, SchoolMonth::use).forExcel(words, months::forEach);
  }

  /** One row for each class and day on which anything happened, under the class's present name. */
  static String days(Tx tx, School school, YearMonth first, Words words) {
    Map<ClassDay, Use> days = new LinkedHashMap<>();
    tx.forEach(
        """
        SELECT day, class_name, kind, times FROM use_day
        JOIN class_link link ON (link.school_id, link.id) = (use_day.school_id, link_id)
        WHERE use_day.school_id = ? AND day >= ? AND day < ?
        ORDER BY day, length(class_name), class_name
        """,
        row ->
            days.computeIfAbsent(row.as(ClassDay.class), key -> new Use())
                .add(row.constant("kind", Use.Kind.class), row.number("times")),
        school.id(),
        first.atDay(1),
        first.plusYears(1).atDay(1));
    var columns =
        new CsvColumns<Map.Entry<ClassDay, Use>>()
            .add("use.day", row -> row.getKey().day())
            .add("school.class", row -> row.getKey().className());
    return withCounts(columns, OF_DAYS, Map.Entry::getValue)
        .forExcel(words, days.entrySet()::forEach);
  }

  private static <T> CsvColumns<T> withCounts(
      CsvColumns<T> columns, List<Use.Kind> kinds, Function<T, Use> use) {
    kinds.forEach(kind -> columns.add(kind.label().key(), row -> use.apply(row).count(kind)));
    return columns;
  }
}
