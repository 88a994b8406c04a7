package org.asunani.staff.calendar.timetable;

import java.time.LocalTime;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.staff.base.input.FileText;

/** The time at which students go home, as a cell gives it. */
public final class HomeTime {
  /** No school ends before this in the morning, so 2:45 is in the afternoon. */
  private static final int EARLIEST_HOUR = 8;

  private static final Pattern TIME =
      Pattern.compile(
          "(?<!\\d)([01]?\\d|2[0-3]) ?(?:[:.時じ] ?([0-5]\\d|\\d(?=分))(?::00)?(?!\\d)(?:分|[ふぷ]ん)?"
              + "|[時じ](半|はん)?(?![間限程か\\d])|(?=[ap]\\.?m))(?: ?([ap])\\.?m\\.?)?");

  private HomeTime() {}

  /** Empty unless there is exactly one. */
  public static Optional<LocalTime> in(String cell) {
    String text = plain(cell);
    Matcher found = TIME.matcher(text);
    if (found.results().count() != 1 || !found.reset().find()) {
      return Optional.empty();
    }
    int hour = Integer.parseInt(found.group(1));
    int minute = found.group(2) == null ? 0 : Integer.parseInt(found.group(2));
    boolean afternoon = found.group(4) == null ? hour < EARLIEST_HOUR : found.group(4).equals("p");
    return Optional.of(
        LocalTime.of(afternoon ? hour % 12 + 12 : hour, found.group(3) == null ? minute : 30));
  }

  /** Whether the cell has no other words that students need. */
  public static boolean isAllOf(String cell) {
    return TIME.matcher(plain(cell)).replaceFirst("").matches("(?:午[前後]|頃|ごろ|下校|予定|[ ~〜()])*+");
  }

  /** As {@link #in} reads it back. */
  public static String written(LocalTime time) {
    return time + (time.getHour() < EARLIEST_HOUR ? " am" : "");
  }

  private static String plain(String cell) {
    return FileText.oneLine(FileText.plain(cell));
  }
}
