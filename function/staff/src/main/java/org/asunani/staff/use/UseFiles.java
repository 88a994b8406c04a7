package org.asunani.staff.use;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.files.table.Csv;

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
    Csv csv = Csv.forExcel();
    row(
        csv,
        Stream.of(
                "finance.month",
                "school.id",
                "school.name",
                "finance.currency",
                "finance.spent",
                "use.per_answer")
            .map(words::of),
        OF_MONTHS,
        kind -> words.of(kind.label()));
    for (School school : year.schools()) {
      year.monthsOf(school)
          .forEach(
              (month, use) ->
                  row(
                      csv,
                      Stream.of(
                          month,
                          school.id(),
                          school.name(),
                          words.currency(),
                          use.spent(),
                          use.perAnswer().map(Object.class::cast).orElse("")),
                      OF_MONTHS,
                      use::count));
    }
    return csv.toString();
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
            days.computeIfAbsent(
                    new ClassDay(row.date("day"), row.text("class_name")), key -> new Use())
                .add(row.constant("kind", Use.Kind.class), row.number("times")),
        school.id(),
        first.atDay(1),
        first.plusYears(1).atDay(1));
    Csv csv = Csv.forExcel();
    row(
        csv,
        Stream.of("use.day", "school.class").map(words::of),
        OF_DAYS,
        kind -> words.of(kind.label()));
    days.forEach(
        (key, use) -> row(csv, Stream.of(key.day(), key.className()), OF_DAYS, use::count));
    return csv.toString();
  }

  private static void row(
      Csv csv, Stream<?> first, List<Use.Kind> kinds, Function<Use.Kind, Object> ofKind) {
    csv.row(Stream.concat(first, kinds.stream().map(ofKind)).toArray());
  }
}
