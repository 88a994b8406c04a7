package org.asunani.staff.calendar.timetable.file;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.asunani.staff.base.input.FileText;

/** What a row of a grid holds, by the words in its label. The first that fits counts. */
enum DayField {
  BRING(
      "^[持も]$|持ち?物|[も持]ちもの|もち物|[も持]って(?:く|来|い)る|準備|じゅんび|用意|ようい|持参|bring|kit$|equipment|materials"),
  DUE("^提$|提出|ていしゅつ|[出だ]す(?:もの|物)|締め?切|しめきり|due|handin|turnin|deadline"),
  ENDS(
      "(?:下校|げこう|下こう)(?!指導|当番|方法)|(?:終業|終了|[帰かえ]+[るり]の?)(?:時|じ)|さようなら|迎え|むかえ|帰宅|hometime|dismiss|finish"
          + "|(?<![a-z])ends?(?:time|at|ofday)?$|(?:school|day)ends|pickup"),
  HOMEWORK("^宿$|宿題|しゅくだい|家庭学習|(?<!提出)課題|連絡|れんらく|知らせ|おしらせ|homework|homelearning|reminder"),
  EVENTS("行事|ぎょうじ|^(?:主な|おもな)?(?:予定|よてい)[等な]?ど?$|イベント|event|whatson|special"),
  BREAK(
      "給食|きゅうしょく|昼食|昼?休み|やすみ|休憩|業間|清掃|掃除|そうじ|の会$|のかい$|短学活|[朝終]礼|^s?hr$|^st$|lunch|snack|break|recess|registration"),
  /** Before or after the lessons. */
  ACTIVITY("^朝|^あさ|放課後|部活|日課|校時表|morning|afterschool|club|assembly"),
  LESSON(
      "教科(?!書|担)|科目|きょうか|授業(?!内容|時数|者)|時間割|じかんわり|^(?:学習|がくしゅう|べんきょう)$|subject|^lessons?$|timetable"),
  UNIT("単元|題材|内容|教材|ないよう|topic|unit|content"),
  IGNORED("担当|担任|教[員師室]|場所|時数|備考|teacher|room|^notes?$");

  /** These outweigh a field's words, as in 給食当番 and 職員行事: the row is for staff, or names pupils. */
  private static final Pattern PRIVATE =
      Pattern.compile(
          "職員|教[員師]の|当番|日直|欠席|未提出|反省|成果|評価|配慮|留意|^支援$|[・と]支援|手立て|出張|会議|打ち?合|準備室|staff|duty");

  private static final int MAX_LABEL = 24;

  private final Pattern words;

  DayField(String words) {
    this.words = Pattern.compile(words);
  }

  static Optional<DayField> of(SheetCell label) {
    return allIn(label).stream().findFirst();
  }

  static List<DayField> allIn(SheetCell label) {
    String text = label.text().length() > 2 * MAX_LABEL ? "" : FileText.fold(label.text());
    if (text.isEmpty() || text.length() > MAX_LABEL || label.isSentence()) {
      return List.of();
    }
    return PRIVATE.matcher(text).find()
        ? List.of(IGNORED)
        : Stream.of(values()).filter(field -> field.isIn(text.replaceAll("['’]", ""))).toList();
  }

  static Optional<DayField> inWords(String words) {
    return Stream.of(values()).filter(field -> field.isIn(FileText.fold(words))).findFirst();
  }

  private boolean isIn(String text) {
    return words.matcher(text).find();
  }

  /** Whether a usual week has it too. */
  boolean isOfEveryWeek() {
    return compareTo(EVENTS) <= 0 || this == LESSON;
  }

  boolean isOfLesson() {
    return this == LESSON || this == UNIT;
  }

  boolean isNote() {
    return this == HOMEWORK || this == EVENTS || this == BREAK || this == ACTIVITY;
  }
}
