package org.asunani.student.dates;

import java.time.LocalDate;

/** Index keys for the ways in which a text can name a day. No two ways share a key. */
public final class DayKeys {
  private static final int YEARLY = 1 << 28;
  private static final int WEEKLY = 1 << 29;

  private DayKeys() {}

  /** That day and no other. */
  public static int exact(LocalDate day) {
    return (int) (day.toEpochDay() % YEARLY);
  }

  /** Whether the key is that of one day, and so its number of days since 1970. */
  public static boolean isExact(int key) {
    return key < YEARLY;
  }

  /** 1/20(水) in a notice that gives no hint of its year. */
  public static int withWeekday(LocalDate day) {
    return yearly(day.getMonthValue(), day.getDayOfMonth(), day.getDayOfWeek().getValue());
  }

  /** 1/20 in such a notice. */
  public static int yearly(LocalDate day) {
    return yearly(day.getMonthValue(), day.getDayOfMonth(), 0);
  }

  static int yearly(int month, int day, int weekday) {
    return YEARLY + (month * 32 + day) * 8 + weekday;
  }

  /** Every Wednesday. */
  public static int weekly(LocalDate day) {
    return weekly(day.getDayOfWeek().getValue());
  }

  static int weekly(int weekday) {
    return WEEKLY + weekday;
  }
}
