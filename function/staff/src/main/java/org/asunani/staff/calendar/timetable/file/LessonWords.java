package org.asunani.staff.calendar.timetable.file;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.asunani.day.Holidays;
import org.asunani.school.Country;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.calendar.dayoff.DayOffWords;
import org.asunani.text.Language;

/** What a plan writes where a day's lessons belong: several in one cell, or a day off. */
final class LessonWords {
  private static final Pattern NUMBERED =
      Pattern.compile("(?U)([①-⑧])|(?:^|(?<=\\s))([1-8１-８])(?:時間目|校時|限目?|[.．:：)）\\s])[:：]?");

  private LessonWords() {}

  static List<String> split(String text) {
    List<MatchResult> numbers = NUMBERED.matcher(text).results().toList();
    if (numbers.size() > 1 && numbers.get(0).start() == 0) {
      List<String> all = new ArrayList<>();
      for (int i = 0; i < numbers.size(); i++) {
        int period = Integer.parseInt(FileText.plain(numbers.get(i).group()).substring(0, 1));
        int end = i + 1 < numbers.size() ? numbers.get(i + 1).start() : text.length();
        all.addAll(Collections.nCopies(Math.max(0, period - 1 - all.size()), ""));
        all.add(
            FileText.oneLine(text.substring(numbers.get(i).end(), end))
                .replaceFirst("[、,]\\s*$", ""));
      }
      return all;
    }
    List<String> parts = List.of(text.split(text.contains("\n") ? "\n" : "[,、]"));
    // One dot or space may be inside a lesson's name.
    List<String> dotted = List.of(text.split("(?<!技術?)[・／　]|(?<=\\P{ASCII})[ /](?=\\P{ASCII})"));
    return parts.size() == 1 && dotted.size() > 2 ? dotted : parts;
  }

  static boolean sayDayOff(String words, String className, LocalDate date) {
    // "1・2年生は休み" is for this class, if it is in either year.
    String ownYear =
        "(?<![\\d・、~〜])(?:\\d[・、])*%s(?:[・、]\\d)*年生?は"
            .formatted(Pattern.quote(className.split("(?<=.)\\D", 2)[0]));
    return DayOffWords.sayNoSchool(Typed.plain(words).replaceAll(ownYear, "、"))
        || Holidays.on(Country.DEFAULT, date)
            .filter(holiday -> FileText.fold(words).contains(holiday.name(Language.JAPANESE)))
            .isPresent();
  }
}
