package org.asunani.staff.link;

import java.util.stream.Stream;
import org.asunani.school.SchoolYear;
import org.asunani.staff.base.input.Refusal;

/** Which year new links are for. It is settled behind the school's lock. */
public interface YearChoice {
  YearChoice IN_FORCE = (inForce, next) -> inForce;
  YearChoice NEXT = (inForce, next) -> next;

  /** The two are the same from an early start until that year's first day. */
  SchoolYear given(SchoolYear inForce, SchoolYear next);

  /** A form names its year by its first day, since "next" moves on while a page is open. */
  static YearChoice startingOn(String firstDay) {
    if (firstDay.isEmpty()) {
      return IN_FORCE;
    }
    return (inForce, next) ->
        Stream.of(inForce, next)
            .filter(year -> value(year).equals(firstDay))
            .findFirst()
            .orElseThrow(() -> Refusal.of(Refusal.Code.CONFLICT, "link.other_year"));
  }

  /** What a form sends for {@link #startingOn}. */
  static String value(SchoolYear year) {
    return year.firstDay().toString();
  }
}
