package org.asunani.staff.notice;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import java.time.LocalDate;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.asunani.notice.Notice;
import org.asunani.notice.Wording;
import org.asunani.school.SchoolYear;
import org.asunani.staff.notice.StoredNotice.Overtaken;
import org.asunani.staff.notice.StoredNotice.State;
import org.asunani.staff.notice.StoredNotice.Tie;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/**
 * What a source's word does to a notice that a teacher may have edited, corrected or withdrawn. The
 * newer word leads, whole. The older is kept, and becomes a {@link Conflict} for a teacher.
 */
public final class SourceWord {
  /** Why a source speaks. */
  public enum Cause {
    /** A person at the school imports these very rows, so they are meant for today's classes. */
    IMPORT,
    /** A feed or the board has a new version, which may still repeat last year's rows. */
    REFRESH,
    UNDO
  }

  private final NoticeStore store;
  private final Ties ties;
  private final Cause cause;
  private final Supplier<PersonalDetails> details;

  public SourceWord(NoticeStore store, Cause cause) {
    this.store = store;
    this.ties = new Ties(store);
    this.cause = cause;
    this.details = Suppliers.memoize(() -> new PersonalDetails(store.tx(), store.school()));
  }

  /** A row that has no notice yet. An export also gives its pin, time of appearing and tie. */
  public void add(String key, Notice settings, UUID source, String fileKey, Wording row) {
    store.put(
        StoredNotice.of(key, settings)
            .with(inSchool(row, null))
            .from(new Origin(source, fileKey, row, true, null, null)));
  }

  /** Whether a row says what the notice, or its source, already does. */
  public boolean repeats(StoredNotice notice, Wording row) {
    Wording words = inSchool(row, notice.wording());
    return words.equals(notice.wording())
        || (notice.state() == State.ERASED ? words.trace() : words)
            .equals(inSchool(notice.said(), notice.wording()));
  }

  /** The source now says {@code given} of this notice. */
  public void say(StoredNotice notice, @Nullable UUID source, String fileKey, Wording given) {
    Wording row = cause == Cause.IMPORT ? inChosenYear(given, notice.said()) : given;
    Wording mine = notice.wording();
    // What no source has is a teacher's own, which the row replaces whole.
    Origin was =
        notice.origin() == null || (notice.source() == null && notice.stands())
            ? new Origin(null, fileKey, mine, true, null, mine)
            : notice.origin();
    Wording said = inSchool(notice.said(), mine);
    // A feed repeats last year's undated rows every day, and that does not make them this year's.
    boolean anyYear = cause == Cause.REFRESH && Objects.equals(source, was.source());
    boolean same =
        anyYear ? row.inYear(null).equals(said.inYear(null)) : inSchool(row, mine).equals(said);
    boolean repeated = same && was.said() != null;
    StoredNotice heard = notice.from(was.saying(source, fileKey, repeated ? was.said() : row));
    Wording next = repeated ? said : inSchool(row, mine);
    switch (notice.state()) {
      case STANDING -> merge(heard, was.said() == null ? null : said, next);
      case DROPPED -> {
        followState(notice, State.DROPPED, State.STANDING);
        merge(heard.in(State.STANDING).settled(), was.said() == null ? null : said, next);
      }
      case WITHDRAWN -> {
        merge(heard, was.said() == null ? null : said, next);
        askIfMoved(heard, was, said, next);
      }
      case RETIRED -> {
        boolean anew = cause == Cause.IMPORT || (cause == Cause.REFRESH && !repeated);
        store.put(anew && isForToday(next) ? startedAgain(heard, next) : heard);
      }
      case ERASED -> store.put(afterErasing(heard, notice.wording(), next));
    }
  }

  /** The source no longer has its row. {@code keeper} is null if the source itself is removed. */
  public void drop(StoredNotice notice, @Nullable UUID keeper) {
    Origin origin = requireNonNull(notice.origin()).unlisted(keeper);
    if (notice.stands()) {
      boolean touched =
          !notice.wording().tellsSame(notice.said())
              || store.correctionsOf(notice.key()).stream()
                  .anyMatch(it -> it.stands() && it.source() == null);
      boolean asks = touched && keeper != null && cause != Cause.UNDO;
      followState(notice, State.STANDING, State.DROPPED);
      store.put(notice.in(State.DROPPED).from(origin.unsettled(asks ? notice.said() : null)));
    } else if (keeper != null) {
      store.put(notice.from(origin));
    } else if (notice.state() == State.ERASED) {
      store.put(notice.from(null));
    } else {
      // What teachers withdrew from a source is forgotten with it, so its file can be imported
      // anew.
      store.put(
          notice
              .in(notice.state() == State.WITHDRAWN ? State.DROPPED : notice.state())
              .from(origin));
    }
  }

  /** Gives back what a teacher had typed before an import replaced it. False if there is none. */
  public boolean giveBackTyped(StoredNotice notice) {
    Wording typed = requireNonNull(notice.origin()).typed();
    if (typed == null || !store.audiences().has(Audience.of(typed))) {
      return false;
    }
    say(notice, null, notice.key(), typed);
    store.put(store.get(notice.key()).from(null));
    return true;
  }

  /** {@code said} is the source's word until now, if that is known. */
  private void merge(StoredNotice notice, @Nullable Wording said, Wording next) {
    Wording mine = notice.wording();
    Origin origin = requireNonNull(notice.origin());
    Wording since = origin.unsettledSince();
    if (said == null) {
      store.put(notice.from(origin.unsettled(mine.tellsSame(next) ? null : mine)));
    } else if (next.until(null).equals(said.until(null))) {
      ties.put(notice.with(withTeachersSettings(mine, said, next).telling(mine)));
    } else if (notice.stands() && since != null && since.tellsSame(next)) {
      // The source has taken back the change that was waiting.
      store.put(notice.settled());
    } else if (bringsBackDetails(mine, said, next)) {
      store.put(notice.from(origin.unsettled(since != null ? since : said)));
    } else {
      lead(notice.settled(), said, withTeachersSettings(mine, said, next));
    }
  }

  /**
   * The source's text and days, for whom and as long as a teacher chose, unless those changed too.
   */
  private static Wording withTeachersSettings(Wording mine, Wording said, Wording next) {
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
    return whom.address(next, year).until(keepsEnd ? mine.shownUntil() : next.shownUntil());
  }

  /** Puts the source's words first, and what teachers wrote before beneath them. */
  private void lead(StoredNotice notice, Wording said, Wording next) {
    Wording mine = notice.wording();
    boolean edited = !mine.tellsSame(said) && !mine.tellsSame(next);
    Wording leading = next;
    for (StoredNotice below : store.correctionsOf(notice.key())) {
      Tie tie = requireNonNull(below.tie());
      if (!below.isOvertaken()) {
        if (!next.until(null).equals(mine.until(null)) && !store.isReworded(below.key())) {
          ties.overtake(below, Tie.fingerprint(said));
        }
      } else if (Tie.fingerprint(next).equals(tie.writtenOn())
          && !edited
          && ties.shareReaders(below.wording(), next)
          && below.state() == notice.state()) {
        // The source says again what the teacher wrote upon, as after an undo.
        leading = standAgain(store, below, leading);
      }
    }
    if (edited) {
      store.put(
          StoredNotice.of(StoredNotice.keyBeside(notice.key(), notice.revision()), mine)
              .showing(notice.shownFrom(), false)
              .tied(new Tie(notice.key(), Overtaken.EDIT, Tie.fingerprint(said)))
              .in(notice.state()));
    }
    String original = notice.original();
    ties.put(notice.with(leading).tied(original == null ? null : Tie.to(original)));
  }

  /** Lets a teacher's overtaken text stand again. Returns the words that its original then has. */
  static Wording standAgain(NoticeStore store, StoredNotice older, Wording original) {
    Tie tie = requireNonNull(older.tie());
    if (tie.overtaken() == Overtaken.CORRECTION) {
      new Ties(store).reinstate(older);
      return original;
    }
    store.put(older.tied(null).in(State.ERASED));
    return original.telling(older.wording());
  }

  private boolean bringsBackDetails(Wording mine, Wording said, Wording next) {
    return !mine.text().equals(said.text())
        && details.get().in(next).stream()
            .anyMatch(detail -> said.text().contains(detail) && !mine.text().contains(detail));
  }

  /** A withdrawn notice stays so. If its row may now be another event, a teacher is asked. */
  private void askIfMoved(StoredNotice heard, Origin was, Wording said, Wording next) {
    Wording since = was.unsettledSince() != null ? was.unsettledSince() : said;
    boolean moved =
        !Objects.equals(since.firstDay(), next.firstDay())
            || !Objects.equals(since.lastDay(), next.lastDay());
    // With another key, only a guess says that it is the same row.
    boolean guessed =
        !since.tellsSame(next)
            && (was.unsettledSince() != null || !was.fileKey().equals(heard.fileKey()));
    store.put(
        store
            .get(heard.key())
            .from(requireNonNull(heard.origin()).unsettled(moved || guessed ? since : null)));
  }

  private StoredNotice afterErasing(StoredNotice heard, Wording trace, Wording next) {
    Origin origin = requireNonNull(heard.origin());
    LocalDate year = inSchool(trace, next).schoolYear();
    if (!Objects.equals(year, next.schoolYear())
        && year != null
        && isForToday(next)
        && (cause == Cause.IMPORT || next.firstDay() != null)) {
      return startedAgain(heard, next);
    }
    boolean sameRow =
        next.trace().title().equals(trace.title())
            && Objects.equals(next.firstDay(), trace.firstDay());
    return sameRow || next.isOver(store.today())
        ? heard.from(origin.saying(origin.source(), origin.fileKey(), trace))
        : heard.with(next).in(State.WITHDRAWN).from(origin.unsettled(trace));
  }

  private boolean isForToday(Wording row) {

    return !row.isOver(store.today())
        && (row.schoolYear() == null || !row.schoolYear().isBefore(yearInForce()));
  }

  /** Next year's file may use last year's keys. Its row then has nothing of the old notice. */
  private StoredNotice startedAgain(StoredNotice old, Wording next) {
    store.correctionsOf(old.key()).forEach(correction -> store.put(correction.tied(null)));
    return old.with(next).showing(null, false).tied(null).in(State.STANDING).settled();
  }

  /** A teacher's corrections go and return with their row. Those of a source follow that source. */
  private void followState(StoredNotice notice, State from, State to) {
    ties.below(notice.key()).stream()
        .filter(it -> it.state() == from && it.source() == null)
        .forEach(it -> store.put(it.in(to)));
  }

  /** A year that was chosen for a dated row holds until its day leaves the year that it was in. */
  private Wording inChosenYear(Wording row, Wording said) {
    boolean holds =
        row.schoolYear() == null
            && row.firstDay() != null
            && said.firstDay() != null
            && SchoolYear.containing(said.firstDay(), store.school().yearEnd())
                .contains(row.firstDay());
    return holds ? row.inYear(said.schoolYear()) : row;
  }

  /** A row with the first day of its year. If it tells none, that is its notice's, or this year. */
  private Wording inSchool(Wording row, @Nullable Wording notice) {
    LocalDate day = row.schoolYear() != null ? row.schoolYear() : row.firstDay();
    if (day == null) {
      LocalDate own = notice == null ? null : notice.schoolYear();
      return row.inYear(own != null ? own : yearInForce());
    }
    return row.inYear(SchoolYear.containing(day, store.school().yearEnd()).firstDay());
  }

  private LocalDate yearInForce() {
    return store.school().yearInForce(store.now()).firstDay();
  }
}
