package org.asunani.student.search;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.asunani.text.RuleLine;

/** The terms of search/general-words.txt, which can be asked of any day or any notice. */
final class GeneralWords {
  static final Set<Integer> WEEKDAYS = terms("weekday");
  static final Set<Integer> TIMETABLE = Set.copyOf(Sets.union(terms("timetable"), WEEKDAYS));
  static final Set<Integer> DETAIL = terms("detail");
  static final Set<Integer> DUE = terms("due");
  static final Set<Integer> NOTES = terms("notes");
  static final Set<Integer> HOME_TIME = terms("home time");
  static final Set<Integer> FIELDS = terms("due", "notes", "home time");
  static final Set<Integer> DAY_OFF = terms("day off");
  static final Set<Integer> BREAK = terms("break");
  static final Set<Integer> WHETHER_SCHOOL = terms("day off", "school");
  static final Set<Integer> SETTLED_BY_A_DAY_OFF = terms("day off", "school", "break", "routine");
  static final Set<Integer> NAME_NO_DAY_OFF =
      terms("day off", "school", "timetable", "weekday", "detail", "beside a day off");

  private GeneralWords() {}

  private static Set<Integer> terms(String... labels) {
    return RuleLine.bundled("search/general-words.txt").stream()
        .filter(line -> List.of(labels).contains(line.label()))
        .flatMap(line -> Terms.tellingAsWritten(line.value()).stream())
        .collect(Collectors.toUnmodifiableSet());
  }
}
