package org.asunani.staff.lifecycle.year;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.school.SchoolYear;
import org.asunani.staff.base.tenant.School;

/**
 * The year that "Start the new year" means for a school: the one whose first day is nearest to
 * today, or the one after that in which the school was added, whichever is later.
 *
 * @param ahead whether it is later than the nearest
 */
public record DueYear(School school, SchoolYear year, boolean ahead) {
  public static final int USUAL_DAYS_AHEAD = 45;

  public static DueYear of(Tx tx, SchoolId id, Instant now) {
    return of(School.require(tx, id), School.addedAt(tx, id), now);
  }

  public static List<DueYear> ofAll(Tx tx, Instant now) {
    return School.all(tx).stream().map(it -> of(it, School.addedAt(tx, it.id()), now)).toList();
  }

  static DueYear of(School school, Instant added, Instant now) {
    LocalDate today = school.today(now);
    SchoolYear present = school.yearAt(now);
    long since = ChronoUnit.DAYS.between(present.firstDay(), today);
    long until = ChronoUnit.DAYS.between(today, present.next().firstDay());
    SchoolYear nearest = since < until ? present : present.next();
    SchoolYear second = school.yearAt(added).next();
    boolean ahead = second.firstDay().isAfter(nearest.firstDay());
    return new DueYear(school, ahead ? second : nearest, ahead);
  }

  /** Whether starting it now would take the page from classes that are still in their year. */
  public boolean isEarly(Instant now) {
    return year.firstDay().isAfter(school.today(now));
  }

  /**
   * So early that it is more likely a slip, and is done only for someone who says that they mean
   * it.
   */
  public boolean isFarOff(Instant now) {
    return year.firstDay().isAfter(school.today(now).plusDays(USUAL_DAYS_AHEAD));
  }

  public boolean isStarted() {
    LocalDate started = school.startedYear();
    return started != null && !started.isBefore(year.firstDay());
  }

  /**
   * Whether starting all schools should pass over this one. A school that was added on 1 April must
   * not be sent into next year when the others start this one on the 3rd.
   */
  public boolean isNewAmong(List<DueYear> all) {
    return ahead && all.stream().anyMatch(other -> !other.ahead);
  }
}
