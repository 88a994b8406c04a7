package org.asunani.student.pool;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.hash.HashCode;
import com.google.common.util.concurrent.RateLimiter;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.asunani.db.Lease;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.classroom.ClassLinks;

/**
 * Tells which school a code or a calendar's path belongs to, so its request can join that queue.
 *
 * <p>Anyone can invent codes, and one cannot be told from a real link that this instance has not
 * seen yet. So unseen codes are not refused by rate but looked up together: a flood costs one
 * connection and a bounded number of queries, and a real link still gets through it.
 */
public final class LinkDirectory {
  private static final int HASHES_REMEMBERED = 100_000;
  private static final int QUERIES_PER_SECOND = 100;
  private static final Duration TIMEOUT = Duration.ofSeconds(16);

  private final Cache<HashCode, ClassLink> known =
      CacheBuilder.newBuilder().maximumSize(HASHES_REMEMBERED).build();
  private final RateLimiter queries = RateLimiter.create(QUERIES_PER_SECOND);
  private final StudentDatabase database;
  private final RequestSlots slots;
  private final BatchedLookup<HashCode, ClassLink> lookups =
      new BatchedLookup<>(
          "a link's lookup", queries::acquire, (hashes, deadline) -> lookUp(hashes));

  public LinkDirectory(StudentDatabase database, RequestSlots slots) {
    this.database = database;
    this.slots = slots;
  }

  /** Without the database, so only a link that this instance has seen. */
  public Optional<ClassLink> known(HashCode hash) {
    return Optional.ofNullable(known.getIfPresent(hash));
  }

  /** For a request that has no slot yet. */
  public Optional<ClassLink> find(HashCode hash) {
    return find(hash, RequestSlots.Kind.READ, Deadline.after(TIMEOUT));
  }

  public Optional<ClassLink> find(HashCode hash, RequestSlots.Kind kind, Deadline deadline) {
    return known(hash)
        .or(
            () -> {
              try (RequestSlots.Slot ignored = slots.take(kind, null)) {
                return Optional.ofNullable(lookups.lookUp(Set.of(hash), deadline).get(hash));
              }
            });
  }

  /** For help, which takes no slot. */
  public Map<HashCode, ClassLink> findAll(Collection<HashCode> hashes) {
    Map<HashCode, ClassLink> found = new HashMap<>(known.getAllPresent(hashes));
    Set<HashCode> unseen = Sets.difference(Set.copyOf(hashes), found.keySet()).immutableCopy();
    if (!unseen.isEmpty()) {
      found.putAll(
          Maps.filterKeys(lookups.lookUp(unseen, Deadline.after(TIMEOUT)), unseen::contains));
    }
    return found;
  }

  private Map<HashCode, ClassLink> lookUp(Set<HashCode> hashes) {
    try (Lease lease = database.borrow()) {
      Map<HashCode, ClassLink> found = lease.inTransaction(tx -> ClassLinks.find(tx, hashes));
      known.putAll(found);
      return found;
    }
  }
}
