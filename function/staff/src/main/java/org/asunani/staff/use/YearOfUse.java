package org.asunani.staff.use;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.money.ceiling.FiscalYear;

/** Every school's use in each month of a fiscal year. It reads the months' sums, never a day's. */
public final class YearOfUse {
  private final YearMonth first;
  private final Set<SchoolId> open;
  private final List<School> schools;
  private final Map<SchoolId, NavigableMap<YearMonth, Use>> bySchool = new HashMap<>();

  /** The transaction must read across schools. */
  YearOfUse(Tx tx, YearMonth first) {
    this.first = first;
    Object[] year = {first.atDay(1), last().atDay(1)};
    tx.forEach(
        "SELECT * FROM use_month WHERE month BETWEEN ? AND ?",
        row -> cell(row).add(row.constant("kind", Use.Kind.class), row.number("times")),
        year);
    tx.forEach(
        "SELECT school_id, month, spent_micros FROM month_spend WHERE month BETWEEN ? AND ? AND spent_micros > 0",
        row -> cell(row).add(row.money("spent_micros")),
        year);
    open = School.all(tx).stream().map(School::id).collect(Collectors.toSet());
    schools =
        School.allEvenClosed(tx).stream()
            .filter(school -> isOpen(school) || bySchool.containsKey(school.id()))
            .toList();
  }

  /** The day in that column of {@code deployment}. Empty where it was counted from the start. */
  static Optional<LocalDate> countedFrom(Tx tx, String column, ZoneId zone) {
    return tx.one("SELECT * FROM deployment", row -> Optional.ofNullable(row.instantOrNull(column)))
        .map(from -> LocalDate.ofInstant(from, zone));
  }

  private Use cell(Row row) {
    return bySchool
        .computeIfAbsent(row.school("school_id"), id -> new TreeMap<>())
        .computeIfAbsent(YearMonth.from(row.date("month")), month -> new Use());
  }

  public YearMonth first() {
    return first;
  }

  public YearMonth last() {
    return new FiscalYear(first).last();
  }

  public List<YearMonth> months() {
    return new FiscalYear(first).months();
  }

  /** Those that are open, and those that closed with figures in this year. */
  public List<School> schools() {
    return schools;
  }

  public boolean isOpen(School school) {
    return open.contains(school.id());
  }

  /** Only the months in which anything happened. */
  NavigableMap<YearMonth, Use> monthsOf(School school) {
    return bySchool.getOrDefault(school.id(), new TreeMap<>());
  }

  public Use of(School school) {
    return sum(monthsOf(school).values());
  }

  public Use in(YearMonth month) {
    return sum(
        bySchool.values().stream().map(months -> months.getOrDefault(month, new Use())).toList());
  }

  public Use total() {
    return sum(schools.stream().map(this::of).toList());
  }

  private static Use sum(Iterable<Use> parts) {
    var sum = new Use();
    parts.forEach(sum::add);
    return sum;
  }
}
