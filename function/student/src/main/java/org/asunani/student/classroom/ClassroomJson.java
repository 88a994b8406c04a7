package org.asunani.student.classroom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.DayOfWeek.MONDAY;
import static java.time.DayOfWeek.SUNDAY;

import com.google.common.collect.Comparators;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.asunani.day.Day;
import org.asunani.day.FixedNames;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Attachment;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.student.model.ModelSettings;
import org.asunani.student.search.ClassNotices;
import org.asunani.student.search.DayCards;
import org.asunani.text.Bytes;

/** A class's view, as the HTTP API gives it. */
public final class ClassroomJson {
  private static final int CLOSURE_NOTICE_DAYS = 7;

  /** A long notice is repeated on each of its days, and a phone keeps only 5 MB for all classes. */
  private static final int CHARS_KEPT_WHOLE = 200_000;

  private static final int BYTES_OF_A_CUT_TEXT = 1000;

  /** Within {@link ClassNotices#firstKnownDay}, whatever the weekday. */
  private static final int WEEKS_BACK = 7;

  /** Always with three decimals, so that the strings compare as their instants do. */
  private static final DateTimeFormatter INSTANT =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

  final ClassLink link;
  final ClassFacts facts;
  private final ClassNotices view;
  final Translations translations;
  private long roomForTexts = Long.MAX_VALUE;

  /** What it writes has its translations once those have been {@link Translations#read read}. */
  public ClassroomJson(ClassLink link, Classroom classroom, Translations translations) {
    this.link = link;
    this.facts = classroom.facts();
    this.view = classroom.notices();
    this.translations = translations;
  }

  public ClassNotices view() {
    return view;
  }

  /** The Monday of the earliest week that may be read. */
  public LocalDate firstDay() {
    return view.today().with(MONDAY).minusWeeks(WEEKS_BACK);
  }

  /** The Sunday of the latest. This link does not know the lessons of next year's class. */
  public LocalDate lastDay() {
    LocalDate endOfYear = facts.reader().schoolYear().plusYears(1).minusDays(1);
    return Comparators.max(view.today().with(MONDAY), endOfYear).with(SUNDAY);
  }

  /** Search results, which alone tell of guessed ties. */
  public JsonObject found(List<Notice> notices) {
    return list(
        "notices",
        notices,
        notice -> {
          JsonObject json = whole(notice);
          addIfAny(json, "likelyCorrectedBy", array(view.likelyCorrectionsOf(notice), this::named));
          return json;
        });
  }

  public JsonObject page(ClassNotices.Page page) {
    JsonObject json = list("notices", page.notices(), this::whole);
    if (page.next() != null) {
      json.addProperty("next", page.next());
    }
    return json;
  }

  /** One notice, with the text of its corrections and of what it has overtaken. */
  public JsonObject opened(Notice notice) {
    JsonObject json = list("notices", List.of(notice), this::whole);
    json.add("corrections", array(view.correctionsOf(notice), this::whole));
    addIfAny(json, "overtaken", array(view.overtakenBy(notice), this::whole));
    return json;
  }

  /** The titles of those that the class can still see. */
  public JsonObject sources(List<String> keys) {
    List<Notice> seen = keys.stream().flatMap(key -> view.find(key).stream()).toList();
    return list("sources", seen, this::named);
  }

  JsonObject whole(Notice found) {
    Notice notice = translations.worded(found);
    JsonObject json = keyAndTitle(notice);
    roomForTexts -= notice.body().length();
    boolean cut = roomForTexts < 0 && Bytes.of(notice.body()) > BYTES_OF_A_CUT_TEXT;
    UnaryOperator<String> fit = body -> cut ? Bytes.cut(body, BYTES_OF_A_CUT_TEXT) + "…" : body;
    translations.notice(
        json,
        notice,
        (title, body) -> {
          JsonObject translation = translations.addTo(json);
          translation.addProperty("title", title);
          translation.addProperty("body", fit.apply(body));
        });
    json.addProperty("body", fit.apply(notice.body()));
    flag(json, "cut", cut);
    json.addProperty("date", Objects.toString(notice.firstDay(), null));
    json.addProperty("lastDate", Objects.toString(notice.lastDay(), null));
    json.addProperty("due", Objects.toString(notice.due(), null));
    view.updated(notice).ifPresent(at -> json.addProperty("updated", INSTANT.format(at)));
    json.add("corrects", view.originalOf(notice).map(this::named).orElse(null));
    json.add("correctedBy", array(view.correctionsOf(notice), this::named));
    addIfAny(json, "originals", array(notice.attachments(), file -> original(notice, file)));
    flag(json, "writtenBeforeChange", notice.overtaken());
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

  /** A card's title has only our own words, so it needs no translation. */
  private JsonObject named(Notice notice) {
    JsonObject json = keyAndTitle(translations.worded(notice));
    if (view.dayOf(notice).isEmpty()) {
      translations.notice(
          json, notice, (title, body) -> translations.addTo(json).addProperty("title", title));
    }
    return json;
  }

  private static JsonObject keyAndTitle(Notice notice) {
    var json = new JsonObject();
    json.addProperty("key", notice.key());
    json.addProperty("title", notice.title());
    return json;
  }

  static <T> JsonObject list(String key, Collection<T> all, Function<T, JsonObject> write) {
    var json = new JsonObject();
    json.add(key, array(all, write));
    return json;
  }

  static void flag(JsonObject json, String name, boolean isSet) {
    if (isSet) {
      json.addProperty(name, true);
    }
  }

  private static void addIfAny(JsonObject json, String name, JsonArray items) {
    if (!items.isEmpty()) {
      json.add(name, items);
    }
  }

  static <T> JsonArray array(Collection<T> items, Function<T, ? extends JsonElement> write) {
    var array = new JsonArray();
    items.stream().map(write).forEach(array::add);
    return array;
  }

  public JsonObject overview(ModelSettings model) {
    LocalDate today = view.today();
    Optional<LocalDate> nextSchoolDay = view.nextSchoolDay();
    JsonObject json =
        days(Stream.concat(Stream.of(today, today.plusDays(1)), nextSchoolDay.stream()));
    json.addProperty("school", facts.schoolName());
    json.addProperty("class", view.schoolClass().name());
    json.addProperty("today", today.toString());
    json.addProperty("helplinesVersion", facts.helplinesVersion());
    json.addProperty("zone", facts.version().zone().getId());
    json.addProperty("calendar", link.calendarPath());
    json.addProperty("linkEnds", link.expiresAt().toString());
    json.addProperty("model", modelKind(model));
    json.addProperty("retentionDays", facts.retentionDays());
    json.addProperty("nextSchoolDay", Objects.toString(nextSchoolDay.orElse(null), null));
    json.add("languages", array(facts.languages(), JsonPrimitive::new));
    json.add("closures", closures(view.calendar(), today));
    return json;
  }

  public JsonObject week(LocalDate monday) {
    roomForTexts = CHARS_KEPT_WHOLE;
    return days(monday.datesUntil(monday.plusWeeks(1)));
  }

  /** All that a page keeps for when it is offline. */
  public JsonObject digest() {
    roomForTexts = CHARS_KEPT_WHOLE;
    return new DigestJson(this, view).write();
  }

  /** For its things due. Those of a date's own plan outlast a closure or a holiday. */
  Timetable.Day planOn(LocalDate date) {
    Timetable.Day shown = DayCards.planOf(view.calendar().on(date));
    return date.isAfter(lastDay())
        ? Timetable.Day.BLANK
        : view.calendar().timetable().changes().getOrDefault(date, shown);
  }

  private JsonObject days(Stream<LocalDate> dates) {
    return list("days", dates.distinct().toList(), this::day);
  }

  private String modelKind(ModelSettings model) {
    if (!facts.usesModel() || !model.hasModel()) {
      return "none";
    }
    return model.emulated() ? "emulator" : "ai";
  }

  JsonObject day(LocalDate date) {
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
    addFixedNames(json, plan);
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

  void addFixedNames(JsonObject json, Timetable.Day plan) {
    FixedNames names = FixedNames.of(plan.lessons(), plan.bring(), translations.language);
    String due = FixedNames.of("", plan.due(), translations.language).bring();
    var written = new FixedNames(plan.lessons().lines().toList(), plan.bring());
    if (!names.equals(written) || !due.equals(plan.due())) {
      var fixed = new JsonObject();
      fixed.add("lessons", array(names.lessons(), JsonPrimitive::new));
      fixed.addProperty("bring", names.bring());
      fixed.addProperty("due", due);
      json.add("fixedNames", fixed);
    }
  }

  /** Its plan calls nothing off, and may tell of an event. */
  boolean isWeekendWithNotes(LocalDate date, Day day) {
    return day instanceof Day.Cancelled off
        && !off.plan().noSchool()
        && !off.plan().isBlank()
        && !view.calendar().timetable().week().containsKey(date.getDayOfWeek());
  }

  private static JsonObject addPlan(JsonObject json, Timetable.Day plan) {
    json.add("lessons", array(plan.lessons().lines().toList(), JsonPrimitive::new));
    json.addProperty("bring", plan.bring());
    json.addProperty("due", plan.due());
    json.addProperty("notes", plan.notes());
    return json;
  }

  /** Those under way or about to begin, each from its first day that has not passed. */
  private JsonArray closures(SchoolCalendar calendar, LocalDate today) {
    var array = new JsonArray();
    // At the end of a long break, a closure moves the first day back, and must say why.
    LocalDate horizon =
        Comparators.max(today.plusDays(CLOSURE_NOTICE_DAYS), view.nextSchoolDay().orElse(today));
    for (var coming : calendar.announcedFrom(today).headMap(horizon, true).entrySet()) {
      Stream<LocalDate> dates = coming.getKey().datesUntil(horizon.plusDays(1));
      List<LocalDate> ownPlan =
          dates.filter(coming.getValue()::includes).filter(calendar::isSchoolDay).toList();
      var json = new JsonObject();
      json.addProperty("date", coming.getKey().toString());
      json.addProperty("lastDate", coming.getValue().lastDay().toString());
      json.addProperty("reason", coming.getValue().reason());
      translations.reason(
          json,
          coming.getValue(),
          reason -> translations.addTo(json).addProperty("reason", reason));
      LocalDate next = calendar.nextSchoolDay(coming.getKey()).orElse(null);
      json.addProperty("nextSchoolDay", Objects.toString(next, null));
      addIfAny(json, "ownPlan", array(ownPlan, day -> new JsonPrimitive(day.toString())));
      array.add(json);
    }
    return array;
  }
}
