package org.asunani.student.search;

import com.google.common.collect.Sets;
import java.util.Set;
import java.util.stream.Collectors;
import org.asunani.text.Folding;
import org.asunani.text.RuleLine;

/** The terms of search/general-words.txt, which can be asked of any day or any notice. */
final class GeneralWords {
  static final Set<Integer> WEEKDAYS = terms("weekday");
  static final Set<Integer> TIMETABLE = Set.copyOf(Sets.union(terms("timetable"), WEEKDAYS));
  static final Set<Integer> DETAIL = terms("detail");

  private GeneralWords() {}

  private static Set<Integer> terms(String label) {
    return RuleLine.bundled("search/general-words.txt").stream()
        .filter(line -> line.label().equals(label))
        .flatMap(line -> Terms.telling(Folding.fold(line.value())).stream())
        .collect(Collectors.toUnmodifiableSet());
  }
}
