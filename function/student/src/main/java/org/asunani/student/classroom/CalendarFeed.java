package org.asunani.student.classroom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;
import static java.util.Comparator.comparing;

import com.google.common.hash.Hashing;
import com.google.gson.JsonObject;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.asunani.day.Day;
import org.asunani.notice.Notice;
import org.asunani.rendering.Original;
import org.asunani.student.search.CardLabels;
import org.asunani.student.search.ClassNotices;

/** A class's days off, things due and dated notices, for a family's calendar app. Titles only. */
public final class CalendarFeed {
  private static final int MOST_OF_A_KIND = 400;

  private record Event(String id, LocalDate first, LocalDate last, String label, Original text) {}

  private final ClassroomJson room;
  private final ClassNotices view;
  private final LocalDate horizon;
  private final List<Event> due = new ArrayList<>();
  private final List<Event> dated = new ArrayList<>();
  private final Map<String, Event> breaks = new LinkedHashMap<>();
  private final Map<Event, JsonObject> translated = new LinkedHashMap<>();

  public CalendarFeed(ClassroomJson room) {
    this.room = room;
    this.view = room.view();
    this.horizon = view.today().plusYears(1);
    view.dated().forEach(this::addNotice);
    addDays(ClassNotices.firstKnownDay(view.today()));
    // A break is often imported as a notice too.
    dated.removeIf(e -> reasons(e.first).contains(new Original(e.text.title(), "")));
    // Each kind has its own bound, so a daily menu pushes out no day off and nothing due.
    List.of(new ArrayList<>(breaks.values()), due, dated).forEach(this::keepSoonest);
  }

  private void addNotice(Notice notice) {
    // Marked and not left out, since a correction may change only the room, and have no day.
    String mark = notice.overtaken() || !view.correctionsOf(notice).isEmpty() ? ours("check") : "";
    Original text = Original.of(notice);
    if (notice.firstDay() != null && notice.lastDay() != null) {
      dated.add(new Event("on " + notice.key(), notice.firstDay(), notice.lastDay(), mark, text));
    }
    LocalDate by = notice.due();
    if (by != null) {
      due.add(new Event("by " + notice.key(), by, by, mark + ours("due"), text));
    }
  }

  /** A break is the days off for one reason that follow the same school day. */
  private void addDays(LocalDate from) {
    LocalDate schoolDay = from;
    for (LocalDate date : from.datesUntil(horizon).toList()) {
      Day day = view.calendar().on(date);
      schoolDay = day instanceof Day.AtSchool ? date : schoolDay;
      if (schoolDay.isAfter(room.lastDay())) {
        return; // Next year's class has other days, but the break that leads to it stays whole.
      }
      Original plan = Original.ofDueAndNotes(room.planOn(date));
      if (!plan.title().isBlank()) {
        due.add(new Event("due " + date, date, date, ours("due"), plan));
      }
      for (Original why : reasons(date)) {
        String key = schoolDay + why.title();
        LocalDate first = breaks.containsKey(key) ? breaks.get(key).first() : date;
        // Named by its last day, since a long break's first day drops out of what is known.
        breaks.put(key, new Event(date + why.title(), first, date, ours("no-school"), why));
      }
    }
  }

  private List<Original> reasons(LocalDate date) {
    Day day = view.calendar().on(date);
    if (day instanceof Day.Closed) {
      return view.calendar().closuresOn(date).stream().map(Original::of).toList();
    }
    boolean weekend = day instanceof Day.Weekend || room.isWeekendWithNotes(date, day);
    return day instanceof Day.Off off && !weekend
        ? List.of(new Original(off.reason(room.translations.language), ""))
        : List.of();
  }

  private void keepSoonest(List<Event> ofAKind) {
    LocalDate today = view.today();
    ofAKind.removeIf(e -> e.last.isBefore(today.minusWeeks(2)) || e.first.isAfter(horizon));
    ofAKind.sort(comparing((Event e) -> e.last.isBefore(today)).thenComparing(Event::first));
    for (Event event : ofAKind.stream().limit(MOST_OF_A_KIND).toList()) {
      JsonObject part = translated.computeIfAbsent(event, none -> new JsonObject());
      room.translations.want(part, event.text, found -> part.addProperty("title", found.title()));
    }
  }

  /** Call it once the translations have been read. */
  public String text() {
    var out = new ICalendar();
    out.add("X-WR-CALNAME", room.facts.schoolName() + " " + view.schoolClass().name());
    translated.forEach((event, translation) -> write(event, translation, out));
    return out.end();
  }

  private void write(Event event, JsonObject translation, ICalendar out) {
    String id = room.link.calendarPath() + room.translations.language.tag() + " " + event.id;
    out.add("BEGIN", "VEVENT").add("UID", Hashing.sha256().hashString(id, UTF_8).toString());
    var now = view.now().withNano(0).atZone(room.facts.version().zone()).toInstant();
    out.add("DTSTAMP", now.toString().replaceAll("[-:]", "")).add("TRANSP", "TRANSPARENT");
    LocalDate end = event.last.isBefore(horizon) ? event.last.plusDays(1) : horizon.plusDays(1);
    out.add("DTSTART;VALUE=DATE", BASIC_ISO_DATE.format(event.first));
    out.add("DTEND;VALUE=DATE", BASIC_ISO_DATE.format(end));
    String title = event.text.title();
    if (translation.has("title")) {
      out.add("DESCRIPTION", ours("machine") + title);
      // Few open an event, so where allergens are spoken of its title has both.
      boolean both = translation.get("showOriginal").getAsBoolean();
      title = translation.get("title").getAsString() + (both ? " / " + title : "");
    }
    out.add("SUMMARY", event.label + title).add("END", "VEVENT");
  }

  private String ours(String key) {
    return CardLabels.in(room.translations.language).line(key, "");
  }
}
