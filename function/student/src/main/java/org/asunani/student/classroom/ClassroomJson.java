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

  public static JsonObject overview(Classroom room, ModelSettings model) {
    LocalDate today = room.notices().today();
    var days = new JsonArray();
    Stream.of(today, today.plusDays(1), room.notices().nextSchoolDay())
        .distinct()
        .forEach(date -> days.add(day(room, date)));
    var json = new JsonObject();
    json.addProperty("school", room.schoolName());
    json.addProperty("class", room.className());
    json.addProperty("today", today.toString());
    json.addProperty("model", modelKind(room, model));
    json.addProperty("retentionDays", room.retentionDays());
    json.add("days", days);
    return json;
  }

  private static String modelKind(Classroom room, ModelSettings model) {
    if (!room.usesModel() || !model.hasModel()) {
      return "none";
    }
    return model.emulated() ? "emulator" : "ai";
  }

  private static JsonObject day(Classroom room, LocalDate date) {
    Timetable.Day plan = room.timetable().on(date).orElse(NO_PLAN);
    var lessons = new JsonArray();
    plan.lessons().lines().forEach(lessons::add);
    JsonObject json = list(room.notices().on(date));
    json.addProperty("date", date.toString());
    json.addProperty("noSchool", plan.noSchool());
    json.add("lessons", lessons);
    json.addProperty("bring", plan.bring());
    return json;
  }
}
