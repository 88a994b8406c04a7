package org.asunani.day;

import org.asunani.notice.Timetable;
import org.asunani.text.Language;

/** What a day is: a school day with its lessons, or a day off for a reason. */
public sealed interface Day {
  /**
   * There is school.
   *
   * @param plan blank where the class has no timetable for the day
   * @param changed whether its lessons or things to bring are not the usual ones
   */
  record AtSchool(Timetable.Day plan, boolean changed) implements Day {}

  /** There is none. */
  sealed interface Off extends Day {
    /** Staff's own words, or else ours in this language. */
    String reason(Language language);
  }

  /** The class's own plan says so. Students still get its notes. */
  record Cancelled(Timetable.Day plan) implements Off {
    @Override
    public String reason(Language language) {
      return DayNames.of("cancelled", language);
    }
  }

  record Closed(Closure closure) implements Off {
    @Override
    public String reason(Language language) {
      return closure.reason();
    }
  }

  record OnHoliday(Holiday holiday) implements Off {
    @Override
    public String reason(Language language) {
      return holiday.name(language);
    }
  }

  /** A Saturday or Sunday without lessons. */
  record Weekend() implements Off {
    @Override
    public String reason(Language language) {
      return DayNames.of("weekend", language);
    }
  }
}
