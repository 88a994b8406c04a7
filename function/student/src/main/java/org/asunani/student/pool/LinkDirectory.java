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
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.asunani.db.Lease;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.classroom.ClassLinks;
import org.jspecify.annotations.Nullable;

/**
 * Tells which school a code belongs to, so that its request can join that school's line.
 *
 * <p>Anyone can invent codes, and one cannot be told from a real link that this instance has not
 * seen yet. So unseen codes are not refused by rate but looked up together: a flood costs one
 * connection and a bounded number of queries, and a real link still gets through it.
 */
public final class LinkDirectory {
  private static final int LINKS_REMEMBERED = 50_000;
  private static final int QUERIES_PER_SECOND = 100;
  private static final Duration PATIENCE = Duration.ofSeconds(16);

  private final Cache<HashCode, ClassLink> known =
      CacheBuilder.newBuilder().maximumSize(LINKS_REMEMBERED).build();
  private final RateLimiter queries = RateLimiter.create(QUERIES_PER_SECOND);
  private final StudentDatabase database;
  private final Line line = new Line("a link's lookup", 1);
  private Lookup gathering = new Lookup();

  /** The codes of the requests that arrived while the lookup before was running. */
  private static final class Lookup {
    final Set<HashCode> hashes = new HashSet<>();
    @Nullable Map<HashCode, ClassLink> found;
  }

  public LinkDirectory(StudentDatabase database) {
    this.database = database;
  }

  /** Without the database, so only a link that this instance has seen. */
  public Optional<ClassLink> known(HashCode hash) {
    return Optional.ofNullable(known.getIfPresent(hash));
  }

  public Optional<ClassLink> find(HashCode hash) {
    return known(hash).or(() -> Optional.ofNullable(lookUp(Set.of(hash)).get(hash)));
  }

  public Map<HashCode, ClassLink> findAll(Collection<HashCode> hashes) {
    Map<HashCode, ClassLink> found = new HashMap<>(known.getAllPresent(hashes));
    Set<HashCode> unseen = Sets.difference(Set.copyOf(hashes), found.keySet()).immutableCopy();
    if (!unseen.isEmpty()) {
      found.putAll(Maps.filterKeys(lookUp(unseen), unseen::contains));
    }
    return found;
  }

  private Map<HashCode, ClassLink> lookUp(Set<HashCode> hashes) {
    Lookup lookup = gather(hashes);
    try (Line.Turn turn = line.join(Deadline.after(PATIENCE))) {
      if (lookup.found == null) {
        lookup.found = turn.forEveryone(() -> run(lookup));
      }
      return lookup.found;
    }
  }

  private Map<HashCode, ClassLink> run(Lookup lookup) {
    queries.acquire();
    stopGathering(lookup);
    try (Lease lease = database.borrow()) {
      Map<HashCode, ClassLink> found =
          lease.inTransaction(tx -> ClassLinks.find(tx, lookup.hashes));
      known.putAll(found);
      return found;
    }
  }

  private synchronized Lookup gather(Set<HashCode> hashes) {
    gathering.hashes.addAll(hashes);
    return gathering;
  }

  private synchronized void stopGathering(Lookup lookup) {
    if (gathering == lookup) {
      gathering = new Lookup();
    }
  }
}
