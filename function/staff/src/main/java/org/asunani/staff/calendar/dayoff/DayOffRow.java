package org.asunani.staff.calendar.dayoff;

import java.time.LocalDate;
import java.util.Locale;
import java.util.Objects;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/**
 * What one row says about days off.
 *
 * @param season which long break it is about; null for any other day off
 */
record DayOffRow(String key, DaysOff days, @Nullable String season, Edge edge) {
  /** Whether the row marks one end of a break, and leaves the other to another row. */
  enum Edge {
    START,
    END,
    NEITHER
  }

  /** Rows with the same subject may be parts of one closure. */
  record Subject(Audience audience, String name) {}

  Subject subject() {
    String name = Objects.requireNonNullElse(season, days.reason());
    return new Subject(days.audience(), name.toLowerCase(Locale.ROOT));
  }

  LocalDate firstDay() {
    return days.firstDay();
  }
}
