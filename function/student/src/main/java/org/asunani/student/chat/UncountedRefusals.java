package org.asunani.student.chat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.reply.Reason;

/**
 * Refusals that the quota statement did not make, and so did not count. They wait for the school's
 * next settlement, since a refusal for want of capacity must not itself need a connection. Each is
 * counted at most once: they die with the instance, or with the transaction that carries them.
 */
final class UncountedRefusals {
  private static final int GROUPS_OF_A_SCHOOL = 100;
  private static final int GROUPS = 20_000;

  /** In every time zone, a day begins on a quarter of an hour. */
  private static final int QUARTER_HOUR_SECONDS = 900;

  private record Group(UUID link, Reason reason, Instant quarter) {}

  private final Map<SchoolId, Multiset<Group>> waiting = new HashMap<>();
  private final Clock clock;
  private int groups;

  UncountedRefusals(Clock clock) {
    this.clock = clock;
  }

  /** It is dropped if too many groups are waiting. */
  synchronized void add(ClassLink link, Reason reason) {
    long quarter = clock.instant().getEpochSecond() / QUARTER_HOUR_SECONDS * QUARTER_HOUR_SECONDS;
    var group = new Group(link.id(), reason, Instant.ofEpochSecond(quarter));
    Multiset<Group> ofSchool = waiting.computeIfAbsent(link.school(), id -> HashMultiset.create());
    if (ofSchool.contains(group)) {
      ofSchool.add(group);
    } else if (ofSchool.elementSet().size() < GROUPS_OF_A_SCHOOL && groups < GROUPS) {
      ofSchool.add(group);
      groups++;
    }
  }

  /** Queues the counts of the school's refusals, so that they are sent with the commit. */
  void writeAll(Tx tx, SchoolId school) {
    take(school)
        .forEachEntry(
            (group, times) ->
                tx.enqueue(
                    "SELECT count_refusals(?, ?, ?, ?, ?)",
                    school,
                    group.link(),
                    group.reason(),
                    group.quarter(),
                    times));
  }

  private synchronized Multiset<Group> take(SchoolId school) {
    Multiset<Group> taken = waiting.remove(school);
    if (taken == null) {
      return HashMultiset.create();
    }
    groups -= taken.elementSet().size();
    return taken;
  }
}
