package org.asunani.staff.notice;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.notice.StoredNotice.Tie;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/**
 * Keeps notices and their corrections consistent. A tie is the link from a correction, such as "The
 * trip has moved to Friday", to the notice that it corrects, which is its original.
 *
 * <p>Tied notices end on the same day, and a correction never appears before its original. This
 * class copies those dates to each notice when one of them is written, so a reader decides who sees
 * a notice from its own row alone.
 */
public record Ties(NoticeStore store) {

  /**
   * These notices, and all that are tied to them directly or through others. An overtaken text (a
   * teacher's, which the source has since replaced) is reached from its original, but not the other
   * way round.
   */
  List<StoredNotice> family(Collection<String> keys) {
    Iterable<String> members =
        Traverser.<String>forGraph(
                key -> {
                  StoredNotice it = store.get(key);
                  return Stream.concat(
                          Stream.ofNullable(it.isOvertaken() ? null : it.original()),
                          store.correctionsOf(key).stream().map(StoredNotice::key))
                      .toList();
                })
            .breadthFirst(keys);
    return Streams.stream(members).map(store::get).toList();
  }

  /**
   * The notices of a family that a restore brings back. A correction that its source dropped
   * separately from the original stays withdrawn.
   */
  List<StoredNotice> returningWith(Collection<String> keys) {
    List<StoredNotice> wentFirst =
        store.loadFew(
            """
            SELECT fix.key FROM notice fix JOIN notice original ON original.key = fix.corrects
            WHERE fix.withdrawn_at < original.withdrawn_at
            """);
    List<StoredNotice> family = family(keys);
    Set<StoredNotice> retracted =
        family.stream()
            .filter(it -> it.state() == StoredNotice.State.DROPPED && it.origin() != null)
            .filter(it -> it.original() != null && !keys.contains(it.key()))
            .filter(
                it ->
                    wentFirst.contains(it)
                        || store.get(requireNonNull(it.original())).state() != it.state())
            .flatMap(it -> withCorrections(it).stream())
            .collect(toSet());
    return family.stream()
        .filter(it -> keys.contains(it.key()) || !retracted.contains(it))
        .toList();
  }

  /** Its corrections, and theirs. */
  List<StoredNotice> allCorrectionsOf(String key) {
    return ImmutableList.copyOf(
        Traverser.<StoredNotice>forGraph(it -> store.correctionsOf(it.key()))
            .breadthFirst(store.correctionsOf(key)));
  }

  /**
   * Puts a notice as a correction. That may lengthen its original's time, but never shortens it.
   */
  void tie(StoredNotice correction, String originalKey) {
    StoredNotice original = store.require(originalKey);
    if (originalKey.equals(correction.key())
        || allCorrectionsOf(correction.key()).stream()
            .anyMatch(it -> it.key().equals(originalKey))) {
      throw Refusal.invalid("corrects", "notice.corrects_itself");
    }
    NoticeContent content = correction.content();
    LocalDate theirs = original.content().shownUntil();
    // An event that was put off must still be shown on its new day.
    LocalDate until =
        theirs == null
            ? null
            : latest(
                theirs, content.shownUntil() != null ? content.shownUntil() : content.finalDay());
    if (!original.isActive()
        || original.isOvertaken()
        || (until != null && until.isBefore(store.today()))) {
      throw Refusal.invalid("corrects", "notice.original_gone");
    }
    put(correction.tied(Tie.to(originalKey)).with(content.until(until)));
    shareLastDay(correction.key(), until);
  }

  /**
   * When a teacher gives a notice to other students, the corrections for the same students go
   * along.
   */
  void move(String key, NoticeContent from, NoticeContent to) {
    for (StoredNotice correction : allCorrectionsOf(key)) {
      NoticeContent own = correction.content();
      if (!correction.isOvertaken()
          && own.equals(Audience.of(from).address(own, from.schoolYear()))) {
        store.put(correction.with(Audience.of(to).address(own, to.schoolYear())));
      }
    }
  }

  /**
   * Unties one from an original that has ended. An overtaken text must not then pass for current.
   */
  void release(StoredNotice correction) {
    if (correction.isOvertaken()) {
      withCorrections(correction).stream()
          .filter(StoredNotice::isActive)
          .forEach(it -> store.put(it.in(StoredNotice.State.RETIRED)));
    }
    store.put(store.get(correction.key()).tied(null));
  }

  /** Puts a notice, and passes its times of showing on to those that it is tied to. */
  void put(StoredNotice wanted) {
    StoredNotice before = store.find(wanted.key()).orElse(wanted);
    String original = wanted.original();
    Instant earliest =
        original == null ? null : store.find(original).map(StoredNotice::shownFrom).orElse(null);
    StoredNotice after = wanted.showing(latest(wanted.shownFrom(), earliest), wanted.pinned());
    store.put(after);
    for (StoredNotice correction : allCorrectionsOf(after.key())) {
      // A correction may appear after its original, but never before.
      Instant own = correction.shownFrom();
      boolean together = own != null && own.equals(before.shownFrom());
      Instant from = together ? after.shownFrom() : latest(own, after.shownFrom());
      store.put(correction.showing(from, correction.pinned()));
    }
    if (!Objects.equals(before.content().shownUntil(), after.content().shownUntil())) {
      shareLastDay(after.key(), after.content().shownUntil());
    }
  }

  /** Marks a correction, and those of it, as written before its original was changed. */
  void overtake(StoredNotice correction, String writtenOn) {
    withCorrections(correction)
        .forEach(
            it ->
                store.put(
                    it.tied(
                        new Tie(
                            requireNonNull(it.original()),
                            StoredNotice.Overtaken.CORRECTION,
                            writtenOn))));
  }

  /**
   * Undoes {@link #overtake}: the text, and its corrections, count as current corrections again.
   */
  void reinstate(StoredNotice older) {
    withCorrections(older).forEach(it -> store.put(it.tied(Tie.to(requireNonNull(it.original())))));
  }

  List<StoredNotice> withCorrections(StoredNotice notice) {
    return Stream.concat(Stream.of(notice), allCorrectionsOf(notice.key()).stream()).toList();
  }

  /** Whether some class, in some year, is meant by both. */
  boolean shareReaders(NoticeContent one, NoticeContent other) {
    return (one.schoolYear() == null
            || other.schoolYear() == null
            || one.schoolYear().equals(other.schoolYear()))
        && shareClass(Audience.of(one), Audience.of(other));
  }

  private boolean shareClass(Audience one, Audience other) {
    return one.equals(other)
        || store.audiences().classes().stream()
            .anyMatch(it -> one.includes(it) && other.includes(it));
  }

  private void shareLastDay(String key, @Nullable LocalDate until) {
    family(List.of(key)).forEach(it -> store.put(it.with(it.content().until(until))));
  }

  private static <T extends Comparable<? super T>> @Nullable T latest(
      @Nullable T one, @Nullable T other) {
    return one == null || other == null ? (one == null ? other : one) : Comparators.max(one, other);
  }
}
