package org.asunani.staff.notice;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.Objects;
import java.util.UUID;
import org.asunani.notice.Notice;
import org.asunani.notice.Wording;
import org.asunani.school.SchoolYear;
import org.asunani.staff.notice.StoredNotice.State;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/**
 * What a source's word does to a notice in each of its states: whether it stands, goes, returns or
 * begins again for another year. {@link NewerWord} then decides between the texts.
 */
public final class SourceWord {
  /** Why a source speaks. */
  public enum Cause {
    /** A person at the school imports these very rows, so they are meant for today's classes. */
    IMPORT,
    /** The school's feed has a new version, which may still repeat last year's rows. */
    REFRESH,
    /** The same of a source of the board's. Nobody at the school has asked for it. */
    DELIVERY,
    UNDO,
    /** The board takes back a version. Nobody at the school has asked for that either. */
    BOARD_UNDO;

    boolean isAutomatic() {
      return this == REFRESH || this == DELIVERY;
    }
  }

  private final NoticeStore store;

  private final Cause cause;
  private final NewerWord newer;

  public SourceWord(NoticeStore store, Cause cause) {
    this.store = store;

    this.cause = cause;
    this.newer = new NewerWord(store, cause == Cause.UNDO || cause == Cause.BOARD_UNDO);
  }

  /** A row that has no notice yet. An export also gives its pin, time of appearing and tie. */
  public void add(String key, Notice settings, UUID source, String fileKey, Wording row) {
    store.put(
        StoredNotice.of(key, settings)
            .with(inSchool(row, null))
            .from(new Origin(source, fileKey, row, null)));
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
    Wording row =
        switch (cause) {
          case IMPORT -> inChosenYear(given, notice.said());
          // An old version's undated row is for its notice's year, whenever it is delivered.
          case BOARD_UNDO -> given.firstDay() == null ? given.inYear(null) : given;
          default -> given;
        };
    Wording mine = notice.wording();
    // What no source has is a teacher's own, which the row replaces whole.
    Origin was =
        notice.origin() == null || (notice.isLeftByItsSource() && notice.stands())
            ? new Origin(null, fileKey, mine, mine)
            : notice.origin();
    Wording said = inSchool(notice.said(), mine);
    // A feed repeats last year's undated rows every day, and that does not make them this year's.
    boolean anyYear = cause.isAutomatic() && Objects.equals(source, was.source());
    boolean same =
        anyYear ? row.inYear(null).equals(said.inYear(null)) : inSchool(row, mine).equals(said);
    boolean repeated = same && was.said() != null;
    StoredNotice heard = notice.from(was.saying(source, fileKey, repeated ? was.said() : row));
    Wording next = repeated ? said : inSchool(row, mine);
    Wording known = was.said() == null ? null : said;
    // What teachers withdrew from a source is forgotten with it, so that its file can be imported
    // anew.
    boolean forgotten =
        notice.isLeftByItsSource()
            && notice.state() == State.WITHDRAWN
            && (cause == Cause.IMPORT || cause == Cause.REFRESH);
    if (forgotten
        || ((notice.stands() || notice.state() == State.DROPPED)
            && leavesLastYear(mine, said, next))) {
      store.put(startedAgain(heard, next));
      return;
    }
    switch (notice.state()) {
      case STANDING -> newer.merge(heard, known, next);
      case DROPPED -> {
        followState(notice, State.DROPPED, State.STANDING);
        newer.merge(heard.in(State.STANDING).settled(), known, next);
      }
      case WITHDRAWN -> {
        newer.merge(heard, known, next);
        askIfMoved(heard, was, said, next);
      }
      case RETIRED -> {
        boolean anew = cause == Cause.IMPORT || (cause.isAutomatic() && !repeated);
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
    } else {
      store.put(notice.from(keeper == null && notice.state() == State.ERASED ? null : origin));
    }
  }

  /** A teacher takes the source's text that was waiting. */
  void acceptWaiting(StoredNotice notice) {
    Wording since = requireNonNull(requireNonNull(notice.origin()).unsettledSince());
    newer.accept(
        notice, inSchool(since, notice.wording()), inSchool(notice.said(), notice.wording()));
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

  /** A withdrawn notice stays so. If its row may now be another event, a teacher is asked. */
  private void askIfMoved(StoredNotice heard, Origin was, Wording said, Wording next) {
    Wording since = was.unsettledSince() != null ? was.unsettledSince() : said;
    boolean moved =
        !Objects.equals(since.firstDay(), next.firstDay())
            || !Objects.equals(since.lastDay(), next.lastDay());
    // With another key or source, only a guess says that it is the same row.
    boolean guessed =
        !since.tellsSame(next)
            && (was.unsettledSince() != null
                || was.source() == null
                || !was.fileKey().equals(heard.fileKey()));
    store.put(
        store
            .get(heard.key())
            .from(requireNonNull(heard.origin()).unsettled(moved || guessed ? since : null)));
  }

  private StoredNotice afterErasing(StoredNotice heard, Wording trace, Wording next) {
    Origin origin = requireNonNull(heard.origin());
    LocalDate year = inSchool(trace, next).schoolYear();
    if (year != null
        && year.isBefore(yearInForce())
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

  /** Whether a row of a year that is over is now said for a later one's class. */
  private boolean leavesLastYear(Wording mine, Wording said, Wording next) {
    LocalDate year = mine.schoolYear();
    return year != null
        && year.isBefore(yearInForce())
        && next.schoolYear() != null
        && !next.schoolYear().equals(said.schoolYear())
        && isForToday(next);
  }

  private boolean isForToday(Wording row) {
    return !row.isOver(store.today())
        && (row.schoolYear() == null || !row.schoolYear().isBefore(yearInForce()));
  }

  /** Next year's file may use last year's keys. Its row then has nothing of the old notice. */
  private StoredNotice startedAgain(StoredNotice old, Wording next) {
    store.correctionsOf(old.key()).forEach(new Ties(store)::release);
    return old.with(next).showing(null, false).tied(null).in(State.STANDING).settled();
  }

  /** A teacher's corrections go and return with their row. Those of a source follow that source. */
  private void followState(StoredNotice notice, State from, State to) {
    new Ties(store)
        .below(notice.key()).stream()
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
