package org.asunani.student.classroom;

import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.student.reply.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Refusals or first loads, which wait here so that none needs a connection of its own. Each is
 * counted at most once: they die with the instance, or with the transaction that carries them.
 */
public final class WaitingCounts {
  private static final int GROUPS_OF_A_SCHOOL = 100;
  private static final int GROUPS = 20_000;
  private static final int MOST_IN_A_GROUP = 10_000;

  /** In every time zone, a day begins on a quarter of an hour. */
  private static final int QUARTER_HOUR_SECONDS = 900;

  private record Group(UUID link, @Nullable Reason reason, Instant quarter) {}

  private final Map<SchoolId, Multiset<Group>> waiting = new ConcurrentHashMap<>();
  private final Clock clock;
  private int groups;

  public WaitingCounts(Clock clock) {
    this.clock = clock;
  }

  /** A first load has no reason. It is dropped if too many are waiting. */
  public synchronized void add(ClassLink link, @Nullable Reason reason) {
    long quarter = clock.instant().getEpochSecond() / QUARTER_HOUR_SECONDS * QUARTER_HOUR_SECONDS;
    var group = new Group(link.id(), reason, Instant.ofEpochSecond(quarter));
    Multiset<Group> ofSchool = waiting.computeIfAbsent(link.school(), id -> HashMultiset.create());
    if (ofSchool.contains(group)) {
      ofSchool.setCount(group, Math.min(ofSchool.count(group) + 1, MOST_IN_A_GROUP));
    } else if (ofSchool.elementSet().size() < GROUPS_OF_A_SCHOOL && groups < GROUPS) {
      ofSchool.add(group);
      groups++;
    }
  }

  public boolean hasAny(SchoolId school) {
    return waiting.containsKey(school);
  }

  /** Queues the school's counts, to be sent with the commit. Returns how many they add. */
  @CanIgnoreReturnValue
  public int writeAll(Tx tx, SchoolId school) {
    Multiset<Group> taken = take(school);
    taken.forEachEntry((group, times) -> write(tx, school, group, times));
    return taken.size();
  }

  private static void write(Tx tx, SchoolId school, Group group, int times) {
    if (group.reason() == null) {
      tx.enqueue("SELECT count_loads(?, ?, ?, ?)", school, group.link(), group.quarter(), times);
    } else {
      String sql = "SELECT count_refusals(?, ?, ?, ?, ?)";
      tx.enqueue(sql, school, group.link(), group.reason(), group.quarter(), times);
    }
  }

  private synchronized Multiset<Group> take(SchoolId school) {
    Multiset<Group> taken = requireNonNullElseGet(waiting.remove(school), HashMultiset::create);
    groups -= taken.elementSet().size();
    return taken;
  }
}
