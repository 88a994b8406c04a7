package org.asunani.staff.calendar.dayoff;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/** What a closure says. Two that are equal are the same closure. */
public record DaysOff(Audience audience, LocalDate firstDay, LocalDate lastDay, String reason) {

  /**
   * Stores it for a school or, with none, for the board. False if it was there already.
   *
   * @param noticeKeys those of the notices that it is made from
   */
  @CanIgnoreReturnValue
  public boolean insert(Tx tx, @Nullable SchoolId school, List<String> noticeKeys, Instant now) {
    int added =
        tx.update(
            """
            INSERT INTO closure (id, school_id, class_name, year_group, first_day, last_day, reason,
                                 notice_keys, created_at)
            VALUES (gen_random_uuid(), ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
            """,
            school,
            audience.className(),
            audience.yearGroup(),
            firstDay,
            lastDay,
            reason,
            noticeKeys.toArray(String[]::new),
            now);
    return added == 1;
  }

  public long length() {
    return ChronoUnit.DAYS.between(firstDay, lastDay) + 1;
  }

  public Stream<LocalDate> days() {
    return firstDay.datesUntil(lastDay.plusDays(1));
  }

  /** Whether the other would give nobody a further day off. */
  public boolean covers(DaysOff other) {
    return (audience.equals(Audience.EVERYONE) || audience.equals(other.audience))
        && !firstDay.isAfter(other.firstDay)
        && !lastDay.isBefore(other.lastDay);
  }

  public Message in(Words words) {
    return Message.of("closure.whole", reason, daysIn(words), audience.label());
  }

  public String daysIn(Words words) {
    return length() == 1
        ? words.day(firstDay)
        : words.of("notice.days", words.day(firstDay), words.day(lastDay));
  }

  /** Without the reason, which is someone's own text, so it may go into the audit trail. */
  public String whenAndWho() {
    return "%s to %s, %s".formatted(firstDay, lastDay, audience.label());
  }

  /** In English, as the commands speak. */
  public String describe() {
    return reason + " (" + whenAndWho() + ")";
  }
}
