package org.asunani.staff.money.limit;

import java.util.Currency;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.StaffLanguage;
import org.asunani.staff.files.table.BadLines;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.files.table.HeaderNames;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.school.SchoolIds;

/**
 * Many schools' limits, from a CSV file or a workbook. An empty cell leaves that limit as it is.
 *
 * @param ignoredColumns so that a mistyped header does not go unnoticed
 */
public record LimitsFile(Map<SchoolId, Map<Limit, Long>> wanted, List<String> ignoredColumns) {
  private static final HeaderNames SCHOOL =
      HeaderNames.of(Message.of("school.id"), "school", "id", "学校コード", "学校");
  private static final HeaderNames NAME =
      HeaderNames.of(Message.of("school.name"), "school name", "学校名");
  private static final List<Limit> LIMITS = List.of(Limit.values());

  /** Refuses with the rows that are wrong, each by its number. */
  public static LimitsFile read(byte[] file, Set<SchoolId> schools, Currency currency) {
    var known = Stream.concat(Stream.of(SCHOOL), LIMITS.stream().map(LimitsFile::headers));
    Table table = Table.read(file, HeaderNames.union(known), Table.MAX_ROWS);
    int schoolColumn = table.requireColumn(SCHOOL);
    Map<Limit, Integer> columns = table.columns(LIMITS, LimitsFile::headers);
    if (columns.isEmpty()) {
      throw table.noColumn(headers(Limit.MONTHLY));
    }

    var ids = new SchoolIds(schools);
    Map<SchoolId, Map<Limit, Long>> wanted = new LinkedHashMap<>();
    var bad = BadLines.firstTwenty();
    for (Table.Row row : table.rows()) {
      bad.checkRow(
          row.line(),
          () -> {
            String typed = row.get(schoolColumn);
            SchoolId school =
                SchoolId.parse(Typed.plain(typed))
                    .flatMap(ids::match)
                    .orElseThrow(() -> Refusal.of(Refusal.Code.INVALID, "school.unknown", typed));
            if (wanted.put(school, values(row, columns, currency)) != null) {
              throw Refusal.of(Refusal.Code.INVALID, "limit.school_twice", school);
            }
          });
    }
    bad.requireNone();

    Set<Integer> understood = new HashSet<>(columns.values());
    understood.add(schoolColumn);
    table.column(NAME).ifPresent(understood::add);
    return new LimitsFile(wanted, table.headersExcept(understood));
  }

  /** Every school's present limits, to edit and send back. */
  public static String present(Tx tx, StaffLanguage language) {
    List<School> schools = School.all(tx);
    var limits = Limits.current(tx, schools.stream().map(School::id).collect(Collectors.toSet()));
    Csv csv = Csv.forExcel();
    csv.row(
        Message.of("school.id").in(language),
        Message.of("school.name").in(language),
        LIMITS.stream().map(limit -> limit.label().in(language)));
    for (School school : schools) {
      csv.row(school.id(), school.name(), cells(limits.getOrDefault(school.id(), Map.of())));
    }
    return csv.toString();
  }

  /** A file of just these changes, which a preview carries to the form that confirms it. */
  public static String of(List<Limits.Difference> differences) {
    Map<SchoolId, Map<Limit, Long>> changes = new LinkedHashMap<>();
    differences.forEach(
        d -> changes.computeIfAbsent(d.school(), id -> new HashMap<>()).put(d.limit(), d.after()));
    Csv csv = Csv.forScripts();
    csv.row("school", LIMITS.stream().map(Limit::field));
    changes.forEach((school, values) -> csv.row(school, cells(values)));
    return csv.toString();
  }

  private static Stream<Object> cells(Map<Limit, Long> values) {
    return LIMITS.stream()
        .map(limit -> values.containsKey(limit) ? limit.format(values.get(limit)) : "");
  }

  private static Map<Limit, Long> values(
      Table.Row row, Map<Limit, Integer> columns, Currency currency) {
    Map<Limit, Long> values = new EnumMap<>(Limit.class);
    columns.forEach(
        (limit, column) -> {
          if (!row.get(column).isEmpty()) {
            values.put(limit, limit.parse(row.get(column), currency));
          }
        });
    return values;
  }

  private static HeaderNames headers(Limit limit) {
    return limit == Limit.MONTHLY
        ? HeaderNames.of(limit.label(), limit.field(), "limit", "上限額", "月額")
        : HeaderNames.of(limit.label(), limit.field());
  }
}
