package org.asunani.staff.teaching.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.fortuna.ical4j.data.CalendarParserImpl;
import net.fortuna.ical4j.data.ContentHandler;
import net.fortuna.ical4j.data.ParserException;
import org.asunani.notice.Notice;
import org.asunani.staff.shared.file.FileText;
import org.asunani.staff.shared.file.Table;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.teaching.importing.CalendarEvent.Value;

/**
 * An iCalendar file as one notice for each event, or for each day of a series.
 *
 * <p>It uses only ical4j's parser: its calendar builder registers each file's time zones with the
 * JVM for good, and refuses a whole file for one property that we do not need.
 */
final class CalendarEvents implements ContentHandler {
  private static final int MAX_SERIES = 500;
  private static final int MAX_NESTING = 10;

  private final ZoneId zone;
  private final Deque<Integer> eventLines = new ArrayDeque<>();
  private final List<CalendarEvent> events = new ArrayList<>();
  private final Deque<String> components = new ArrayDeque<>();
  private final CalendarEvent calendar;
  private long charsLeft = FileText.MAX_UNPACKED_BYTES;
  private String value = "";
  private String valueZone = "";

  private CalendarEvents(ZoneId zone) {
    this.zone = zone;
    this.calendar = new CalendarEvent(1, zone);
  }

  static boolean isCalendar(byte[] file) {
    String head = new String(file, 0, Math.min(file.length, 64), ISO_8859_1).replace("\0", "");
    return head.toUpperCase(Locale.ROOT).contains("BEGIN:VCALENDAR");
  }

  static List<Draft> drafts(byte[] file, ZonedDateTime now) {
    var reader = new CalendarEvents(now.getZone());
    reader.parse(FileText.decode(file));
    return reader.drafts(now.toLocalDate());
  }

  /** Unfolds the lines itself, so as to know on which one each event begins. */
  private void parse(String text) {
    var unfolded = new StringBuilder();
    int number = 0;
    for (String line : (Iterable<String>) text.lines()::iterator) {
      number++;
      if (line.startsWith(" ") || line.startsWith("\t")) {
        unfolded.append(line, 1, line.length());
      } else if (!line.isEmpty()) {
        unfolded.append("\r\n").append(line);
      }
      if (line.strip().equalsIgnoreCase("BEGIN:VEVENT")) {
        eventLines.add(number);
        requireCount(eventLines.size());
      }
    }
    String tidy = unfolded.toString().strip().lines().map(String::strip).collect(joining("\r\n"));
    try {
      new CalendarParserImpl().parse(new StringReader(tidy + "\r\n"), this);
    } catch (IOException | ParserException e) {
      throw Refusal.invalid("file", "import.bad_calendar", events.isEmpty() ? 1 : current().line);
    }
  }

  private List<Draft> drafts(LocalDate today) {
    if (events.stream().filter(CalendarEvent::repeats).count() > MAX_SERIES) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "import.too_many_series", MAX_SERIES);
    }
    // First of all, since a stand-in may come before or after its series.
    Set<String> replaced = new HashSet<>();
    each(event -> event.replacedDay().ifPresent(day -> replaced.add(identity(event, day))));
    List<Draft> drafts = new ArrayList<>();
    each(
        event -> {
          if (event.text("CLASS").matches("(?i)PRIVATE|CONFIDENTIAL")) {
            return;
          }
          for (LocalDateTime start : event.starts(today.minusMonths(1), today.plusYears(1))) {
            if (!event.repeats() || !replaced.contains(identity(event, start.toLocalDate()))) {
              Draft draft = draft(event, start);
              drafts.add(draft);
              requireCount(drafts.size());
              charsLeft -= draft.body().length();
              if (charsLeft < 0) {
                throw FileText.unpacksTooLarge();
              }
            }
          }
        });
    return drafts;
  }

  private void each(Consumer<CalendarEvent> work) {
    for (CalendarEvent event : events) {
      try {
        work.accept(event);
      } catch (Refusal e) {
        throw e;
      } catch (RuntimeException e) {
        throw Refusal.invalid("file", "import.bad_event", event.line);
      }
    }
  }

  private Draft draft(CalendarEvent event, LocalDateTime start) {
    String summary = Draft.oneLine(event.text("SUMMARY"));
    String description = event.text("DESCRIPTION");
    String title = summary.isEmpty() ? Draft.oneLine(description) : summary;
    if (title.isEmpty()) {
      throw Refusal.invalid("file", "import.bad_event", event.line);
    }
    // Kept, and not skipped, so that it replaces what an earlier import said.
    if (event.text("STATUS").equalsIgnoreCase("CANCELLED")) {
      title = (Draft.isJapanese(title) ? "【中止】" : "Cancelled: ") + title;
    }
    Duration length = event.length();
    LocalDateTime end = start.plus(length);
    String hours =
        event.isAllDay()
            ? ""
            : start.toLocalTime() + (length.isZero() ? "" : "-" + end.toLocalTime());
    String body =
        Stream.of(hours, event.text("LOCATION"), description, calendar.text("X-WR-CALNAME"))
            .filter(part -> !part.isEmpty())
            .collect(joining("\n"));
    LocalDate day = start.toLocalDate();
    // A single event keeps its identity when it is moved to another day.
    String identity =
        event.text("UID").isEmpty()
            ? day + "\n" + title
            : event
                .replacedDay()
                .map(was -> identity(event, was))
                .orElse(event.repeats() ? identity(event, day) : event.text("UID"));
    return new Draft(
        event.line,
        "",
        identity,
        Draft.shorten(title, Notice.MAX_TITLE_CHARS - 50),
        body,
        "",
        day,
        // The end is the first moment after the event.
        length.isZero() ? day : end.minusSeconds(1).toLocalDate(),
        null);
  }

  private static String identity(CalendarEvent series, LocalDate day) {
    return series.text("UID") + "\n" + day;
  }

  private static void requireCount(int events) {
    if (events > Table.MAX_ROWS) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "file.too_many_rows", Table.MAX_ROWS);
    }
  }

  private CalendarEvent current() {
    return events.get(events.size() - 1);
  }

  @Override
  public void startComponent(String name) {
    components.push(name.toUpperCase(Locale.ROOT));
    if (components.size() > MAX_NESTING) {
      throw new IllegalArgumentException("nested too deeply");
    }
    if (name.equalsIgnoreCase("VEVENT")) {
      events.add(new CalendarEvent(eventLines.remove(), zone));
    }
  }

  @Override
  public void endComponent(String name) {
    components.pop();
  }

  @Override
  public void startProperty(String name) {
    value = "";
    valueZone = "";
  }

  @Override
  public void parameter(String name, String text) {
    if (name.equalsIgnoreCase("TZID")) {
      valueZone = text.replace("\"", "");
    }
  }

  @Override
  public void propertyValue(String text) {
    value = text;
  }

  @Override
  public void endProperty(String name) {
    if (components.isEmpty() || components.element().equals("VEVENT")) {
      (components.isEmpty() ? calendar : current())
          .properties.put(name.toUpperCase(Locale.ROOT), new Value(value, valueZone));
    }
  }

  @Override
  public void startCalendar() {}

  @Override
  public void endCalendar() {}
}
