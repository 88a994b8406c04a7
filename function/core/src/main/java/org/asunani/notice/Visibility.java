package org.asunani.notice;

import java.time.Instant;
import java.time.LocalDate;
import org.asunani.school.SchoolClass;

/**
 * The one rule for who sees a notice that is not withdrawn. The student function and the console
 * both ask it. It reads nothing but the notice's own row, so no other notice can hide one. A
 * withdrawn notice never gets here: {@link Notice#LIVE} keeps it from being loaded for students.
 */
public enum Visibility {
  SHOWN,
  ENDED,
  SCHEDULED,
  /** It is for the class of that name in an earlier or a later school year. */
  OTHER_YEAR,
  OTHER_CLASS;

  /**
   * A class, as one of its links has it.
   *
   * @param schoolYear the first day of the link's year
   */
  public record Reader(SchoolClass schoolClass, LocalDate schoolYear) {}

  /** {@code today} is the school's own date at {@code now}. */
  public static Visibility of(Notice notice, Reader reader, Instant now, LocalDate today) {
    if (notice.hasEnded(today)) {
      return ENDED;
    } else if (!notice.hasAppeared(now)) {
      return SCHEDULED;
    } else if (notice.schoolYear() != null && !notice.schoolYear().equals(reader.schoolYear())) {
      return OTHER_YEAR;
    }
    return reader.schoolClass().isAmong(notice.className(), notice.yearGroup())
        ? SHOWN
        : OTHER_CLASS;
  }
}
