package org.asunani.student.classroom;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.student.model.ModelSettings;
import org.asunani.student.search.ClassNotices;

/** A class's view, as the HTTP API gives it. */
public final class ClassroomJson {
  private static final Timetable.Day NO_PLAN = new Timetable.Day("", "", false);

  private ClassroomJson() {}

  public static JsonObject list(ClassNotices view, List<Notice> notices) {
    var json = new JsonObject();
    json.add("notices", array(notices, notice -> whole(view, notice)));
    return json;
  }

  public static JsonObject page(ClassNotices view, ClassNotices.Page page) {
    JsonObject json = list(view, page.notices());
    if (page.next() != null) {
      json.addProperty("next", page.next());
    }
    return json;
  }

  /** One notice, with the text of its corrections. */
  public static JsonObject opened(ClassNotices view, Notice notice) {
    JsonObject json = list(view, List.of(notice));
    json.add("corrections", array(view.correctionsOf(notice), each -> whole(view, each)));
    return json;
  }

  private static JsonObject whole(ClassNotices view, Notice notice) {
    JsonObject json = named(notice);
    json.addProperty("body", notice.body());
    json.addProperty("date", Objects.toString(notice.firstDay(), null));
    json.addProperty("lastDate", Objects.toString(notice.lastDay(), null));
    json.add("corrects", view.originalOf(notice).map(ClassroomJson::named).orElse(null));
    json.add("correctedBy", array(view.correctionsOf(notice), ClassroomJson::named));
    return json;
  }

  private static JsonObject named(Notice notice) {
    var json = new JsonObject();
    json.addProperty("key", notice.key());
    json.addProperty("title", notice.title());
    return json;
  }

  private static JsonArray array(List<Notice> notices, Function<Notice, JsonObject> write) {
    var array = new JsonArray();
    notices.stream().map(write).forEach(array::add);
    return array;
  }

  public static JsonObject overview(Classroom classroom, ModelSettings model) {
    LocalDate today = classroom.notices().today();
    var days = new JsonArray();
    Stream.of(today, today.plusDays(1), classroom.notices().nextSchoolDay())
        .distinct()
        .forEach(date -> days.add(day(classroom, date)));
    var json = new JsonObject();
    json.addProperty("school", classroom.schoolName());
    json.addProperty("class", classroom.className());
    json.addProperty("today", today.toString());
    json.addProperty("model", modelKind(classroom, model));
    json.addProperty("retentionDays", classroom.retentionDays());
    json.add("days", days);
    return json;
  }

  private static String modelKind(Classroom classroom, ModelSettings model) {
    if (!classroom.usesModel() || !model.hasModel()) {
      return "none";
    }
    return model.emulated() ? "emulator" : "ai";
  }

  private static JsonObject day(Classroom classroom, LocalDate date) {
    Timetable.Day plan = classroom.timetable().on(date).orElse(NO_PLAN);
    var lessons = new JsonArray();
    plan.lessons().lines().forEach(lessons::add);
    JsonObject json = page(classroom.notices(), classroom.notices().on(date));
    json.addProperty("date", date.toString());
    json.addProperty("noSchool", plan.noSchool());
    json.add("lessons", lessons);
    json.addProperty("bring", plan.bring());
    return json;
  }
}
