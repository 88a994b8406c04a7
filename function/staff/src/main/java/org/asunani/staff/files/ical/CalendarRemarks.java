package org.asunani.staff.files.ical;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.asunani.staff.base.text.Message;

/** What is left out of a calendar, by reason and line. Titles are not given: some are private. */
public final class CalendarRemarks {
  enum Reason {
    UNTITLED,
    UNDATED,
    BAD_RULE,
    FLAWED,
    PRIVATE,
    NOT_EVENTS,
    SERIES
  }

  private static final int LINES_NAMED = 10;

  private final Map<Reason, SortedSet<Integer>> lines = new EnumMap<>(Reason.class);

  void add(Reason reason, int line) {
    lines.computeIfAbsent(reason, unused -> new TreeSet<>()).add(line);
  }

  /** The lines of the events that could not be read at all. */
  SortedSet<Integer> unread() {
    SortedSet<Integer> unread = new TreeSet<>(lines.getOrDefault(Reason.UNTITLED, new TreeSet<>()));
    unread.addAll(lines.getOrDefault(Reason.UNDATED, new TreeSet<>()));
    return unread;
  }

  public List<Message> messages() {
    return lines.entrySet().stream()
        .map(entry -> message(entry.getKey(), entry.getValue()))
        .toList();
  }

  private static Message message(Reason reason, SortedSet<Integer> lines) {
    String named = lines.stream().limit(LINES_NAMED).map(String::valueOf).collect(joining(", "));
    return Message.of(
        "document.calendar." + reason.name().toLowerCase(Locale.ROOT),
        lines.size(),
        lines.size() > LINES_NAMED ? named + ", …" : named);
  }
}
