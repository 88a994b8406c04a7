package org.asunani.staff.notice;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.asunani.notice.Wording;
import org.asunani.staff.notice.StoredNotice.Overtaken;
import org.asunani.staff.notice.StoredNotice.State;
import org.asunani.staff.notice.StoredNotice.Tie;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/**
 * Decides between a source's text and a teacher's. The newer leads, whole. The older is kept, for
 * the students that it was written for, and becomes a {@link Conflict}.
 */
final class NewerWord {
  private final NoticeStore store;
  private final Ties ties;
  private final boolean undoing;
  private final Supplier<PersonalDetails> details;

  NewerWord(NoticeStore store, boolean undoing) {
    this.undoing = undoing;
    this.store = store;
    this.ties = new Ties(store);
    this.details = Suppliers.memoize(() -> new PersonalDetails(store.tx(), store.school()));
  }

  /** The source says {@code next}. Until now it had {@code said}, if that is known. */
  void merge(StoredNotice notice, @Nullable Wording said, Wording next) {
    Wording mine = notice.wording();
    Origin origin = requireNonNull(notice.origin());
    Wording since = origin.unsettledSince();
    Origin.Edit edit = origin.agreed();
    boolean backToTheEdited =
        edit != null && Tie.fingerprint(edit.row()).equals(Tie.fingerprint(next));
    // An edit that the source came to say too counts only while the source still says it.
    Origin.Edit agreed = edit != null && said != null && edit.text().tellsSame(said) ? edit : null;
    if (said == null) {
      store.put(notice.from(origin.unsettled(mine.tellsSame(next) ? null : mine)));
    } else if (next.until(null).equals(said.until(null))) {
      ties.put(notice.with(withTeachersSettings(notice, said, next).telling(mine)));
    } else if (notice.stands()
        && since != null
        && since.tellsSame(next)
        && Audience.of(since).equals(Audience.of(next))) {
      // The source has taken back a change that the teacher's text never gave way to.
      store.put(notice.settled());
    } else if (agreed != null && backToTheEdited && undoing) {
      boolean untouched = mine.until(null).equals(said.until(null));
      Wording text =
          untouched && store.audiences().has(Audience.of(agreed.text())) ? agreed.text() : mine;
      LocalDate until = withTeachersSettings(notice, said, next).shownUntil();
      ties.put(notice.with(text.until(until)).from(origin.agreeing(null)));
      letOlderTextsLead(notice, store.correctionsOf(notice.key()), next);
    } else if (bringsBackDetails(mine, said, next)
        || (agreed != null && bringsBackDetails(mine, agreed.row(), next))) {
      store.put(notice.from(origin.unsettled(since != null ? since : said)));
    } else {
      lead(notice.from(origin.agreeing(backToTheEdited ? null : edit)).settled(), said, next);
    }
  }

  /** A teacher takes the source's text that was waiting, which is {@code next}. */
  void accept(StoredNotice notice, Wording since, Wording next) {
    overtakeCorrections(notice, since);
    ties.put(notice.with(withTeachersSettings(notice, since, next)).settled());
  }

  /** Lets a teacher's overtaken text lead again. An edit that it displaces is kept, withdrawn. */
  void standAgain(StoredNotice older) {
    Tie tie = requireNonNull(older.tie());
    StoredNotice leading = store.get(tie.original());
    if (tie.overtaken() == Overtaken.CORRECTION) {
      ties.reinstate(older);
      return;
    }
    boolean edited = !leading.wording().tellsSame(leading.said());
    store.put(older.tied(null).with(leading.wording()).in(edited ? State.WITHDRAWN : State.ERASED));
    ties.put(leading.with(older.wording()));
  }

  /** Puts the source's words first, and what teachers wrote before beneath them. */
  private void lead(StoredNotice notice, Wording said, Wording row) {
    Wording mine = notice.wording();
    Wording next = withTeachersSettings(notice, said, row);
    boolean readdressed =
        !Audience.of(mine).equals(Audience.of(said))
            && !Audience.of(mine).equals(Audience.of(next));
    boolean edited = readdressed || (!mine.tellsSame(said) && !mine.tellsSame(next));
    List<StoredNotice> below = store.correctionsOf(notice.key());
    if (!next.until(null).equals(mine.until(null))) {
      overtakeCorrections(notice, said);
    }
    if (edited) {
      store.put(
          StoredNotice.of(StoredNotice.keyBeside(notice.key(), notice.revision()), mine)
              .showing(notice.shownFrom(), false)
              .tied(new Tie(notice.key(), Overtaken.EDIT, Tie.fingerprint(said)))
              .in(notice.state()));
    }
    Origin origin = requireNonNull(notice.origin());
    if (!edited && !mine.tellsSame(said)) {
      // The source has only caught up with an edit, which an undo must find again.
      origin = origin.agreeing(new Origin.Edit(said, mine));
    }
    String original = notice.original();
    ties.put(notice.with(next).from(origin).tied(original == null ? null : Tie.to(original)));
    if (!edited) {
      letOlderTextsLead(notice, below, row);
    }
  }

  /** Where the source says again what a teacher wrote upon, as after an undo. */
  private void letOlderTextsLead(StoredNotice notice, List<StoredNotice> below, Wording row) {
    for (StoredNotice older : below) {
      if (older.state() == notice.state()
          && Tie.fingerprint(row).equals(requireNonNull(older.tie()).writtenOn())) {
        standAgain(older);
      }
    }
  }

  /**
   * The source's text and days, for whom and as long as a teacher chose, unless those changed too.
   */
  private Wording withTeachersSettings(StoredNotice notice, Wording said, Wording next) {
    Wording mine = notice.wording();
    Audience whom =
        Audience.of(next).equals(Audience.of(said)) ? Audience.of(mine) : Audience.of(next);
    boolean sameYear =
        Objects.equals(next.schoolYear(), said.schoolYear()) && mine.schoolYear() != null;
    LocalDate year = sameYear || next.schoolYear() == null ? mine.schoolYear() : next.schoolYear();
    LocalDate lastDay = next.lastDay();
    boolean outlasted =
        lastDay != null
            && !lastDay.equals(said.lastDay())
            && mine.shownUntil() != null
            && mine.shownUntil().isBefore(lastDay);
    boolean keepsEnd = Objects.equals(next.shownUntil(), said.shownUntil()) && !outlasted;
    return whom.address(next, year)
        .until(
            keepsEnd ? mine.shownUntil() : notBeforeTeachersDays(notice, said, next.shownUntil()));
  }

  /** An event that a teacher put off must still be shown on its new day. */
  private @Nullable LocalDate notBeforeTeachersDays(
      StoredNotice notice, Wording said, @Nullable LocalDate until) {
    if (until == null) {
      return null;
    }
    return ties.withThoseBelow(notice).stream()
        .filter(StoredNotice::stands)
        .flatMap(it -> Stream.ofNullable(it.wording().lastDay()))
        .filter(day -> !day.equals(said.lastDay()))
        .reduce(until, Comparators::max);
  }

  /** But for those that this very change rewords, which are as new as it is. */
  private void overtakeCorrections(StoredNotice notice, Wording said) {
    store.correctionsOf(notice.key()).stream()
        .filter(it -> !it.isOvertaken() && !store.isReworded(it.key()))
        .forEach(it -> ties.overtake(it, Tie.fingerprint(said)));
  }

  /**
   * Whether it has details that the row which a teacher edited had, and the teacher's text has not.
   */
  private boolean bringsBackDetails(Wording mine, Wording said, Wording next) {
    return !mine.text().equals(said.text())
        && details.get().in(next).stream()
            .anyMatch(detail -> said.text().contains(detail) && !mine.text().contains(detail));
  }
}
