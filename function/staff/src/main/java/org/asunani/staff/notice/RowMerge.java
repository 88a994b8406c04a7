package org.asunani.staff.notice;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.notice.StoredNotice.State;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/**
 * Merges one row of a source into its notice. It decides the notice's state: whether it stays, is
 * dropped, returns or starts again for another year. {@link TextMerge} then decides whose text
 * leads.
 */
public final class RowMerge {
  /** What brings the row. */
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
  private final TextMerge textMerge;

  public RowMerge(NoticeStore store, Cause cause) {
    this.store = store;

    this.cause = cause;
    this.textMerge = new TextMerge(store, cause == Cause.UNDO || cause == Cause.BOARD_UNDO);
  }

  /** A row that has no notice yet. An export also gives its pin, time of appearing and tie. */
  public void add(String key, Notice settings, UUID source, String fileKey, NoticeContent row) {
    store.put(
        StoredNotice.of(key, settings)
            .with(inSchool(row, null))
            .from(new Origin(source, fileKey, row, null)));
  }

  /** Whether a row says what the notice, or its source, already does. */
  public boolean repeats(StoredNotice notice, NoticeContent row) {
    NoticeContent content = inSchool(row, notice.content());
    return content.equals(notice.content())
        || (notice.state() == State.ERASED ? content.tombstone() : content)
            .equals(inSchool(notice.sourceText(), notice.content()));
  }

  /** {@code given} is the source's new row for this notice. */
  public void mergeFromSource(
      StoredNotice notice, @Nullable UUID source, String fileKey, NoticeContent given) {
    NoticeContent row =
        switch (cause) {
          case IMPORT -> inChosenYear(given, notice.sourceText());
          // An old version's undated row is for its notice's year, whenever it is delivered.
          case BOARD_UNDO -> given.firstDay() == null ? given.inYear(null) : given;
          default -> given;
        };
    NoticeContent current = notice.content();
    // A notice without a source counts as typed by a teacher, and the row replaces it whole.
    Origin oldOrigin =
        notice.origin() == null || (notice.isOrphaned() && notice.isActive())
            ? new Origin(null, fileKey, current, current)
            : notice.origin();
    NoticeContent previous = inSchool(notice.sourceText(), current);
    // A feed repeats last year's undated rows every day, and that does not make them this year's.
    boolean anyYear = cause.isAutomatic() && Objects.equals(source, oldOrigin.source());
    boolean same =
        anyYear
            ? row.inYear(null).equals(previous.inYear(null))
            : inSchool(row, current).equals(previous);
    boolean repeated = same && oldOrigin.sourceText() != null;
    StoredNotice updated =
        notice.from(oldOrigin.listing(source, fileKey, repeated ? oldOrigin.sourceText() : row));
    NoticeContent next = repeated ? previous : inSchool(row, current);
    NoticeContent known = oldOrigin.sourceText() == null ? null : previous;
    // What teachers withdrew from a source is forgotten with it, so that its file can be imported
    // anew.
    boolean forgotten =
        notice.isOrphaned()
            && notice.state() == State.WITHDRAWN
            && (cause == Cause.IMPORT || cause == Cause.REFRESH);
    if (forgotten
        || ((notice.isActive() || notice.state() == State.DROPPED)
            && leavesLastYear(current, previous, next))) {
      store.put(startedAgain(updated, next));
      return;
    }
    switch (notice.state()) {
      case ACTIVE -> textMerge.merge(updated, known, next);
      case DROPPED -> {
        followState(notice, State.DROPPED, State.ACTIVE);
        textMerge.merge(updated.in(State.ACTIVE).settled(), known, next);
      }
      case WITHDRAWN -> {
        textMerge.merge(updated, known, next);
        askIfMoved(updated, oldOrigin, previous, next);
      }
      case RETIRED -> {
        boolean anew = cause == Cause.IMPORT || (cause.isAutomatic() && !repeated);
        store.put(anew && isForToday(next) ? startedAgain(updated, next) : updated);
      }
      case ERASED -> store.put(afterErasing(updated, notice.content(), next));
    }
  }

  /**
   * The source no longer has its row. {@code keeper} is that source, or null if the source itself
   * is removed.
   */
  public void drop(StoredNotice notice, @Nullable UUID keeper) {
    Origin origin = requireNonNull(notice.origin()).unlisted(keeper);
    if (notice.isActive()) {
      boolean touched =
          !notice.content().hasSameTextAndDays(notice.sourceText())
              || !notice.attachments().isEmpty()
              || store.correctionsOf(notice.key()).stream()
                  .anyMatch(it -> it.isActive() && it.source() == null);
      boolean asks = touched && keeper != null && cause != Cause.UNDO;
      followState(notice, State.ACTIVE, State.DROPPED);
      store.put(
          notice.in(State.DROPPED).from(origin.withConflict(asks ? notice.sourceText() : null)));
    } else {
      store.put(notice.from(keeper == null && notice.state() == State.ERASED ? null : origin));
    }
  }

  /** A teacher takes the source's text that was waiting. */
  void acceptWaiting(StoredNotice notice) {
    NoticeContent beforeConflict =
        requireNonNull(requireNonNull(notice.origin()).textBeforeConflict());
    textMerge.accept(
        notice,
        inSchool(beforeConflict, notice.content()),
        inSchool(notice.sourceText(), notice.content()));
  }

  /** Gives back what a teacher had typed before an import replaced it. False if there is none. */
  public boolean giveBackTyped(StoredNotice notice) {
    NoticeContent typed = requireNonNull(notice.origin()).typed();
    if (typed == null || !store.audiences().has(Audience.of(typed))) {
      return false;
    }
    mergeFromSource(notice, null, notice.key(), typed);
    store.put(store.get(notice.key()).from(null));
    return true;
  }

  /** A withdrawn notice stays so. If its row may now be another event, a teacher is asked. */
  private void askIfMoved(
      StoredNotice updated, Origin oldOrigin, NoticeContent previous, NoticeContent next) {
    NoticeContent beforeConflict =
        oldOrigin.textBeforeConflict() != null ? oldOrigin.textBeforeConflict() : previous;
    boolean moved =
        !Objects.equals(beforeConflict.firstDay(), next.firstDay())
            || !Objects.equals(beforeConflict.lastDay(), next.lastDay())
            || !Objects.equals(beforeConflict.due(), next.due());
    // With another key or source, only a guess says that it is the same row.
    boolean guessed =
        !beforeConflict.hasSameTextAndDays(next)
            && (oldOrigin.textBeforeConflict() != null
                || oldOrigin.source() == null
                || !oldOrigin.fileKey().equals(updated.fileKey()));
    store.put(
        store
            .get(updated.key())
            .from(
                requireNonNull(updated.origin())
                    .withConflict(moved || guessed ? beforeConflict : null)));
  }

  private StoredNotice afterErasing(
      StoredNotice updated, NoticeContent tombstone, NoticeContent next) {
    Origin origin = requireNonNull(updated.origin());
    LocalDate year = inSchool(tombstone, next).schoolYear();
    if (year != null
        && year.isBefore(yearInForce())
        && isForToday(next)
        && (cause == Cause.IMPORT || next.firstDay() != null)) {
      return startedAgain(updated, next);
    }
    // It may have been erased before its column of due days was read.
    LocalDate day = tombstone.day() == null ? next.firstDay() : next.day();
    boolean sameRow =
        next.tombstone().title().equals(tombstone.title()) && Objects.equals(day, tombstone.day());
    return sameRow || next.isOver(store.today())
        ? updated.from(origin.listing(origin.source(), origin.fileKey(), tombstone))
        : updated.with(next).in(State.WITHDRAWN).from(origin.withConflict(tombstone));
  }

  /** Whether a notice of a past year now has a row for this year's class, or a later one's. */
  private boolean leavesLastYear(
      NoticeContent current, NoticeContent previous, NoticeContent next) {
    LocalDate year = current.schoolYear();
    return year != null
        && year.isBefore(yearInForce())
        && next.schoolYear() != null
        && !next.schoolYear().equals(previous.schoolYear())
        && isForToday(next);
  }

  private boolean isForToday(NoticeContent row) {
    return !row.isOver(store.today())
        && (row.schoolYear() == null || !row.schoolYear().isBefore(yearInForce()));
  }

  /** Next year's file may use last year's keys. Its row then has nothing of the old notice. */
  private StoredNotice startedAgain(StoredNotice old, NoticeContent next) {
    store.correctionsOf(old.key()).forEach(new Ties(store)::release);
    return old.with(next)
        .withAttachments(List.of())
        .showing(null, false)
        .tied(null)
        .in(State.ACTIVE)
        .settled();
  }

  /** A teacher's corrections go and return with their row. Those of a source follow that source. */
  private void followState(StoredNotice notice, State from, State to) {
    new Ties(store)
        .allCorrectionsOf(notice.key()).stream()
            .filter(it -> it.state() == from && it.source() == null)
            .forEach(it -> store.put(it.in(to)));
  }

  /** A year that was chosen for a dated row holds until its day leaves the year that it was in. */
  private NoticeContent inChosenYear(NoticeContent row, NoticeContent previous) {
    boolean holds =
        row.schoolYear() == null
            && row.firstDay() != null
            && previous.firstDay() != null
            && store.school().yearOf(previous.firstDay()).contains(row.firstDay());
    return holds ? row.inYear(previous.schoolYear()) : row;
  }

  /** A row with the first day of its year. If it tells none, that is its notice's, or this year. */
  private NoticeContent inSchool(NoticeContent row, @Nullable NoticeContent notice) {
    LocalDate day = row.schoolYear() != null ? row.schoolYear() : row.firstDay();
    if (day == null) {
      LocalDate own = notice == null ? null : notice.schoolYear();
      return row.inYear(own != null ? own : yearInForce());
    }
    return row.inYear(store.school().yearOf(day).firstDay());
  }

  private LocalDate yearInForce() {
    return store.school().yearInForce(store.now()).firstDay();
  }
}
