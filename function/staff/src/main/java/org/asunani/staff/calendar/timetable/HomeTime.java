package org.asunani.staff.calendar.timetable;

import java.time.LocalTime;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.staff.base.input.FileText;

/** Reads the time at which students go home. */
public final class HomeTime {
  /** Nobody goes home before this hour, so an earlier one is of the afternoon. */
  private static final int EARLIEST_HOUR = 8;

  private static final Pattern TIME =
      Pattern.compile(
          "(午後)? ?([01]?\\d|2[0-3])(?:[:.時]?([0-5]\\d|(?<=時)\\d)(?:分|:00)?|時(半)?) ?(?:am|(pm))?");

  private HomeTime() {}

  /** From 15:50, 1550, 3:50, 午後3時50分 and the like. */
  public static Optional<LocalTime> parse(String text) {
    Matcher found = TIME.matcher(FileText.plain(text));
    if (!found.matches()) {
      return Optional.empty();
    }
    int hour = Integer.parseInt(found.group(2));
    int minute =
        found.group(3) != null ? Integer.parseInt(found.group(3)) : found.group(4) != null ? 30 : 0;
    boolean afternoon = found.group(1) != null || found.group(5) != null || hour < EARLIEST_HOUR;
    return Optional.of(LocalTime.of(afternoon ? hour % 12 + 12 : hour, minute));
  }
}
