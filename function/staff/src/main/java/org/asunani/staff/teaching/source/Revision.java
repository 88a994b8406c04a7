package org.asunani.staff.teaching.source;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.teaching.importing.NoticeFile.Entry;
import org.asunani.staff.teaching.source.Tracked.State;
import org.asunani.staff.teaching.source.Version.Item;
import org.jspecify.annotations.Nullable;

/**
 * The next version of a source: all of it, or none. Planning only reads. To apply a plan, make it
 * in the same transaction and behind the school's lock, which {@code Write.inSchool} holds and
 * {@link Sources#lock} takes.
 */
public final class Revision {
  private static final int MAX_KEY_STEM = 80;

  /** Which notices with one of its keys a version may take over. */
  enum Reach {
    /** Any but the board's. Nothing is removed. */
    BY_KEY,
    /** Those of no named source. A person has asked for this version. */
    UNNAMED,
    /** Of those, only what it would not change, since nobody at the school sees a preview. */
    IDENTICAL
  }

  private final Source source;
  private final Reach reach;
  private final boolean whole;
  private final boolean deliberate;
  private final LocalDate yearBegins;
  private final Map<String, Item> last;
  private final Map<String, Tracked> byKey;
  private final Map<String, List<Tracked>> byFileKey;
  private final List<Item> next = new ArrayList<>();
  private final Changes changes = new Changes();

  private Revision(
      Tx tx,
      Source source,
      List<Incoming> rows,
      Reach reach,
      boolean deliberate,
      LocalDate yearBegins) {
    this.yearBegins = yearBegins;
    this.deliberate = deliberate;
    this.source = source;
    this.reach = reach;
    whole = reach != Reach.BY_KEY;
    last = Version.items(tx, source);
    List<Tracked> tracked =
        Tracked.byKeys(
            tx,
            source.school(),
            Stream.concat(last.keySet().stream(), rows.stream().map(Incoming::fileKey)).toList());
    byKey = Maps.uniqueIndex(tracked, Tracked::key);
    byFileKey = tracked.stream().collect(groupingBy(Tracked::fileKey));
  }

  /**
   * For a feed or the board. The entries take the place of all that the source has, and overwrite
   * nothing else. Those for retired classes are left out. Refuses what could not be applied.
   */
  public static Revision plan(
      Tx tx, School school, Instant now, Source source, List<Entry> entries) {
    return plan(tx, school, now, source, entries, /* deliberate= */ false);
  }

  /** {@code deliberate}: whether a person at the school has asked for these very entries. */
  public static Revision plan(
      Tx tx, School school, Instant now, Source source, List<Entry> entries, boolean deliberate) {
    var audiences = new Audiences(tx, school.id());
    List<Entry> wanted =
        entries.stream().filter(entry -> !audiences.isForRetired(entry.notice())).toList();
    return of(
        tx, school, now, source, Incoming.of(tx, school.id(), wanted), Reach.IDENTICAL, deliberate);
  }

  static Revision of(
      Tx tx,
      School school,
      Instant now,
      Source source,
      List<Incoming> rows,
      Reach reach,
      boolean deliberate) {
    var revision =
        new Revision(tx, source, rows, reach, deliberate, school.yearInForce(now).firstDay());
    revision.merge(rows, revision.match(tx, rows, school.today(now)));
    revision.changes.requireRoom(tx, school, now);
    return revision;
  }

  /** As it stands before this version. */
  public Source source() {
    return source;
  }

  public Changes changes() {
    return changes;
  }

  /** If so, applying it makes no version and writes no notice. */
  public boolean changesNothing() {
    return changes.isEmpty() && last.keySet().equals(next.stream().map(Item::key).collect(toSet()));
  }

  /** Returns the source as it then stands. {@code fileName} is shown in its list of versions. */
  public Source apply(Tx tx, Instant now, String fileName) {
    if (changesNothing()) {
      if (whole) {
        source.save(tx);
      }
      return source;
    }
    Source revised = source.at(source.version() + 1);
    revised.save(tx);
    Version.add(tx, revised, now, fileName, next);
    changes.store(tx, source.school(), now);
    return revised;
  }

  /** The stored notice of each row that has one, by the row's key. */
  private Map<String, Tracked> match(Tx tx, List<Incoming> rows, LocalDate today) {
    Set<UUID> closed =
        whole
            ? Source.all(tx, source.school()).stream()
                .filter(other -> other.named() && !other.id().equals(source.id()))
                .map(Source::id)
                .collect(toSet())
            : Sources.fromBoard(tx, source.school());
    Map<String, Tracked> matches = new HashMap<>();
    Set<String> used = new HashSet<>();
    List<Incoming> unmatched = new ArrayList<>();
    for (Incoming row : rows) {
      withKey(row, closed, today)
          .filter(notice -> used.add(notice.key()))
          .ifPresentOrElse(notice -> matches.put(row.fileKey(), notice), () -> unmatched.add(row));
    }
    if (whole) {
      List<Tracked> left = current().filter(notice -> !used.contains(notice.key())).toList();
      boolean sameSpan = 2 * matches.size() >= Math.min(rows.size(), last.size());
      matches.putAll(
          new Pairing(unmatched, left, Tracked.corrected(tx, source.school()), today)
              .pairs(sameSpan, Incoming.areDaily(rows)));
      for (Incoming row : unmatched) {
        Tracked paired = matches.get(row.fileKey());
        if (paired != null && paired.state() == State.RETIRED && !repeats(row, paired, today)) {
          matches.remove(row.fileKey());
        }
      }
    }
    return matches;
  }

  /**
   * Next year's file may use last year's keys and titles, and its rows are then new notices. So is
   * an unchanged row that a person imports for the new class, unless it is dated last year.
   */
  private boolean repeats(Incoming row, Tracked retired, LocalDate today) {
    Wording said = row.said();
    boolean same = said.equals(retired.knownAs()) || said.retiredTrace().equals(retired.erased());
    return (same && (!deliberate || endsBefore(said, yearBegins)))
        || (!said.isForEveryone() && endsBefore(said, today));
  }

  private static boolean endsBefore(Wording said, LocalDate day) {
    return said.lastDay() != null && said.lastDay().isBefore(day);
  }

  private boolean mayMatch(Incoming row, Tracked notice, Set<UUID> closed, LocalDate today) {
    if (notice.state() == State.RETIRED) {
      // Whichever source has it, or the same feed under another name would bring it back.
      return repeats(row, notice, today);
    }
    boolean open = notice.owner() == null || !closed.contains(notice.owner());
    return switch (reach) {
      case BY_KEY -> open || row.said().equals(notice.said());
      case UNNAMED -> open;
      case IDENTICAL -> notice.isOwnedBy(source) || (open && losesNothing(notice, row));
    };
  }

  private static boolean losesNothing(Tracked notice, Incoming row) {
    return (notice.owner() == null && notice.state() == State.DROPPED)
        || row.said().equals(notice.knownAs())
        || row.said().trace().equals(notice.erased());
  }

  private Optional<Tracked> withKey(Incoming row, Set<UUID> closed, LocalDate today) {
    String fileKey = row.fileKey();
    Stream<Tracked> candidates = byFileKey.getOrDefault(fileKey, List.of()).stream();
    if (!whole) {
      // The key that the console shows names the notice too.
      candidates = Stream.concat(candidates, Stream.ofNullable(byKey.get(fileKey)));
    }
    return candidates
        .filter(notice -> mayMatch(row, notice, closed, today))
        .min(
            Comparator.comparing((Tracked notice) -> whole && !notice.isOwnedBy(source))
                .thenComparing(notice -> !last.containsKey(notice.key()))
                .thenComparing(notice -> notice.state() == State.DROPPED)
                .thenComparing(notice -> !notice.key().equals(fileKey)));
  }

  private void merge(List<Incoming> rows, Map<String, Tracked> matches) {
    for (Incoming row : rows) {
      Tracked before = matches.get(row.fileKey());
      if (before == null) {
        Tracked added =
            Tracked.added(source.id(), freeKey(row.fileKey()), row, original(row, matches));
        changes.add(row.line(), null, added, row.said());
        next.add(new Item(added.key(), row.fileKey(), row.said()));
      } else if (!whole && !before.isOwnedBy(source) && addsNothing(row, before)) {
        changes.add(row.line(), before, before, row.said());
      } else {
        Tracked after = before.told(source.id(), row.fileKey(), row.said());
        changes.add(row.line(), before, after, row.said());
        boolean taken =
            !before.isOwnedBy(source)
                && before.state() != State.DROPPED
                && before.state() != State.RETIRED;
        next.add(
            taken
                ? new Item(
                    after.key(),
                    row.fileKey(),
                    after.said(),
                    before.knownAs(),
                    before.owner(),
                    false)
                : kept(after));
      }
    }
    Set<String> kept = next.stream().map(Item::key).collect(toSet());
    for (Tracked left : current().filter(notice -> !kept.contains(notice.key())).toList()) {
      if (whole) {
        changes.add(0, left, left.dropped(/* asking= */ true), null);
      } else {
        next.add(kept(left));
      }
    }
  }

  /** The key under which the notice that this row corrects is stored, unless that is erased. */
  private @Nullable String original(Incoming row, Map<String, Tracked> matches) {
    String fileKey = row.whole().corrects();
    if (fileKey == null) {
      return null;
    }
    Tracked stored = matches.get(fileKey);
    if (stored == null) {
      return freeKey(fileKey);
    }
    return stored.notice() == null ? null : stored.key();
  }

  private Item kept(Tracked notice) {
    Item was = last.get(notice.key());
    return was == null
        ? new Item(notice.key(), notice.fileKey(), notice.said())
        : was.followedBy(notice.fileKey(), notice.said());
  }

  /** A file that only repeats another source's notice leaves it to that source. */
  private static boolean addsNothing(Incoming row, Tracked notice) {
    return notice.state() != State.DROPPED
        && (notice.said() == null || row.said().equals(notice.said()));
  }

  /** The notices of the last version that no other import has taken over since. */
  private Stream<Tracked> current() {
    return last.keySet().stream()
        .flatMap(key -> Stream.ofNullable(byKey.get(key)))
        .filter(notice -> notice.isOwnedBy(source));
  }

  /** Two sources may use one key. Each then has a notice of its own. */
  private String freeKey(String key) {
    if (!byKey.containsKey(key)) {
      return key;
    }
    int stem = Math.min(MAX_KEY_STEM, key.codePointCount(0, key.length()));
    return key.substring(0, key.offsetByCodePoints(0, stem))
        + "~"
        + Fingerprint.of(List.of(source.id(), source.revision(), key));
  }
}
