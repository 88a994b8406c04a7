package org.asunani.student.search;

import static java.util.stream.Collectors.joining;
import static org.asunani.text.Language.ENGLISH;
import static org.asunani.text.Language.JAPANESE;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.asunani.day.DayNames;
import org.asunani.notice.Timetable;
import org.asunani.text.Folding;
import org.asunani.text.Language;

/** Our few words around the teacher's on a day's card, by their keys in day/names.txt. */
public record CardLabels(List<Language> languages) {
  static final CardLabels BOTH = new CardLabels(List.of(JAPANESE, ENGLISH));

  public static CardLabels in(Language language) {
    return new CardLabels(List.of(language));
  }

  /** In the teacher's language. With no words to go by, in both. */
  static CardLabels suiting(String text) {
    if (text.isBlank()) {
      return BOTH;
    }
    return in(text.chars().anyMatch(c -> Folding.isJapanese((char) c)) ? JAPANESE : ENGLISH);
  }

  String of(String key) {
    return languages.stream().map(language -> DayNames.of(key, language)).collect(joining(" / "));
  }

  public String line(String key, Object value) {
    return of(key) + (languages.equals(List.of(JAPANESE)) ? "：" : ": ") + value;
  }

  List<String> lines(Timetable.Day plan) {
    var lines = new ArrayList<>(Timetable.numbered(plan.lessons().lines().toList()));
    addIfFilled(lines, "bring", plan.bring());
    addIfFilled(lines, "due", plan.due());
    addIfFilled(lines, "ends", Objects.toString(plan.ends(), ""));
    addIfFilled(lines, "notes", plan.notes());
    return lines;
  }

  /** A field that is not filled has no line, since it does not mean that there is nothing. */
  private void addIfFilled(List<String> lines, String key, String value) {
    if (!value.isBlank()) {
      lines.add(line(key, value.strip()));
    }
  }
}
