package org.asunani.staff.teaching.source;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;
import org.asunani.staff.teaching.notice.NoticeClosures;
import org.asunani.staff.teaching.source.Tracked.State;
import org.asunani.staff.teaching.source.Version.Item;
import org.jspecify.annotations.Nullable;

/** Takes a source one version back, or removes it. */
public final class Sources {
  private Sources() {}

  /**
   * For a transaction that is no {@link Write#inSchool}, such as the sweep's. Read the source only
   * after this, so that two versions that race are applied one after the other.
   */
  public static void lock(Tx tx, SchoolId school) {
    tx.call("SELECT FROM school WHERE school_id = ? FOR NO KEY UPDATE", school);
  }

  /** What a form carries, so that a second tap does not go a second step back. */
  public static String fingerprint(Source source) {
    return Fingerprint.of(List.of(source.id(), source.revision()));
  }

  /** {@code shown} is the {@link #fingerprint} that a form showed; a command has none. */
  public static Write<Changes> undo(SchoolId school, String name, @Nullable String shown) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "source.undone",
        change -> {
          Source source = asShown(change.tx(), school, name, shown);
          requireSchoolsOwn(change.tx(), source);
          Changes done = undo(change.tx(), change.school(), change.now(), source);
          change.audit(source.name() + ": " + done.outcome());
          return done;
        });
  }

  /** Returns how many notices were withdrawn. */
  public static Write<Integer> remove(SchoolId school, String name, @Nullable String shown) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "source.removed",
        change -> {
          Source source = asShown(change.tx(), school, name, shown);
          if (isFromBoard(change.tx(), source)) {
            throw Refusal.of(Refusal.Code.CONFLICT, "board.only_admins_remove", source.name());
          }
          change.audit(source.name());
          return remove(change.tx(), change.now(), source);
        });
  }

  /** The same merge as a new version's, with the version before. Needs the school's lock. */
  public static Changes undo(Tx tx, School school, Instant now, Source source) {
    List<Version> kept = Version.of(tx, source);
    if (!Version.canUndo(kept)) {
      throw Refusal.of(
          Refusal.Code.CONFLICT, "source.nothing_to_undo", source.name(), Version.MAX_UNDOS);
    }
    Source back = source.at(source.version() - 1);
    Map<String, Item> undone = Version.items(tx, source);
    Map<String, Item> earlier = Version.items(tx, back);
    Map<UUID, Map<String, Item>> formerOwners = formerOwners(tx, source, undone);
    var changes = new Changes();
    var keys = Sets.union(undone.keySet(), earlier.keySet());
    for (Tracked notice : Tracked.byKeys(tx, school.id(), keys)) {
      Item item = undone.get(notice.key());
      Item before = earlier.get(notice.key());
      boolean owned = notice.isOwnedBy(source);
      if (owned && item != null && item.taken() != null && !item.takenEarlier()) {
        Tracked returned = givenBack(notice, item, formerOwners);
        changes.add(0, notice, returned, returned.said());
      } else if (before != null && (owned || notice.state() == State.DROPPED)) {
        changes.add(
            0, notice, notice.told(source.id(), before.fileKey(), before.said()), before.said());
      } else if (owned && item != null) {
        changes.add(0, notice, notice.dropped(/* asking= */ false), null);
      }
    }
    changes.requireClasses(tx, school.id());
    changes.requireRoom(tx, school, now);
    changes.store(tx, school.id(), now);
    back.readWith(kept.size() > 1 ? kept.get(1).choices() : source.choices()).save(tx);
    Version.prune(tx, back);
    return changes;
  }

  /**
   * Gives back what it took over, withdraws its other notices, which a teacher can still read and
   * restore, and forgets its versions. Needs the school's lock. Returns how many were withdrawn.
   */
  public static int remove(Tx tx, Instant now, Source source) {
    giveAllBack(tx, now, source);
    int withdrawn =
        tx.update(
            """
            UPDATE notice SET withdrawn_at = ?, updated_at = ?, dropped = true, revision = revision + 1
            WHERE school_id = ? AND source_id = ? AND withdrawn_at IS NULL
            """,
            now,
            now,
            source.school(),
            source.id());
    tx.update(
        """
        UPDATE notice SET source_id = NULL,
          -- One that a teacher tidied away may still be keeping its closure.
          makes_closure = CASE WHEN dropped THEN makes_closure END
        WHERE school_id = ? AND source_id = ?
        """,
        source.school(),
        source.id());
    tx.update(
        "DELETE FROM notice_source WHERE school_id = ? AND id = ?", source.school(), source.id());
    NoticeClosures.follow(tx, source.school(), now);
    return withdrawn;
  }

  /** Whether it is the school's copy of what an admin has published. */
  public static boolean isFromBoard(Tx tx, Source source) {
    return tx.find(
            "SELECT FROM publication_copy WHERE school_id = ? AND source_id = ?",
            row -> true,
            source.school(),
            source.id())
        .isPresent();
  }

  static Set<UUID> fromBoard(Tx tx, SchoolId school) {
    return Set.copyOf(
        tx.list(
            "SELECT source_id FROM publication_copy WHERE school_id = ?",
            row -> row.uuid("source_id"),
            school));
  }

  static boolean isFeed(Tx tx, Source source) {
    return tx.find("SELECT FROM feed WHERE id = ?", row -> true, source.id()).isPresent();
  }

  static void requireSchoolsOwn(Tx tx, Source source) {
    if (isFromBoard(tx, source)) {
      throw Refusal.of(Refusal.Code.CONFLICT, "source.boards", source.name());
    }
  }

  private static void giveAllBack(Tx tx, Instant now, Source source) {
    Map<String, Item> taken =
        Maps.filterValues(Version.items(tx, source), item -> item.taken() != null);
    Map<UUID, Map<String, Item>> formerOwners = formerOwners(tx, source, taken);
    List<String> classes = new Audiences(tx, source.school()).classNames();
    var changes = new Changes();
    for (Tracked notice : Tracked.byKeys(tx, source.school(), taken.keySet())) {
      Item item = taken.get(notice.key());
      if (item != null && notice.isOwnedBy(source)) {
        Tracked returned = givenBack(notice, item, formerOwners);
        // Its class may have been deleted since, which must not stop the removal.
        String className = returned.notice() == null ? null : returned.notice().className();
        if (!returned.isOwnedBy(source) && (className == null || classes.contains(className))) {
          changes.add(0, notice, returned, returned.said());
        }
      }
    }
    changes.store(tx, source.school(), now);
  }

  private static Source asShown(Tx tx, SchoolId school, String name, @Nullable String shown) {
    Source source = Source.require(tx, school, name);
    if (shown != null && !shown.equals(fingerprint(source))) {
      throw Refusal.of(Refusal.Code.CONFLICT, "source.changed_meanwhile");
    }
    return source;
  }

  /** A notice that was taken over returns, unless its former source has since let go of it. */
  private static Tracked givenBack(
      Tracked notice, Item item, Map<UUID, Map<String, Item>> formerOwners) {
    if (item.takenFrom() == null) {
      return notice.told(null, notice.fileKey(), item.taken());
    }
    Item theirs = formerOwners.getOrDefault(item.takenFrom(), Map.of()).get(notice.key());
    return theirs == null
        ? notice.dropped(/* asking= */ false)
        : notice.told(item.takenFrom(), theirs.fileKey(), theirs.said());
  }

  private static Map<UUID, Map<String, Item>> formerOwners(
      Tx tx, Source source, Map<String, Item> undone) {
    Map<UUID, Map<String, Item>> owners = new HashMap<>();
    for (Source other : Source.all(tx, source.school())) {
      if (undone.values().stream().anyMatch(item -> other.id().equals(item.takenFrom()))) {
        owners.put(other.id(), Version.items(tx, other));
      }
    }
    return owners;
  }
}
