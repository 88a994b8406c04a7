package org.asunani.student.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.asunani.day.DayNames;
import org.asunani.notice.Timetable;
import org.asunani.text.Folding;
import org.asunani.text.Language;

/** Our few words around the teacher's on a day's card. With none to go by, both languages. */
public record CardLabels(
    String usual,
    String changed,
    List<String> fields,
    String dayOff,
    String noSchool,
    String except,
    String back,
    String despite) {
  static final CardLabels JAPANESE =
      new CardLabels(
          "時間割",
          "時間割（変更）",
          List.of("持ち物：", "提出物：", "下校：", "連絡："),
          "休み",
          "学校は休みです。",
          "ただし、この日は登校日です：",
          "休み明けの登校日：",
          "この日は休みのお知らせ（{}）が出ていますが、このクラスは登校日です。");
  static final CardLabels ENGLISH =
      new CardLabels(
          "Timetable",
          "Changed timetable",
          List.of("Bring: ", "Hand in: ", "School ends: ", "Notes: "),
          "No school",
          "No school.",
          "But there is school on ",
          "Back at school on ",
          "A closure covers this day ({}), but this class has school all the same.");
  static final CardLabels BOTH =
      new CardLabels(
          "時間割 / Timetable",
          "時間割（変更） / Changed timetable",
          List.of("", "", "下校 / School ends: ", ""),
          "休み / No school",
          "学校は休みです。 No school.",
          "",
          "休み明けの登校日 / Back at school: ",
          JAPANESE.despite + " " + ENGLISH.despite);

  /** For a card in a student's language. */
  public static CardLabels in(Language language) {
    return new CardLabels(
        DayNames.of("timetable", language),
        DayNames.of("changed-timetable", language),
        Stream.of("bring", "due", "ends", "notes")
            .map(field -> DayNames.of(field, language) + ": ")
            .toList(),
        DayNames.of("no-school", language),
        DayNames.of("cancelled", language),
        DayNames.of("except", language) + ": ",
        DayNames.of("back", language) + ": ",
        DayNames.of("own-plan", language));
  }

  /** A field that is not filled has no line, since it does not mean that there is nothing. */
  List<String> lines(Timetable.Day plan) {
    var lines = new ArrayList<>(Timetable.numbered(plan.lessons().lines().toList()));
    List<String> values =
        List.of(plan.bring(), plan.due(), Objects.toString(plan.ends(), ""), plan.notes());
    for (int i = 0; i < values.size(); i++) {
      if (!values.get(i).isBlank()) {
        lines.add(fields.get(i) + values.get(i).strip());
      }
    }
    return lines;
  }

  static CardLabels suiting(String text) {
    if (text.isBlank()) {
      return BOTH;
    }
    return text.chars().anyMatch(c -> Folding.isJapanese((char) c)) ? JAPANESE : ENGLISH;
  }
}
