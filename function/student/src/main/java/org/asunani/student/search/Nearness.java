package org.asunani.student.search;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import org.asunani.notice.Notice;

/**
 * Weighs matches of words by their days. Where dated notices have the same words of a question, as
 * each day's lunch does, their scores differ only by chance, so the day decides among them.
 */
final class Nearness {
  /** What each notice of a series keeps of the score of the one before it. */
  private static final float NEXT_IN_SERIES = 0.85f;

  /** What a notice keeps once its days have passed, unless one of them is asked about. */
  private static final float PASSED = 0.7f;

  /** Matches with less than this share of the best score are not worth ordering. */
  private static final float FAINT = 0.1f;

  private static final long AFTER_ALL_COMING = Integer.MAX_VALUE;

  private record Match(int notice, float score, float onAskedDay, long distance) {}

  private static final Comparator<Match> NEAREST_FIRST =
      Comparator.comparingDouble((Match match) -> -match.onAskedDay())
          .thenComparingLong(Match::distance)
          .thenComparingDouble(match -> -match.score());

  private final SchoolNotices school;
  private final LocalDate today;
  private final float[] byDay;

  /** {@code byDay} says how surely each passage concerns a day that is asked about. */
  Nearness(SchoolNotices school, LocalDate today, float[] byDay) {
    this.school = school;
    this.today = today;
    this.byDay = byDay;
  }

  /**
   * Changes the passages' scores for some words, of which {@code best} is highest.
   *
   * @param matched equal for passages that have the same of those words
   */
  void weigh(float[] scores, float best, int[] matched) {
    var series = new HashMap<Integer, List<Match>>();
    for (int n : school.dated) {
      int passage = school.bestPassage(n, scores);
      if (scores[passage] > FAINT * best) {
        series
            .computeIfAbsent(matched[passage], terms -> new ArrayList<>())
            .add(new Match(n, scores[passage], byDay[school.bestPassage(n, byDay)], distance(n)));
      }
    }
    for (List<Match> alike : series.values()) {
      alike.sort(NEAREST_FIRST);
      float score = (float) alike.stream().mapToDouble(Match::score).max().orElseThrow();
      for (Match match : alike) {
        boolean passed = match.onAskedDay() == 0 && school.hasPassed(match.notice(), today);
        school.scale(match.notice(), scores, (passed ? PASSED : 1) * score / match.score());
        score *= NEXT_IN_SERIES;
      }
    }
  }

  /** Days to come count from today, and after all of them come the days gone, the latest first. */
  private long distance(int number) {
    Notice notice = school.notices.get(number);
    long toEnd = school.lastDay(number) - today.toEpochDay();
    if (toEnd < 0) {
      return AFTER_ALL_COMING - toEnd;
    }
    LocalDate first = notice.firstDay();
    LocalDate last = notice.lastDay();
    return first == null || last == null || last.isBefore(today)
        ? toEnd
        : Math.max(0, first.toEpochDay() - today.toEpochDay());
  }
}
