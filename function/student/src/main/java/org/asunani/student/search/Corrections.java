package org.asunani.student.search;

import static org.asunani.notice.CorrectionCue.withoutCues;

import com.google.common.primitives.ImmutableIntArray;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.asunani.notice.CorrectionCue;
import org.asunani.notice.Notice;
import org.asunani.student.search.TieGraph.Edge;
import org.jspecify.annotations.Nullable;

/**
 * Guesses what a notice corrects, where it calls itself a correction and names no original: the
 * notice with the same subject and days.
 */
final class Corrections {
  private record Guess(int notice, double likeness) {}

  private static final int CANDIDATES = 12;

  /**
   * Any change can alter any guess, so all are made again, and must cost little beside an index.
   */
  private static final int MOST_GUESSES = 50;

  /**
   * A term of the text that more passages have, and over a tenth of all, costs much and tells
   * little.
   */
  private static final int COMMON = 50;

  private static final double ALIKE = 0.5;
  private static final double SAME_DAY = 0.3;
  private static final double OTHER_DAYS = -0.15;

  /** Several classes can each have an original of their own, all about as likely. */
  private static final double NEARLY_AS_LIKELY = 0.7;

  private final SchoolNotices school;
  private final List<Notice> notices;
  private final WordIndex words;
  private final List<CorrectionCue> cues;
  private final Map<Integer, Integer> spreads = new HashMap<>();
  private final Map<Integer, Float> rarities = new HashMap<>();

  Corrections(SchoolNotices school, WordIndex words) {
    this.school = school;
    this.notices = school.notices;
    this.words = words;
    this.cues = school.parsed.stream().map(ParsedNotice::cue).toList();
  }

  /** A correction's edges come likeliest first; a class follows the first that it can see. */
  List<Edge> guesses() {
    return worthGuessing().stream().flatMap(correction -> guess(correction).stream()).toList();
  }

  /** All that have a cue or, where that would take too long, the plainest and then the latest. */
  private List<Integer> worthGuessing() {
    Comparator<Integer> byCue = Comparator.comparing(cues::get);
    Comparator<Integer> byDay =
        Comparator.comparing(
            n -> Objects.requireNonNullElse(notices.get(n).firstDay(), LocalDate.MAX));
    return IntStream.range(0, notices.size())
        .filter(n -> cues.get(n) != CorrectionCue.NOTHING && notices.get(n).corrects() == null)
        .boxed()
        .sorted(byCue.thenComparing(byDay).reversed())
        .limit(MOST_GUESSES)
        .sorted()
        .toList();
  }

  private List<Edge> guess(int correction) {
    Notice notice = notices.get(correction);
    Set<Integer> terms = Terms.all(withoutCues(notice.title()));
    int common = Math.max(COMMON, school.noticeOf.length / 10);
    profile(correction).opening().stream()
        .filter(term -> spread(term) <= common)
        .forEach(terms::add);
    float[] scores = new float[school.noticeOf.length];
    terms.forEach(term -> words.addTo(scores, term, rarity(term)));
    float[] sameDay = school.days.having(profile(correction).days());
    for (int p = 0; p < scores.length; p++) {
      boolean possible = scores[p] > 0 && mayCorrect(correction, school.noticeOf[p]);
      scores[p] *= possible ? 1 + sameDay[p] : 0;
    }
    List<Guess> candidates =
        Arrays.stream(Best.of(scores, CANDIDATES))
            .map(p -> school.noticeOf[p])
            .distinct()
            .mapToObj(n -> new Guess(n, likeness(profile(correction), profile(n))))
            .sorted(Comparator.comparingDouble((Guess c) -> -c.likeness()))
            .toList();
    return candidates.stream()
        .filter(
            c -> c.likeness() >= Math.max(ALIKE, NEARLY_AS_LIKELY * candidates.get(0).likeness()))
        .filter(c -> !isExceptionTo(c.notice(), correction))
        .filter(c -> !isOneOfASeries(c, candidates, profile(correction)))
        .map(c -> new Edge(correction, c.notice()))
        .toList();
  }

  /** A change for a while does not correct a standing notice, such as the usual timetable. */
  private boolean isExceptionTo(int original, int correction) {
    Notice change = notices.get(correction);
    boolean endsAlone = change.shownUntil() != null && notices.get(original).shownUntil() == null;
    return cues.get(correction) != CorrectionCue.CORRECTS
        && (change.firstDay() != null || endsAlone)
        && profile(original).days().isEmpty();
  }

  /** Among each day's lunch, or each week's quiz, only a day in common tells which one is meant. */
  private boolean isOneOfASeries(Guess candidate, List<Guess> all, Profile fix) {
    Profile profile = profile(candidate.notice());
    return !profile.days().isEmpty()
        && Collections.disjoint(fix.days(), profile.days())
        && all.stream()
            .anyMatch(
                other ->
                    other.notice() != candidate.notice()
                        && shareReaders(other.notice(), candidate.notice())
                        && profile(other.notice()).subject().equals(profile.subject()));
  }

  /** Only a stronger cue corrects a weaker one: one week's 時間割変更 does not correct another's. */
  private boolean mayCorrect(int correction, int original) {
    return cues.get(original).compareTo(cues.get(correction)) < 0
        && notices.get(original).corrects() == null
        && shareReaders(correction, original);
  }

  private boolean shareReaders(int one, int other) {
    return overlap(notices.get(one).className(), notices.get(other).className())
        && overlap(notices.get(one).yearGroup(), notices.get(other).yearGroup())
        && overlap(notices.get(one).schoolYear(), notices.get(other).schoolYear());
  }

  private static boolean overlap(@Nullable Object audience, @Nullable Object other) {
    return audience == null || other == null || audience.equals(other);
  }

  private double likeness(Profile fix, Profile other) {
    double subject =
        Math.max(share(fix.subject(), other.subject()), share(other.subject(), fix.opening()));
    if (fix.days().isEmpty() || other.days().isEmpty()) {
      return subject;
    }
    if (Collections.disjoint(fix.days(), other.days())) {
      return subject + OTHER_DAYS;
    }
    // On the same day, it is enough that the other's text has the subject.
    return Math.max(subject, share(fix.subject(), other.opening()) / 2) + SAME_DAY;
  }

  /** How much of the terms is among the others, rare terms counting most. */
  private double share(ImmutableIntArray terms, ImmutableIntArray others) {
    double all = 0;
    double shared = 0;
    for (int i = 0; i < terms.length(); i++) {
      float rarity = rarity(terms.get(i));
      all += rarity;
      shared += others.contains(terms.get(i)) ? rarity : 0;
    }
    return all == 0 ? 0 : shared / all;
  }

  private float rarity(int term) {
    return rarities.computeIfAbsent(
        spread(term), spread -> WordIndex.rarity(spread, school.noticeOf.length));
  }

  private int spread(int term) {
    return spreads.computeIfAbsent(term, words::spread);
  }

  private Profile profile(int number) {
    return school.parsed.get(number).profile(school.zone);
  }
}
