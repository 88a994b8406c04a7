package org.asunani.dates;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A piece of folded text that speaks of a day. Which day depends on when it was written. */
public sealed interface Mention {
  int start();

  int end();

  /** The labels of text/dates.txt. */
  enum Kind {
    DAY,
    SCHOOL_DAY,
    WEEKDAY,
    WEEKLY,
    EVERY,
    WEEK,
    WEEK_START,
    WEEKEND,
    MONTH,
    MONTH_END,
    NEXT,
    LAST,
    MONTH_NAME,
    DAY_OF_MONTH,
    NOTHING
  }

  /** Such as あした or Friday. */
  record Word(Kind kind, int value, int start, int end) implements Mention {}

  /**
   * Such as 1/20(水) or the 20th. A part that was not written is 0.
   *
   * @param eitherOrder whether the day may have been written before the month, as in 5/2
   * @param endsRange whether it closes a range that the date before it opens
   */
  record Written(
      int year,
      int month,
      int day,
      int weekday,
      boolean eitherOrder,
      boolean endsRange,
      int start,
      int end)
      implements Mention {
    /** A reading on another weekday than the written one counts as this much further away. */
    private static final int WRONG_WEEKDAY_DAYS = 250;

    public static Written of(int year, int month, int day, int start, int end) {
      return new Written(year, month, day, 0, false, false, start, end);
    }

    public Written on(int weekday, int from, int to) {
      return new Written(year, month, day, weekday, eitherOrder, endsRange, from, to);
    }

    Written endingRange() {
      return new Written(year, month, day, weekday, eitherOrder, true, start, end);
    }

    /** The days that it can mean around the given one, likeliest first. */
    public List<LocalDate> readingsNear(LocalDate near) {
      var readings = new ArrayList<LocalDate>();
      for (int step = -1; step <= 1; step++) {
        if (month == 0) {
          YearMonth other = YearMonth.from(near).plusMonths(step);
          date(other.getYear(), other.getMonthValue(), day).ifPresent(readings::add);
        } else if (year == 0 || step == 0) {
          int inYear = year == 0 ? near.getYear() + step : year;
          date(inYear, month, day).ifPresent(readings::add);
          if (eitherOrder) {
            date(inYear, day, month).ifPresent(readings::add);
          }
        }
      }
      readings.sort(Comparator.comparingLong(reading -> distance(near, reading)));
      return readings;
    }

    /** The past counts double: school life looks ahead. */
    public long distance(LocalDate near, LocalDate reading) {
      long days = ChronoUnit.DAYS.between(near, reading);
      boolean wrongWeekday = weekday != 0 && reading.getDayOfWeek().getValue() != weekday;
      return (days < 0 ? -2 * days : days) + (wrongWeekday ? WRONG_WEEKDAY_DAYS : 0);
    }

    private static Optional<LocalDate> date(int year, int month, int day) {
      try {
        return Optional.of(LocalDate.of(year, month, day));
      } catch (DateTimeException noSuchDay) {
        return Optional.empty();
      }
    }
  }
}
