package org.asunani.day;

import java.time.LocalDate;
import java.util.UUID;
import org.asunani.db.Row;
import org.asunani.school.SchoolClass;
import org.jspecify.annotations.Nullable;

/**
 * Days on which there is no school, and why.
 *
 * @param ofBoard whether it closes every school
 * @param className the one class that it closes; with no year group either, it closes the school
 */
public record Closure(
    UUID id,
    boolean ofBoard,
    @Nullable String className,
    @Nullable String yearGroup,
    LocalDate firstDay,
    LocalDate lastDay,
    String reason) {
  public static final int MAX_REASON_CHARS = 200;
  public static final int MAX_DAYS = 366;

  /** From a row of the closure table. */
  public static Closure read(Row row) {
    return new Closure(
        row.uuid("id"),
        row.textOrNull("school_id") == null,
        row.textOrNull("class_name"),
        row.textOrNull("year_group"),
        row.date("first_day"),
        row.date("last_day"),
        row.text("reason"));
  }

  public boolean includes(LocalDate day) {
    return !day.isBefore(firstDay) && !day.isAfter(lastDay);
  }

  public boolean closesWholeSchool() {
    return className == null && yearGroup == null;
  }

  public boolean closes(SchoolClass schoolClass) {
    return schoolClass.isAmong(className, yearGroup);
  }
}
