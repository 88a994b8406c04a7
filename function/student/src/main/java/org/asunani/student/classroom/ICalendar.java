package org.asunani.student.classroom;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.asunani.text.Bytes;

/** Writes a calendar's lines as RFC 5545 has them. */
public final class ICalendar {
  private final StringBuilder lines = new StringBuilder();

  public ICalendar() {
    add("BEGIN", "VCALENDAR").add("VERSION", "2.0").add("PRODID", "-//Asunani//Class//EN");
    add("REFRESH-INTERVAL;VALUE=DURATION", "PT1H").add("X-PUBLISHED-TTL", "PT1H");
  }

  /** Escapes the value, and folds the line between characters, within 75 octets. */
  @CanIgnoreReturnValue
  ICalendar add(String name, String value) {
    String escaped = value.replaceAll("[\\\\;,]", "\\\\$0").replaceAll("\\R", "\\\\n");
    String line = name + ":" + escaped.replaceAll("\\p{Cc}", " ");
    for (int start = 0, end; start < line.length(); start = end) {
      end = Bytes.endWithin(line, start, 74);
      lines.append(start == 0 ? "" : " ").append(line, start, end).append("\r\n");
    }
    return this;
  }

  /** No event uses the time zone, but a calendar with no component at all is not valid. */
  public String end() {
    add("BEGIN", "VTIMEZONE").add("TZID", "UTC").add("BEGIN", "STANDARD");
    add("DTSTART", "19700101T000000").add("TZOFFSETFROM", "+0000").add("TZOFFSETTO", "+0000");
    return add("END", "STANDARD").add("END", "VTIMEZONE").add("END", "VCALENDAR").lines.toString();
  }
}
