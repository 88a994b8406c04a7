package org.asunani.staff.notice;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.notice.StoredNotice.Overtaken;
import org.asunani.staff.notice.StoredNotice.State;
import org.asunani.staff.notice.StoredNotice.Tie;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/**
 * Decides between a source's text and a teacher's. The newer leads, whole. The older is kept, for
 * the students that it was written for, and becomes a {@link Conflict}.
 */
final class TextMerge {
  private final NoticeStore store;
  private final Ties ties;
  private final boolean undoing;
  private final Supplier<PersonalDetails> details;

  TextMerge(NoticeStore store, boolean undoing) {
    this.undoing = undoing;
    this.store = store;
    this.ties = new Ties(store);
    this.details = Suppliers.memoize(() -> new PersonalDetails(store.tx(), store.school()));
  }

  /** The source's row changes from {@code previous}, if that is known, to {@code next}. */
  void merge(StoredNotice notice, @Nullable NoticeContent previous, NoticeContent next) {
    NoticeContent current = notice.content();
    Origin origin = requireNonNull(notice.origin());
    NoticeContent beforeConflict = origin.textBeforeConflict();
    Origin.Edit edit = origin.adoptedEdit();
    boolean backToEditedRow =
        edit != null && Tie.fingerprint(edit.row()).equals(Tie.fingerprint(next));
    // An adopted edit counts only while the source's row still has its text.
    Origin.Edit adopted =
        edit != null && previous != null && edit.text().hasSameTextAndDays(previous) ? edit : null;
    if (previous == null) {
      store.put(
          notice.from(origin.withConflict(current.hasSameTextAndDays(next) ? null : current)));
    } else if (next.until(null).equals(previous.until(null))) {
      ties.put(
          notice.with(withTeachersSettings(notice, previous, next).withTextAndDaysOf(current)));
    } else if (notice.isActive()
        && beforeConflict != null
        && beforeConflict.hasSameTextAndDays(next)
        && Audience.of(beforeConflict).equals(Audience.of(next))) {
      // The source has undone a change that was still waiting for a teacher.
      store.put(notice.settled());
    } else if (adopted != null && backToEditedRow && undoing) {
      boolean untouched = current.until(null).equals(previous.until(null));
      NoticeContent text =
          untouched && store.audiences().has(Audience.of(adopted.text()))
              ? adopted.text()
              : current;
      LocalDate until = withTeachersSettings(notice, previous, next).shownUntil();
      ties.put(notice.with(text.until(until)).from(origin.withAdoptedEdit(null)));
      letOlderTextsLead(notice, store.correctionsOf(notice.key()), next);
    } else if (bringsBackDetails(current, previous, next)
        || (adopted != null && bringsBackDetails(current, adopted.row(), next))) {
      store.put(
          notice.from(origin.withConflict(beforeConflict != null ? beforeConflict : previous)));
    } else {
      putSourceInLead(
          notice.from(origin.withAdoptedEdit(backToEditedRow ? null : edit)).settled(),
          previous,
          next);
    }
  }

  /** A teacher takes the source's text that was waiting, which is {@code next}. */
  void accept(StoredNotice notice, NoticeContent beforeConflict, NoticeContent next) {
    overtakeCorrections(notice, beforeConflict);
    NoticeContent taken = withTeachersSettings(notice, beforeConflict, next);
    ties.put(notice.with(taken).withAttachments(List.of()).settled());
  }

  /** Lets a teacher's overtaken text lead again. An edit that it displaces is kept, withdrawn. */
  void putBackInLead(StoredNotice older) {
    Tie tie = requireNonNull(older.tie());
    StoredNotice leading = store.get(tie.original());
    if (tie.overtaken() == Overtaken.CORRECTION) {
      ties.reinstate(older);
      return;
    }
    boolean edited =
        !leading.content().hasSameTextAndDays(leading.sourceText())
            || !leading.attachments().isEmpty();
    StoredNotice displaced = older.with(leading.content()).withAttachments(leading.attachments());
    store.put(displaced.tied(null).in(edited ? State.WITHDRAWN : State.ERASED));
    ties.put(leading.with(older.content()).withAttachments(older.attachments()));
  }

  /** Puts the source's words first, and what teachers wrote before beneath them. */
  private void putSourceInLead(StoredNotice notice, NoticeContent previous, NoticeContent row) {
    NoticeContent current = notice.content();
    NoticeContent next = withTeachersSettings(notice, previous, row);
    boolean readdressed =
        !Audience.of(current).equals(Audience.of(previous))
            && !Audience.of(current).equals(Audience.of(next));
    // Nobody has said that an attachment holds for the new row, so it stays with the old text.
    boolean outdatesFiles =
        !notice.attachments().isEmpty() && !next.until(null).equals(current.until(null));
    boolean edited =
        readdressed
            || outdatesFiles
            || (!current.hasSameTextAndDays(previous) && !current.hasSameTextAndDays(next));
    List<StoredNotice> below = store.correctionsOf(notice.key());
    if (!next.until(null).equals(current.until(null))) {
      overtakeCorrections(notice, previous);
    }
    if (edited) {
      store.put(
          StoredNotice.of(StoredNotice.keyBeside(notice.key(), notice.revision()), current)
              .showing(notice.shownFrom(), false)
              .withAttachments(notice.attachments())
              .tied(new Tie(notice.key(), Overtaken.EDIT, Tie.fingerprint(previous)))
              .in(notice.state()));
    }
    Origin origin = requireNonNull(notice.origin());
    if (!edited && !current.hasSameTextAndDays(previous)) {
      // The source has only caught up with an edit, which an undo must find again.
      origin = origin.withAdoptedEdit(new Origin.Edit(previous, current));
    }
    String original = notice.original();
    StoredNotice leading = edited ? notice.withAttachments(List.of()) : notice;
    ties.put(leading.with(next).from(origin).tied(original == null ? null : Tie.to(original)));
    if (!edited) {
      letOlderTextsLead(notice, below, row);
    }
  }

  /**
   * If the row is back to what a teacher edited or corrected, as after an undo, the teacher's text
   * leads again.
   */
  private void letOlderTextsLead(StoredNotice notice, List<StoredNotice> below, NoticeContent row) {
    for (StoredNotice older : below) {
      if (older.state() == notice.state()
          && Tie.fingerprint(row).equals(requireNonNull(older.tie()).writtenOn())) {
        putBackInLead(older);
      }
    }
  }

  /**
   * The source's text and days, for whom and as long as a teacher chose, unless those changed too.
   */
  private NoticeContent withTeachersSettings(
      StoredNotice notice, NoticeContent previous, NoticeContent next) {
    NoticeContent current = notice.content();
    Audience whom =
        Audience.of(next).equals(Audience.of(previous)) ? Audience.of(current) : Audience.of(next);
    boolean sameYear =
        Objects.equals(next.schoolYear(), previous.schoolYear()) && current.schoolYear() != null;
    LocalDate year =
        sameYear || next.schoolYear() == null ? current.schoolYear() : next.schoolYear();
    LocalDate until = current.shownUntil();
    boolean outlasted = until != null && newDays(next, previous).anyMatch(until::isBefore);
    boolean keepsEnd = Objects.equals(next.shownUntil(), previous.shownUntil()) && !outlasted;
    return whom.address(next, year)
        .until(keepsEnd ? until : notBeforeTeachersDays(notice, previous, next.shownUntil()));
  }

  /** An event that a teacher put off must still be shown on its new day. */
  private @Nullable LocalDate notBeforeTeachersDays(
      StoredNotice notice, NoticeContent previous, @Nullable LocalDate until) {
    if (until == null) {
      return null;
    }
    return ties.withCorrections(notice).stream()
        .filter(StoredNotice::isActive)
        .flatMap(it -> newDays(it.content(), previous))
        .reduce(until, Comparators::max);
  }

  /** Its last day and its due day, unless they are as before. */
  private static Stream<LocalDate> newDays(NoticeContent it, NoticeContent before) {
    return Stream.concat(
        Stream.ofNullable(it.lastDay()).filter(day -> !day.equals(before.lastDay())),
        Stream.ofNullable(it.due()).filter(day -> !day.equals(before.due())));
  }

  /** Spares the corrections that this same change rewrites, since they are just as new. */
  private void overtakeCorrections(StoredNotice notice, NoticeContent previous) {
    store.correctionsOf(notice.key()).stream()
        .filter(it -> !it.isOvertaken() && !store.hasNewTextOrDays(it.key()))
        .forEach(it -> ties.overtake(it, Tie.fingerprint(previous)));
  }

  /** Whether the new row would bring back personal details that a teacher had edited out. */
  private boolean bringsBackDetails(
      NoticeContent current, NoticeContent previous, NoticeContent next) {
    return !current.text().equals(previous.text())
        && details.get().in(next).stream()
            .anyMatch(
                detail -> previous.text().contains(detail) && !current.text().contains(detail));
  }
}
