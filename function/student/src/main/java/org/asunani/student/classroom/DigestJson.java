package org.asunani.student.classroom;

import static java.time.DayOfWeek.MONDAY;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static org.asunani.student.classroom.ClassroomJson.array;
import static org.asunani.student.classroom.ClassroomJson.flag;
import static org.asunani.student.classroom.ClassroomJson.list;

import com.google.gson.JsonObject;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.asunani.day.Day;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.student.search.ClassNotices;
import org.asunani.student.search.NamedDay;

/** The reply of {@code /api/digest}: two weeks of days, what is due, and the newest notices. */
record DigestJson(ClassroomJson room, ClassNotices view) {
  private static final int MAX_DUE = 60;
  private static final int MAX_NAMED = 30;

  JsonObject write() {
    var json = new JsonObject();
    json.addProperty("firstDay", room.firstDay().toString());
    json.addProperty("lastDay", room.lastDay().toString());
    // The usual week's things are due every week, so only two weeks of them are listed.
    Stream<LocalDate> near = view.today().datesUntil(view.today().plusWeeks(2));
    List<LocalDate> planned =
        Stream.concat(near, view.calendar().timetable().changes().keySet().stream())
            .filter(date -> !date.isBefore(view.today()) && !room.planOn(date).due().isBlank())
            .distinct()
            .toList();
    List<Notice> due = view.due();
    var byDay = new TreeMap<LocalDate, List<Notice>>();
    planned.stream().limit(MAX_DUE).forEach(date -> byDay.put(date, List.of()));
    byDay.putAll(due.stream().limit(MAX_DUE).collect(groupingBy(Notice::due)));
    json.add("due", array(byDay.entrySet(), day -> dueOn(day.getKey(), day.getValue())));
    List<NamedDay> named = view.namedDays();
    List<NamedDay> kept = named.stream().limit(MAX_NAMED).sorted(comparing(NamedDay::day)).toList();
    json.add("named", array(kept, this::withNamedDay));
    json.add("recent", array(view.recent(), room::whole));
    flag(
        json, "more", planned.size() > MAX_DUE || due.size() > MAX_DUE || named.size() > MAX_NAMED);
    // Last, so that a repeated text is cut before one that is due or new.
    LocalDate monday = view.today().with(MONDAY);
    Stream<LocalDate> dates =
        Stream.of(monday, monday.plusWeeks(1), view.nextSchoolDay().orElse(monday).with(MONDAY))
            .filter(week -> week.isBefore(room.lastDay()))
            .flatMap(week -> week.datesUntil(week.plusWeeks(1)));
    json.add("days", array(dates.distinct().toList(), room::day));
    return json;
  }

  private JsonObject dueOn(LocalDate date, List<Notice> notices) {
    var withCorrections = new LinkedHashSet<Notice>();
    for (Notice notice : notices) {
      withCorrections.addAll(view.correctionsOf(notice));
      withCorrections.add(notice);
    }
    JsonObject json = list("notices", withCorrections, room::whole);
    Timetable.Day plan = room.planOn(date);
    json.addProperty("date", date.toString());
    json.addProperty("due", plan.due());
    if (!plan.due().isBlank()) {
      Translations translations = room.translations;
      translations.plan(json, plan, it -> translations.addTo(json).addProperty("due", it.due()));
      room.addFixedNames(json, plan);
      Day day = view.calendar().on(date);
      flag(json, "noSchool", day instanceof Day.Closed || day instanceof Day.OnHoliday);
    }
    return json;
  }

  private JsonObject withNamedDay(NamedDay named) {
    JsonObject json = room.whole(named.notice());
    json.addProperty("namedDay", named.day().toString());
    flag(json, "soundsDue", named.soundsDue());
    return json;
  }
}
