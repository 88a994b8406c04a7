package org.asunani.staff.notice;

import static java.util.Comparator.comparing;

import com.google.common.collect.Sets;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.asunani.notice.CorrectionCue;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.calendar.closure.DeclinedOffers;
import org.asunani.staff.calendar.closure.NoticeChange;

/**
 * A suggestion that one notice is a correction of another, so that the two should be tied (see
 * {@link Ties}). Files and feeds seldom say so, and it is guessed: one notice has a word such as
 * "correction", the titles are otherwise alike, and some class reads both. Nothing changes until a
 * teacher accepts it.
 */
public record LikelyTie(Notice correction, Notice original) {
  /** Each is compared with every notice. Settling some makes room for the next. */
  private static final int MAX_GUESSES = 50;

  /** Two titles are alike if this share of the shorter one's pairs of letters is in the other. */
  private static final double ALIKE = 0.6;

  private record Profile(Notice notice, CorrectionCue cue, Set<String> subject) {
    static Profile of(Notice notice) {
      String letters = CorrectionCue.withoutCues(notice.title()).replaceAll("[^\\p{L}\\p{N}]", "");
      return new Profile(notice, CorrectionCue.of(notice), LetterRuns.of(letters, 2));
    }

    double likeness(Profile other) {
      return (double) Sets.intersection(subject, other.subject).size()
          / Math.min(subject.size(), other.subject.size());
    }

    long daysFrom(Profile other) {
      LocalDate own = notice.content().day();
      LocalDate theirs = other.notice.content().day();
      return own == null || theirs == null ? 0 : Math.abs(ChronoUnit.DAYS.between(own, theirs));
    }
  }

  /** Names it in a form. */
  public String id() {
    return Fingerprint.of(List.of(correction.key(), original.key()));
  }

  /** Among the live notices, as they would be once the store's changes are saved. */
  public static List<LikelyTie> among(NoticeStore store) {
    return among(store, any -> true);
  }

  /** The same, where one of the two has such a key. */
  public static List<LikelyTie> among(NoticeStore store, Predicate<String> keys) {
    Set<String> declined = DeclinedOffers.TIE.keys(store.tx(), store.school().id());
    List<Notice> live =
        NoticeChange.openings(store.tx(), store.school().id(), store.changes()).stream()
            .filter(
                it ->
                    !it.hasEnded(store.today())
                        && !it.hasPassed(store.today().minusMonths(1))
                        && it.corrects() == null)
            .toList();
    List<Profile> all =
        live.stream().map(Profile::of).filter(it -> !it.subject().contains("")).toList();
    var ties = new Ties(store);
    return all.stream()
        .filter(it -> it.cue() != CorrectionCue.NOTHING)
        .filter(
            it -> !it.notice().hasPassed(store.today()) && !declined.contains(it.notice().key()))
        .sorted(
            comparing((Profile it) -> !keys.test(it.notice().key()))
                .thenComparing(Profile::cue, Comparator.reverseOrder()))
        .limit(MAX_GUESSES)
        .flatMap(
            fix ->
                original(fix, all, ties)
                    .map(it -> new LikelyTie(fix.notice(), it.notice()))
                    .stream())
        .filter(it -> keys.test(it.correction.key()) || keys.test(it.original.key()))
        .toList();
  }

  /** Only a stronger cue corrects a weaker one: one week's 時間割変更 does not correct another's. */
  private static Optional<Profile> original(Profile fix, List<Profile> all, Ties ties) {
    return all.stream()
        .filter(
            it ->
                it.cue().compareTo(fix.cue()) < 0
                    && !Collections.disjoint(it.subject(), fix.subject()))
        .filter(it -> it.likeness(fix) >= ALIKE)
        .filter(it -> ties.shareReaders(it.notice().content(), fix.notice().content()))
        .min(
            comparing((Profile it) -> -it.likeness(fix))
                .thenComparing(it -> it.daysFrom(fix))
                .thenComparing(it -> Math.abs(it.subject().size() - fix.subject().size())));
  }

  public void take(NoticeStore store) {
    new Ties(store).tie(store.require(correction.key()), original.key());
  }

  /**
   * {@code id} is that of the guess that the teacher saw. One that is declined is not made again.
   */
  public static Write<Notice> decide(SchoolId school, String key, String id, boolean take) {
    return Notices.write(
        school,
        take ? "notice.tied" : "notice.tie_declined",
        key,
        store -> {
          LikelyTie guess =
              among(store, key::equals).stream()
                  .filter(it -> it.id().equals(id))
                  .findAny()
                  .orElseThrow(() -> Refusal.of(Refusal.Code.CONFLICT, "closure.offer_gone"));
          if (take) {
            guess.take(store);
          } else {
            DeclinedOffers.TIE.add(store.tx(), school, List.of(store.require(key).key()));
          }
        });
  }
}
