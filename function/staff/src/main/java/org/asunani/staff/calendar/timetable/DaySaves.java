package org.asunani.staff.calendar.timetable;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import org.asunani.db.Tx;
import org.asunani.notice.Timetable.Day;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.StoredJson;
import org.jspecify.annotations.Nullable;

/** The saves of a school's classes whose days are not over. Write behind the school's lock. */
public final class DaySaves {
  private static final int KEPT_FOR_A_CLASS = 50;

  private final School school;
  private final Instant now;
  private final ListMultimap<String, DaySave> byClass = ArrayListMultimap.create();

  DaySaves(Tx tx, School school, @Nullable String only, Instant now) {
    this.school = school;
    this.now = now;
    tx.forEach(
        """
        SELECT * FROM timetable_save
        WHERE school_id = ? AND class_name = coalesce(?, class_name) AND last_day >= ? ORDER BY number DESC
        """,
        row ->
            byClass.put(
                row.text("class_name"),
                requireNonNull(StoredJson.read(row, "saved", DaySave.class))),
        school.id(),
        only,
        school.today(now));
  }

  /** Newest first. */
  public List<DaySave> of(String className) {
    return byClass.get(className);
  }

  /** The newest that changed any of these dates. */
  public Optional<DaySave> latest(String className, Collection<LocalDate> dates) {
    return of(className).stream()
        .filter(save -> dates.stream().anyMatch(save.before()::containsKey))
        .findFirst();
  }

  /**
   * What a date was before the plans that one for these dates revises, with {@link Day#BLANK} for
   * as usual. Empty if its last save was no such plan.
   */
  public Optional<Day> beforeRevised(String className, LocalDate date, List<LocalDate> dates) {
    return of(className).stream()
        .filter(save -> save.before().containsKey(date))
        .takeWhile(save -> save.isRevisedBy(dates) && save.plan().dates().contains(date))
        .map(save -> requireNonNull(save.before().get(date)))
        .reduce((newer, older) -> older);
  }

  void add(Tx tx, String className, NavigableMap<LocalDate, Day> before, DaySave.Plan plan) {
    int number = 1 + of(className).stream().findFirst().map(DaySave::number).orElse(0);
    tx.update(
        "DELETE FROM timetable_save WHERE school_id = ? AND (last_day < ? OR (class_name = ? AND number <= ?))",
        school.id(),
        school.today(now),
        className,
        number - KEPT_FOR_A_CLASS);
    tx.update(
        "INSERT INTO timetable_save VALUES (?, ?, ?, ?, ?, ?::jsonb)",
        school.id(),
        className,
        number,
        school.yearFor(before.firstKey(), now).firstDay(),
        before.lastKey(),
        StoredJson.of(new DaySave(number, now, before, plan)));
  }

  void remove(Tx tx, String className, DaySave save) {
    tx.update(
        "DELETE FROM timetable_save WHERE (school_id, class_name, number) = (?, ?, ?)",
        school.id(),
        className,
        save.number());
  }
}
