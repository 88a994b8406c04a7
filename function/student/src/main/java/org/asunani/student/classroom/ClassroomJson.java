package org.asunani.student.classroom;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.asunani.day.Day;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Attachment;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.student.model.ModelSettings;
import org.asunani.student.search.ClassNotices;
import org.asunani.student.search.DayCards;
import org.jspecify.annotations.Nullable;

/** A class's view, as the HTTP API gives it. */
public final class ClassroomJson {
  private static final int CLOSURE_NOTICE_DAYS = 7;

  private final ClassFacts facts;
  private final ClassNotices view;
  private final Translations translations;

  /** What it writes has its translations once those have been {@link Translations#read read}. */
  public ClassroomJson(Classroom classroom, Translations translations) {
    this.facts = classroom.facts();
    this.view = classroom.notices();
    this.translations = translations;
  }

  public ClassNotices view() {
    return view;
  }

  /** That of the link's school year. */
  public LocalDate lastDayOfYear() {
    return facts.reader().schoolYear().plusYears(1).minusDays(1);
  }

  /** Search results, which alone tell of guessed ties. */
  public JsonObject found(List<Notice> notices) {
    return list(
        notices,
        notice -> {
          JsonObject json = whole(notice);
          addIfAny(json, "likelyCorrectedBy", array(view.likelyCorrectionsOf(notice), this::named));
          return json;
        });
  }

  public JsonObject page(ClassNotices.Page page) {
    JsonObject json = list(page.notices(), this::whole);
    if (page.next() != null) {
      json.addProperty("next", page.next());
    }
    return json;
  }

  /** One notice, with the text of its corrections and of what it has overtaken. */
  public JsonObject opened(Notice notice) {
    JsonObject json = list(List.of(notice), this::whole);
    json.add("corrections", array(view.correctionsOf(notice), this::whole));
    addIfAny(json, "overtaken", array(view.overtakenBy(notice), this::whole));
    return json;
  }

  /** The titles of those that the class can still see. */
  public JsonObject sources(List<String> keys) {
    var json = new JsonObject();
    json.add(
        "sources",
        array(keys.stream().flatMap(key -> view.find(key).stream()).toList(), this::named));
    return json;
  }

  private JsonObject whole(Notice notice) {
    JsonObject json = keyAndTitle(notice);
    translations.notice(
        json,
        notice,
        (title, body) -> {
          JsonObject translation = translations.addTo(json);
          translation.addProperty("title", title);
          translation.addProperty("body", body);
        });
    json.addProperty("body", notice.body());
    json.addProperty("date", Objects.toString(notice.firstDay(), null));
    json.addProperty("lastDate", Objects.toString(notice.lastDay(), null));
    json.addProperty("due", Objects.toString(notice.due(), null));
    json.add("corrects", view.originalOf(notice).map(this::named).orElse(null));
    json.add("correctedBy", array(view.correctionsOf(notice), this::named));
    addIfAny(json, "originals", array(notice.attachments(), file -> original(notice, file)));
    if (notice.overtaken()) {
      json.addProperty("writtenBeforeChange", true);
    }
    view.leaderOf(notice).ifPresent(leader -> json.add("overtakenBy", named(leader)));
    return json;
  }

  private static JsonObject original(Notice notice, Attachment file) {
    var json = new JsonObject();
    json.addProperty("type", file.contentType());
    String key = URLEncoder.encode(notice.key(), UTF_8);
    json.addProperty("path", "/api/original?key=" + key + "&file=" + file.name());
    return json;
  }

  private JsonObject named(Notice notice) {
    JsonObject json = keyAndTitle(notice);
    translations.notice(
        json, notice, (title, body) -> translations.addTo(json).addProperty("title", title));
    return json;
  }

  private static JsonObject keyAndTitle(Notice notice) {
    var json = new JsonObject();
    json.addProperty("key", notice.key());
    json.addProperty("title", notice.title());
    return json;
  }

  private static JsonObject list(List<Notice> notices, Function<Notice, JsonObject> write) {
    var json = new JsonObject();
    json.add("notices", array(notices, write));
    return json;
  }

  private static void addIfAny(JsonObject json, String name, JsonArray items) {
    if (!items.isEmpty()) {
      json.add(name, items);
    }
  }

  private static <T> JsonArray array(List<T> items, Function<T, JsonObject> write) {
    var array = new JsonArray();
    items.stream().map(write).forEach(array::add);
    return array;
  }

  public JsonObject overview(ModelSettings model) {
    LocalDate today = view.today();
    Optional<LocalDate> nextSchoolDay = view.nextSchoolDay();
    var days = new JsonArray();
    Stream.concat(Stream.of(today, today.plusDays(1)), nextSchoolDay.stream())
        .distinct()
        .forEach(date -> days.add(day(date)));
    var json = new JsonObject();
    json.addProperty("school", facts.schoolName());
    json.addProperty("class", view.schoolClass().name());
    json.addProperty("today", today.toString());
    json.addProperty("model", modelKind(model));
    json.addProperty("retentionDays", facts.retentionDays());
    json.addProperty("nextSchoolDay", iso(nextSchoolDay));
    json.add("languages", strings(facts.languages()));
    json.add("days", days);
    json.add("closures", closures(view.calendar(), today));
    return json;
  }

  public JsonObject week(LocalDate monday) {
    var days = new JsonArray();
    monday.datesUntil(monday.plusWeeks(1)).forEach(date -> days.add(day(date)));
    var json = new JsonObject();
    json.add("days", days);
    return json;
  }

  private String modelKind(ModelSettings model) {
    if (!facts.usesModel() || !model.hasModel()) {
      return "none";
    }
    return model.emulated() ? "emulator" : "ai";
  }

  private JsonObject day(LocalDate date) {
    Day day = view.calendar().on(date);
    JsonObject json = page(view.on(date));
    json.addProperty("date", date.toString());
    json.addProperty("noSchool", day instanceof Day.Off);
    if (day instanceof Day.Off dayOff) {
      Day.Off off = isWeekendWithNotes(date, day) ? new Day.Weekend() : dayOff;
      json.addProperty("reason", off.reason(translations.language));
      json.addProperty("weekend", off instanceof Day.Weekend);
    }
    Timetable.Day plan = DayCards.planOf(day);
    addPlan(json, plan).addProperty("ends", Objects.toString(plan.ends(), null));
    if (day instanceof Day.Closed closed) {
      translations.reason(
          json,
          closed.closure(),
          reason -> addPlan(translations.addTo(json), plan).addProperty("reason", reason));
    } else {
      translations.plan(json, plan, translated -> addPlan(translations.addTo(json), translated));
    }
    return json;
  }

  /** Its plan calls nothing off, and may tell of an event. */
  private boolean isWeekendWithNotes(LocalDate date, Day day) {
    return day instanceof Day.Cancelled off
        && !off.plan().noSchool()
        && !off.plan().isBlank()
        && !view.calendar().timetable().week().containsKey(date.getDayOfWeek());
  }

  private static JsonObject addPlan(JsonObject json, Timetable.Day plan) {
    json.add("lessons", strings(plan.lessons().lines().toList()));
    json.addProperty("bring", plan.bring());
    json.addProperty("due", plan.due());
    json.addProperty("notes", plan.notes());
    return json;
  }

  private static JsonArray strings(List<String> strings) {
    var array = new JsonArray();
    strings.forEach(array::add);
    return array;
  }

  /** Those under way or about to begin, each from its first day that has not passed. */
  private JsonArray closures(SchoolCalendar calendar, LocalDate today) {
    var array = new JsonArray();
    LocalDate horizon = today.plusDays(CLOSURE_NOTICE_DAYS);
    for (var coming : calendar.announcedFrom(today).headMap(horizon, true).entrySet()) {
      var ownPlan = new JsonArray();
      coming
          .getKey()
          .datesUntil(horizon.plusDays(1))
          .filter(day -> coming.getValue().includes(day) && calendar.isSchoolDay(day))
          .forEach(day -> ownPlan.add(day.toString()));
      var json = new JsonObject();
      json.addProperty("date", coming.getKey().toString());
      json.addProperty("lastDate", coming.getValue().lastDay().toString());
      json.addProperty("reason", coming.getValue().reason());
      translations.reason(
          json,
          coming.getValue(),
          reason -> translations.addTo(json).addProperty("reason", reason));
      json.addProperty("nextSchoolDay", iso(calendar.nextSchoolDay(coming.getKey())));
      addIfAny(json, "ownPlan", ownPlan);
      array.add(json);
    }
    return array;
  }

  private static @Nullable String iso(Optional<LocalDate> day) {
    return day.map(LocalDate::toString).orElse(null);
  }
}
