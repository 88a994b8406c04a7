package org.asunani.staff.notice.source;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.RowMerge;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/** Changes a source, a school's or the board's. */
public final class Sources {
  private Sources() {}

  /** The first version of what the board types or uploads, or its next. */
  public static Write<Source> publish(Source source, SourceRows incoming, String fileName) {
    return write(
        source,
        "board.published",
        (change, locked) ->
            take(change.tx(), change.now(), locked.readWith(source.choices()), incoming, fileName));
  }

  /** A version of its own, so that an undo brings back the schools and not an older text. */
  static Write<Source> send(Source source, @Nullable List<String> schools) {
    return write(
        source,
        "board.schools_changed",
        (change, locked) -> {
          Tx tx = change.tx();
          if (Objects.equals(schools, locked.schools())) {
            return locked;
          }
          Source sent =
              Version.add(
                  tx,
                  locked.sentTo(schools),
                  change.now(),
                  "",
                  Version.rows(tx, locked),
                  Version.current(tx, locked).remarks());
          Feed.followVersion(tx, locked, sent);
          return sent;
        });
  }

  /** Returns what became of a school's notices; of the board's, nothing. */
  public static Write<Changes> undo(Source source) {
    return write(
        source,
        source.isBoards() ? "board.undone" : "source.undone",
        (change, locked) -> {
          Tx tx = change.tx();
          List<Version> kept = Version.of(tx, locked);
          if (!Version.canUndo(kept)) {
            throw Refusal.of(
                Refusal.Code.CONFLICT, "source.nothing_to_undo", locked.name(), Version.MAX_UNDOS);
          }
          Version before = kept.get(Math.min(1, kept.size() - 1));
          Source back =
              locked.at(locked.version() - 1).readWith(before.choices()).sentTo(before.schools());
          Changes done = inSchool(change, locked, merge -> merge.undo(Version.rows(tx, back)));
          Version.prune(tx, back.save(tx));
          return done;
        });
  }

  /** Its notices are withdrawn, and a teacher can still read and restore them. */
  public static Write<Changes> remove(Source source) {
    return write(
        source,
        source.isBoards() ? "board.removed" : "source.removed",
        (change, locked) -> {
          Changes done = inSchool(change, locked, merge -> merge.leave(null));
          Version.forget(change.tx(), locked.id(), 0, 0);
          Feed.delete(change.tx(), locked.id());
          change.tx().update("DELETE FROM notice_source WHERE id = ?", locked.id());
          return done;
        });
  }

  /**
   * Makes a feed's or the board's reading the next version of a locked source, or refuses and
   * writes nothing. Rows for retired classes are left out. Returns the source as it then stands.
   */
  static Source take(Tx tx, Instant now, Source source, SourceRows incoming, String fileName) {
    SourceRows read = incoming.readAt(source.reader(tx), now);
    SchoolId school = source.school();
    if (school != null) {
      var store = new NoticeStore(tx, school, now);
      SourceRows spelled =
          read.spelledBy(
              store.audiences(),
              row -> {
                if (!store.audiences().isRetired(Audience.of(row.content()))) {
                  throw SourceRows.unknownAudience(row, store.audiences());
                }
              });
      return new Merge(store, source, RowMerge.Cause.REFRESH)
          .take(spelled, Map.of())
          .save(fileName);
    } else if (read.fingerprint().equals(Version.current(tx, source).fingerprint())) {
      return source.save(tx);
    }
    List<Version.StoredRow> rows =
        read.items().stream()
            .map(it -> new Version.StoredRow(it.key(), it.key(), it.content(), it.hasUid(), false))
            .toList();
    return Version.add(tx, source, now, fileName, rows, read.remarks());
  }

  /**
   * A write by whoever may change the source. The work is given it locked, as it then stands, and
   * saves it if it is new. Schools have the board's result as soon as it commits.
   */
  static <T> Write<T> write(Source source, String action, BiFunction<Change, Source, T> work) {
    Function<Change, T> whole =
        change -> {
          Tx tx = change.tx();
          Source locked = source.lockedOrNew(tx);
          SourceRows before = source.isBoards() ? Version.current(tx, locked) : SourceRows.EMPTY;
          Instant since = Version.firstAt(tx, locked, change.now());
          T result = work.apply(change, locked);
          change.audit(
              locked.name()
                  + (result instanceof Changes done && !source.isBoards()
                      ? ": " + done.outcome()
                      : ""));
          if (source.isBoards()) {
            Delivery.toSchools(tx, change.now(), locked, before, since);
          }
          return result;
        };
    SchoolId school = source.school();
    return school == null
        ? Write.forBoard(Role.ADMIN, action, whole)
        : Write.inSchool(Role.TEACHER, school, action, whole);
  }

  private static Changes inSchool(Change change, Source source, Consumer<Merge> step) {
    SchoolId school = source.school();
    if (school == null) {
      return new Changes(List.of());
    }
    var store = new NoticeStore(change.tx(), school, change.now());
    var merge = new Merge(store, source, RowMerge.Cause.UNDO);
    step.accept(merge);
    store.save();
    return merge.changes();
  }
}
