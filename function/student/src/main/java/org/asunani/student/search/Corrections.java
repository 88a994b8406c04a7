package org.asunani.student.search;

import static org.asunani.notice.CorrectionCue.withoutCues;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.asunani.notice.CorrectionCue;
import org.asunani.notice.Notice;
import org.asunani.student.dates.DayKeys;
import org.asunani.student.dates.NoticeDays;
import org.asunani.student.search.Ties.Link;
import org.asunani.text.Folding;
import org.jspecify.annotations.Nullable;

/**
 * Guesses what a notice corrects, where it calls itself a correction and names no original: the
 * notice with the same subject and days.
 */
final class Corrections {
  /**
   * What a notice is about.
   *
   * @param subject the terms of its title, without the cues
   * @param opening those and the terms at the start of its text
   */
  private record Profile(Set<Integer> subject, Set<Integer> opening, Set<Integer> days) {}

  private record Candidate(int notice, double likeness) {}

  private static final int CANDIDATES = 12;

  /** Each guess ranks every passage. This allows 500 guesses among 2,000, and 50 among 20,000. */
  private static final int MOST_COMPARISONS = 1_000_000;

  /** A profile takes some 10 KB, far more than its notice. */
  private static final int PROFILES_KEPT = 500;

  private static final double ALIKE = 0.5;
  private static final double SAME_DAY = 0.3;
  private static final double OTHER_DAYS = -0.15;

  /** Several classes can each have an original of their own, all about as likely. */
  private static final double NEARLY_AS_LIKELY = 0.7;

  private final List<Notice> notices;
  private final int[] noticeOf;
  private final WordIndex words;
  private final DayIndex days;
  private final ZoneId zone;
  private final List<CorrectionCue> cues;
  private final Map<Integer, Profile> profiles = new HashMap<>();
  private final Map<Integer, Float> rarities = new HashMap<>();

  Corrections(SchoolNotices school, WordIndex words) {
    this.notices = school.notices;
    this.noticeOf = school.noticeOf;
    this.words = words;
    this.days = school.days;
    this.zone = school.zone;
    this.cues = school.parsed.stream().map(ParsedNotice::cue).toList();
  }

  /** A correction's links come likeliest first; a class follows the first that it can see. */
  List<Link> guesses() {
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
        .limit(MOST_COMPARISONS / (noticeOf.length + 1))
        .sorted()
        .toList();
  }

  private List<Link> guess(int correction) {
    if (profiles.size() > PROFILES_KEPT) {
      profiles.clear();
      rarities.clear();
    }
    Notice notice = notices.get(correction);
    float[] scores = new float[noticeOf.length];
    for (int term :
        Terms.all(withoutCues(notice.title()) + " " + withoutCues(CorrectionCue.opening(notice)))) {
      words.addTo(scores, term, rarity(term));
    }
    float[] sameDay = days.having(profile(correction).days());
    for (int p = 0; p < scores.length; p++) {
      boolean possible = scores[p] > 0 && mayCorrect(correction, noticeOf[p]);
      scores[p] *= possible ? 1 + sameDay[p] : 0;
    }
    List<Candidate> candidates =
        Arrays.stream(Best.of(scores, CANDIDATES))
            .map(p -> noticeOf[p])
            .distinct()
            .mapToObj(n -> new Candidate(n, likeness(profile(correction), profile(n))))
            .sorted(Comparator.comparingDouble((Candidate c) -> -c.likeness()))
            .toList();
    return candidates.stream()
        .filter(
            c -> c.likeness() >= Math.max(ALIKE, NEARLY_AS_LIKELY * candidates.get(0).likeness()))
        .filter(c -> !isExceptionTo(c.notice(), correction))
        .filter(c -> !isOneOfASeries(c, candidates, profile(correction)))
        .map(c -> new Link(correction, c.notice()))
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
  private boolean isOneOfASeries(Candidate candidate, List<Candidate> all, Profile fix) {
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
  private double share(Set<Integer> terms, Set<Integer> others) {
    double all = 0;
    double shared = 0;
    for (int term : terms) {
      all += rarity(term);
      shared += others.contains(term) ? rarity(term) : 0;
    }
    return all == 0 ? 0 : shared / all;
  }

  private float rarity(int term) {
    return rarities.computeIfAbsent(term, words::rarity);
  }

  private Profile profile(int number) {
    return profiles.computeIfAbsent(
        number,
        n -> {
          Notice notice = notices.get(n);
          String start = notice.title() + "\n" + CorrectionCue.opening(notice);
          var named = new HashSet<Integer>();
          if (notice.firstDay() != null) {
            named.add(DayKeys.exact(notice.firstDay()));
          }
          new NoticeDays(notice, zone).read(Folding.fold(start), (key, inRange) -> named.add(key));
          return new Profile(subjectTerms(notice.title()), subjectTerms(start), named);
        });
  }

  private static Set<Integer> subjectTerms(String text) {
    return Terms.telling(withoutCues(text));
  }
}
