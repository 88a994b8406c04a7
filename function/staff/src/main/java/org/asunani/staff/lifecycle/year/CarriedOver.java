package org.asunani.staff.lifecycle.year;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.notice.Notices;

/**
 * The notices that a school carries into its new year, for someone to check.
 *
 * @param undated those without a date, which are the likeliest to have gone stale
 * @param dated those whose days are still to come
 */
public record CarriedOver(List<Notice> undated, List<Notice> dated) {
  private static final int DAYS_OFFERED = 30;

  /** Whether teachers are pointed to it: from the start, until the new year is a month old. */
  public static boolean isOffered(School school, Instant now) {
    LocalDate started = school.startedYear();
    return started != null && school.today(now).isBefore(started.plusDays(DAYS_OFFERED));
  }

  public static CarriedOver of(Tx tx, School school, Instant now) {
    return without(tx, school, now, List.of());
  }

  static CarriedOver without(Tx tx, School school, Instant now, List<String> endingKeys) {
    LocalDate today = school.today(now);
    Set<String> ending = Set.copyOf(endingKeys);
    List<Notice> kept =
        Notices.live(tx, school.id(), today).stream()
            .filter(notice -> !ending.contains(notice.key()) && !notice.hasPassed(today))
            .toList();
    return new CarriedOver(
        kept.stream().filter(notice -> notice.content().day() == null).toList(),
        kept.stream().filter(notice -> notice.content().day() != null).toList());
  }
}
