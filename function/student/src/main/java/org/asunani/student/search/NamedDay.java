package org.asunani.student.search;

import static java.util.Comparator.comparing;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  /**
   * Those that sound due come first, so that lunch menus never push out a consent form. Then the
   * soonest, and of one day's the corrections.
   */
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
        .mapToObj(visible.school.parsed::get)
        .filter(it -> it.notice.due() == null || it.notice.due().isBefore(today))
        .sorted(comparing(it -> it.notice.corrects() == null || it.notice.overtaken()))
        .flatMap(it -> first(it.notice, it.prose.get(), coming))
        .sorted(comparing((NamedDay each) -> !each.soundsDue).thenComparing(NamedDay::day))
        .toList();
  }

  private static Stream<NamedDay> first(Notice notice, Prose prose, Map<Integer, LocalDate> days) {
    return Stream.of(prose.deadlines, prose.others)
        .flatMap(keys -> keys.stream().filter(days::containsKey).map(days::get).sorted())
        .limit(1)
        .map(day -> new NamedDay(notice, day, prose.soundsDue));
  }

  /** The {@link DayKeys} in a notice's sentences that sound like a deadline, and in its others. */
  record Prose(Set<Integer> deadlines, Set<Integer> others, boolean soundsDue) {
    static Prose of(Notice notice, ZoneId zone) {
      var reader = new NoticeDays(notice, zone);
      var deadlines = new ArrayList<Integer>();
      var others = new ArrayList<Integer>();
      boolean soundsDue = false;
      for (String it : Folding.fold(notice.content().text()).split("[。\n]|[.!?] (?!\\d)", -1)) {
        boolean due = IntStream.range(0, it.length()).anyMatch(at -> DUE.longestAt(it, at) != null);
        List<Integer> keys = due ? deadlines : others;
        reader.read(it, (key, inRange) -> keys.addAll(inRange ? List.of() : List.of(key)));
        soundsDue |= due;
      }
      if (soundsDue && notice.firstDay() != null && notice.lastDay() != null) {
        others.addAll(List.of(DayKeys.exact(notice.firstDay()), DayKeys.exact(notice.lastDay())));
      }
      return new Prose(Set.copyOf(deadlines), Set.copyOf(others), soundsDue);
    }
  }
}
