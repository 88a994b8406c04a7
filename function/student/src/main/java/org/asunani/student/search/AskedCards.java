package org.asunani.student.search;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Sets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.asunani.day.Day;
import org.asunani.day.Holiday;
import org.asunani.notice.Notice;

/**
 * The days' cards that a question is about, by their dates, their plans or the reason for a day
 * off.
 *
 * @param first whether they answer the question better than any notice, and so come first
 */
record AskedCards(List<Notice> cards, boolean first) {
  /** "Tomorrow" may have this many readings. More days than that are a week or a month. */
  private static final int READINGS_OF_ONE_DAY = 3;

  private static final int DAYS_OFF = 3;
  private static final int PLANNED_DAYS = 3;
  private static final int SEARCHED_WEEKS = 5;

  private static final LoadingCache<Holiday, Set<Integer>> HOLIDAY_TERMS =
      CacheBuilder.newBuilder()
          .maximumSize(500)
          .build(
              CacheLoader.from(
                  holiday -> Terms.tellingAsWritten(String.join("\n", holiday.names().values()))));

  static AskedCards of(Ranking ranking) {
    DayCards days = ranking.cards;
    if (!ranking.days.isEmpty()) {
      return byDate(ranking, days);
    }
    AskedCards off = byReason(ranking.subject, days);
    Set<Integer> named = Sets.difference(ranking.subject, GeneralWords.TIMETABLE).immutableCopy();
    List<Notice> planned = off.first() || named.isEmpty() ? List.of() : byPlan(named, days);
    if (planned.isEmpty()) {
      return off;
    }
    boolean onlyPlanned =
        Sets.difference(named, GeneralWords.FIELDS).stream()
            .anyMatch(term -> !ranking.anyHas(Set.of(term)));
    return new AskedCards(
        Stream.concat(planned.stream(), off.cards().stream()).distinct().toList(),
        onlyPlanned || ranking.asksFor(planned, GeneralWords.FIELDS));
  }

  /** The next days whose things due, notes or home time have all of these terms. */
  private static List<Notice> byPlan(Set<Integer> named, DayCards days) {
    Stream<LocalDate> coming = days.today().datesUntil(days.today().plusWeeks(SEARCHED_WEEKS));
    return days.on(
        coming
            .filter(date -> days.termsBesideLessons(date).containsAll(named))
            .limit(PLANNED_DAYS));
  }

  private static AskedCards byDate(Ranking ranking, DayCards days) {
    List<LocalDate> dates = ranking.lessonDays;
    var cards = new ArrayList<>(days.on(dates.stream()));
    if (dates.isEmpty()
        || dates.size() > READINGS_OF_ONE_DAY
        || !(days.calendar().on(dates.get(0)) instanceof Day.Off off)) {
      return new AskedCards(cards, ranking.asksFor(cards, Set.of()));
    }
    if (off instanceof Day.Weekend) {
      // On a Friday, "What do I bring tomorrow?" is about Monday. "Is there school?" is not.
      if (Collections.disjoint(ranking.subject, GeneralWords.WHETHER_SCHOOL)) {
        return new AskedCards(cards, ranking.asksFor(cards, Set.of()));
      }
      days.on(dates.get(0)).ifPresent(weekend -> cards.add(0, weekend));
    }
    return new AskedCards(cards, ranking.asksFor(cards, GeneralWords.SETTLED_BY_A_DAY_OFF));
  }

  private static AskedCards byReason(Set<Integer> subject, DayCards days) {
    Set<Integer> named = Sets.difference(subject, GeneralWords.NAME_NO_DAY_OFF).immutableCopy();
    if (named.isEmpty()) {
      // "When is the next day off?"
      return Collections.disjoint(subject, GeneralWords.DAY_OFF)
          ? new AskedCards(List.of(), false)
          : new AskedCards(next(days), true);
    }
    List<LocalDate> closures = closuresNamed(named, days);
    Stream<LocalDate> dates = Stream.concat(closures.stream(), holidaysNamed(named, days));
    // "Winter break" asks for the closure. "Sports day" asks for the event, not the day in lieu.
    return new AskedCards(
        days.on(dates.limit(DAYS_OFF)),
        !closures.isEmpty() && GeneralWords.BREAK.containsAll(named));
  }

  private static List<Notice> next(DayCards days) {
    Stream<LocalDate> closures = days.calendar().closuresFrom(days.today()).keySet().stream();
    return days.on(Stream.concat(closures, days.holidays()).distinct().sorted().limit(DAYS_OFF));
  }

  /** Those whose reasons have the most of these terms. */
  private static List<LocalDate> closuresNamed(Set<Integer> named, DayCards days) {
    var best = new ArrayList<LocalDate>();
    int most = 1;
    for (var closure : days.calendar().closuresFrom(days.today()).entrySet()) {
      int shared = Sets.intersection(named, days.terms(closure.getValue())).size();
      if (shared > most) {
        best.clear();
        most = shared;
      }
      if (shared == most) {
        best.add(closure.getKey());
      }
    }
    return best;
  }

  /** Only by the whole of a question: "culture festival" does not ask for Culture Day. */
  private static Stream<LocalDate> holidaysNamed(Set<Integer> named, DayCards days) {
    return days.calendar().holidaysFrom(days.today()).stream()
        .filter(holiday -> HOLIDAY_TERMS.getUnchecked(holiday).containsAll(named))
        .map(Holiday::date);
  }
}
