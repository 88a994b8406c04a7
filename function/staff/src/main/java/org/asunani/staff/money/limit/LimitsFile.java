package org.asunani.staff.money.limit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Currency;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.StaffLanguage;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.school.SchoolIds;

/**
 * Many schools' limits, from a CSV file or a workbook. An empty cell leaves that limit as it is.
 *
 * @param ignoredColumns so that a mistyped header does not go unnoticed
 */
public record LimitsFile(Map<SchoolId, Map<Limit, Long>> wanted, List<String> ignoredColumns) {
  private static final String[] SCHOOL = names("school.id", "school", "id", "学校コード", "学校");
  private static final String[] NAME = names("school.name", "school name", "学校名");

  /** Refuses with the rows that are wrong, each by its number. */
  public static LimitsFile read(byte[] file, Set<SchoolId> schools, Currency currency) {
    List<String> known = new ArrayList<>(List.of(SCHOOL));
    Arrays.stream(Limit.values()).forEach(limit -> known.addAll(List.of(names(limit))));
    Table table = Table.read(file, known);
    int schoolColumn = table.requireColumn(SCHOOL);
    Map<Limit, Integer> columns = new EnumMap<>(Limit.class);
    for (Limit limit : Limit.values()) {
      table.column(names(limit)).ifPresent(column -> columns.put(limit, column));
    }
    if (columns.isEmpty()) {
      columns.put(Limit.MONTHLY, table.requireColumn(names(Limit.MONTHLY)));
    }

    var ids = new SchoolIds(schools);
    Map<SchoolId, Map<Limit, Long>> wanted = new LinkedHashMap<>();
    Consumer<Table.Row> take =
        row -> {
          String typed = row.get(schoolColumn);
          SchoolId school =
              SchoolId.parse(Typed.plain(typed))
                  .flatMap(ids::match)
                  .orElseThrow(() -> Refusal.of(Refusal.Code.INVALID, "school.unknown", typed));
          if (wanted.put(school, values(row, columns, currency)) != null) {
            throw Refusal.of(Refusal.Code.INVALID, "limit.school_twice", school);
          }
        };
    Refusal.checkEach(table.rows(), row -> Refusal.inRow(row.line(), () -> take.accept(row)));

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
        Stream.concat(
                Stream.of(Message.of("school.id"), Message.of("school.name")),
                Arrays.stream(Limit.values()).map(Limit::label))
            .map(header -> header.in(language))
            .toArray());
    for (School school : schools) {
      csv.row(cells(limits.getOrDefault(school.id(), Map.of()), school.id(), school.name()));
    }
    return csv.toString();
  }

  /** A file of just these changes, which a preview carries to the form that confirms it. */
  public static String of(List<Limits.Difference> differences) {
    Map<SchoolId, Map<Limit, Long>> changes = new LinkedHashMap<>();
    differences.forEach(
        d -> changes.computeIfAbsent(d.school(), id -> new HashMap<>()).put(d.limit(), d.after()));
    Csv csv = Csv.forScripts();
    csv.row(
        Stream.concat(Stream.of("school"), Arrays.stream(Limit.values()).map(Limit::field))
            .toArray());
    changes.forEach((school, values) -> csv.row(cells(values, school)));
    return csv.toString();
  }

  private static Object[] cells(Map<Limit, Long> values, Object... leading) {
    List<Object> cells = new ArrayList<>(List.of(leading));
    for (Limit limit : Limit.values()) {
      Long value = values.get(limit);
      cells.add(value == null ? "" : limit.format(value));
    }
    return cells.toArray();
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

  private static String[] names(Limit limit) {
    return limit == Limit.MONTHLY
        ? names(limit.label().key(), limit.field(), "limit", "上限額", "月額")
        : names(limit.label().key(), limit.field());
  }

  /** A column goes by its label in either language, and then by these. */
  private static String[] names(String labelKey, String... others) {
    Message label = Message.of(labelKey);
    return Stream.concat(
            Stream.of(label.in(StaffLanguage.EN), label.in(StaffLanguage.JA)), Stream.of(others))
        .toArray(String[]::new);
  }
}
