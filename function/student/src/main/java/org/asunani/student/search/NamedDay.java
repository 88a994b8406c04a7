package org.asunani.student.search;

import static java.util.Comparator.comparing;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.student.dates.DayKeys;
import org.asunani.student.dates.NoticeDays;
import org.asunani.text.Folding;
import org.asunani.text.PhraseIndex;

/** A notice with no due day to come, whose prose names a coming day. It is only a guess. */
public record NamedDay(Notice notice, LocalDate day, boolean soundsDue) {
  private static final int DAYS_AHEAD = 60;
  private static final PhraseIndex<String> DUE = PhraseIndex.load("search/due.txt", it -> it);

  /** Those that sound due come first, so that lunch menus never push out a consent form. */
  static List<NamedDay> among(Visible visible, LocalDate today) {
    var coming = new HashMap<Integer, LocalDate>();
    for (LocalDate day : today.datesUntil(today.plusDays(DAYS_AHEAD + 1)).toList()) {
      List.of(DayKeys.exact(day), DayKeys.withWeekday(day), DayKeys.yearly(day))
          .forEach(key -> coming.put(key, day));
    }
    float[] scores = visible.school.days.having(coming.keySet());
    return visible
        .all()
        .filter(n -> scores[visible.school.bestPassage(n, scores)] > 0)
        .mapToObj(visible::notice)
        .filter(notice -> notice.due() == null || notice.due().isBefore(today))
        .flatMap(notice -> read(notice, new NoticeDays(notice, visible.school.zone), coming))
        .sorted(comparing((NamedDay each) -> !each.soundsDue).thenComparing(NamedDay::day))
        .toList();
  }

  private static Stream<NamedDay> read(
      Notice notice, NoticeDays reader, Map<Integer, LocalDate> coming) {
    var deadlines = new ArrayList<Integer>();
    var others = new ArrayList<Integer>();
    boolean anyDue = false;
    for (String text : Folding.fold(notice.content().text()).split("[。\n]|[.!?] (?!\\d)", -1)) {
      boolean due = IntStream.range(0, text.length()).anyMatch(i -> DUE.longestAt(text, i) != null);
      List<Integer> keys = due ? deadlines : others;
      reader.read(text, (key, inRange) -> keys.addAll(inRange ? List.of() : List.of(key)));
      anyDue |= due;
    }
    boolean soundsDue = anyDue;
    if (soundsDue && notice.firstDay() != null && notice.lastDay() != null) {
      others.addAll(List.of(DayKeys.exact(notice.firstDay()), DayKeys.exact(notice.lastDay())));
    }
    return Stream.of(deadlines, others)
        .flatMap(keys -> keys.stream().filter(coming::containsKey).map(coming::get).sorted())
        .limit(1)
        .map(day -> new NamedDay(notice, day, soundsDue));
  }
}
