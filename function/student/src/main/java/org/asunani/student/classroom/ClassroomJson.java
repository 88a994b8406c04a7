package org.asunani.student.classroom;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.student.model.ModelSettings;

/** A class's view, as the HTTP API gives it. */
public final class ClassroomJson {
  private static final Timetable.Day NO_PLAN = new Timetable.Day("", "", false);

  private ClassroomJson() {}

  public static JsonObject list(List<Notice> notices) {
    var list = new JsonArray();
    for (Notice notice : notices) {
      var json = new JsonObject();
      json.addProperty("key", notice.key());
      json.addProperty("title", notice.title());
      json.addProperty("body", notice.body());
      json.addProperty("date", Objects.toString(notice.firstDay(), null));
      list.add(json);
    }
    var json = new JsonObject();
    json.add("notices", list);
    return json;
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
    JsonObject json = list(classroom.notices().on(date));
    json.addProperty("date", date.toString());
    json.addProperty("noSchool", plan.noSchool());
    json.add("lessons", lessons);
    json.addProperty("bring", plan.bring());
    return json;
  }
}
