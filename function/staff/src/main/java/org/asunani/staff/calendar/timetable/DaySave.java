package org.asunani.staff.calendar.timetable;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import org.asunani.notice.Timetable.Day;

/**
 * One save of a class's dates, kept until they are over so that it can be undone. It is stored as
 * JSON under its components' names.
 *
 * @param before {@link Day#BLANK} for a date that was as usual
 */
public record DaySave(int number, Instant at, NavigableMap<LocalDate, Day> before, Plan plan) {
  /**
   * The dropped plan that was saved.
   *
   * @param dates all that its table gives, past ones too
   * @param published the key of the notice that was made of its prose, if any
   * @param withdrawn the keys of the notices that this one replaced
   */
  public record Plan(List<LocalDate> dates, List<String> published, List<String> withdrawn) {
    /** For days that were typed, or listed one by one. */
    public static final Plan NONE = new Plan(List.of(), List.of(), List.of());
  }

  /**
   * A revision may lack one day in four. A plan for fewer, such as a test's, only changes those.
   */
  public boolean isRevisedBy(List<LocalDate> dates) {
    return !plan.dates().isEmpty()
        && 4 * plan.dates().stream().filter(dates::contains).count() >= 3L * plan.dates().size();
  }
}
