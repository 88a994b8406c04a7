package org.asunani.staff.notice;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.notice.StoredNotice.State;
import org.jspecify.annotations.Nullable;

/**
 * A teacher and a source disagree about a notice, until a teacher settles it.
 *
 * @param mine the teacher's text, or the notice that is not shown
 * @param theirs the source's text, where it differs from that
 */
public record Conflict(
    Kind kind, StoredNotice mine, @Nullable Notice theirs, @Nullable UUID source) {

  public enum Kind {
    /** The source has changed the row. Students see that, and the teacher's text beneath it. */
    OVERTAKEN,
    /** The source's text would bring back personal details, or may be the older. It waits. */
    WAITING,
    /** A teacher withdrew the notice, and its row has changed its day or its title since. */
    MOVED,
    /** The source has dropped a row that a teacher had edited or corrected. */
    DROPPED
  }

  /** Whose text wins: the teacher's or the source's. */
  public enum Side {
    MINE,
    THEIRS
  }

  /** Those that still matter to students, the soonest first. */
  public static List<Conflict> all(NoticeStore store) {
    return store
        .loadFew(
            """
            SELECT key FROM notice WHERE corrects IS NOT NULL AND overtaken IS NOT NULL
            UNION SELECT key FROM source_notice WHERE unsettled_since IS NOT NULL
            """)
        .stream()
        .flatMap(notice -> about(store, notice).stream())
        .filter(
            it ->
                !it.mine.content().isOver(store.today())
                    || (it.theirs != null && !it.theirs.content().isOver(store.today())))
        .sorted(comparing(it -> requireNonNullElse(it.mine.content().day(), LocalDate.MAX)))
        .toList();
  }

  private static Optional<Conflict> about(NoticeStore store, StoredNotice it) {
    if (it.isOvertaken() && it.isActive()) {
      StoredNotice leading = store.get(requireNonNull(it.original()));
      // A chain of corrections is settled as one.
      return leading.isOvertaken()
          ? Optional.empty()
          : Optional.of(new Conflict(Kind.OVERTAKEN, it, leading.notice(), leading.source()));
    } else if (!it.hasConflict()) {
      return Optional.empty();
    }
    Kind kind =
        it.isActive() ? Kind.WAITING : it.state() == State.DROPPED ? Kind.DROPPED : Kind.MOVED;
    Notice theirs =
        it.content().hasSameTextAndDays(it.sourceText()) || kind == Kind.DROPPED
            ? null
            : it.sourceText().notice(it.key());
    return Optional.of(new Conflict(kind, it, theirs, it.source()));
  }

  public String fingerprint() {
    return Fingerprint.of(this);
  }

  /** {@code shown} is the {@link #fingerprint} of the conflict that the teacher saw. */
  public static Write<Notice> settle(SchoolId school, String key, Side side, String shown) {
    return Notices.write(
        school,
        side == Side.MINE ? "source.edit_kept" : "source.edit_dropped",
        key,
        store -> {
          String changed = "source.changed_meanwhile";
          Conflict found =
              all(store).stream()
                  .filter(it -> it.mine.key().equals(key))
                  .findAny()
                  .orElseThrow(() -> Refusal.of(Refusal.Code.CONFLICT, changed));
          Fingerprint.require(shown, found, changed);
          found.settle(store, side);
        });
  }

  private void settle(NoticeStore store, Side side) {
    if (kind == Kind.OVERTAKEN && side == Side.MINE) {
      new TextMerge(store, /* undoing= */ false).putBackInLead(mine);
    } else if (kind == Kind.OVERTAKEN) {
      BulkAction.WITHDRAW.applyTo(store, mine.key());
    } else if (kind == Kind.WAITING && side == Side.THEIRS) {
      new RowMerge(store, RowMerge.Cause.IMPORT).acceptWaiting(mine);
    } else if (kind == (side == Side.MINE ? Kind.DROPPED : Kind.MOVED)) {
      BulkAction.RESTORE.applyTo(store, mine.key());
    } else {
      store.put(mine.settled());
    }
  }
}
