package org.asunani.staff.calendar.timetable.file;

import java.util.stream.Stream;
import org.asunani.staff.files.table.HeaderNames;

/** The words by which a timetable's file labels its columns and rows. */
enum FieldLabel {
  CLASS("class", "class name", "クラス", "クラス名", "学級", "学級名", "組", "年組", "classes", "students sets"),
  YEAR("year", "year group", "grade", "学年", "年"),
  WEEKDAY("weekday", "day of week", "day of the week", "曜日", "曜"),
  /** Either kind of column may hold weekdays and dates. */
  DATE("date", "日付", "月日", "年月日", "day", "日", "weekday or date", "曜日・日付", "曜日/日付"),
  PERIOD("period", "時限", "校時", "時間", "時間目", "限", "コマ", "period number", "hour"),
  LESSON(
      "lesson",
      "lessons",
      "subject",
      "subjects",
      "教科",
      "教科名",
      "教科等",
      "科目",
      "科目名",
      "授業",
      "授業名",
      "時間割"),
  BRING("bring", "things to bring", "to bring", "持ち物", "持物", "もちもの", "準備物", "持参物"),
  DUE("due", "things due", "hand in", "提出物", "提出"),
  ENDS("home time", "ends", "下校", "下校時刻", "下校時間"),
  EVENTS("day notes", "events", "行事", "行事予定"),
  HOMEWORK("homework", "宿題"),
  NO_SCHOOL("no school", "休み", "休校"),
  DESPITE("despite closure"),
  /** Known, and of no use to students. */
  IGNORED("teacher", "room", "note", "notes", "担当", "担当者", "担任", "教員", "教師", "教室", "場所", "備考");

  static final HeaderNames ANY = HeaderNames.union(Stream.of(values()).map(field -> field.names));

  final HeaderNames names;

  FieldLabel(String... names) {
    this.names = HeaderNames.of(names);
  }

  boolean is(String text) {
    return names.matches(text);
  }
}
