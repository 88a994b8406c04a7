package org.asunani.student.pool;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashCode;
import com.google.common.util.concurrent.RateLimiter;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.asunani.classroom.ClassLink;
import org.asunani.classroom.ClassLinks;
import org.asunani.db.Database;
import org.asunani.db.Lease;
import org.asunani.link.LinkCode;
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

  private final Cache<HashCode, ClassLink> known =
      CacheBuilder.newBuilder().maximumSize(LINKS_REMEMBERED).build();
  private final RateLimiter queries = RateLimiter.create(QUERIES_PER_SECOND);
  private final Database database;
  private final Line line = new Line("a link's lookup", 1);
  private final Duration patience;
  private Lookup gathering = new Lookup();

  /** The codes of the requests that arrived while the lookup before was running. */
  private static final class Lookup {
    final Set<HashCode> hashes = new HashSet<>();
    @Nullable Map<HashCode, ClassLink> found;
  }

  public LinkDirectory(Database database, Duration patience) {
    this.database = database;
    this.patience = patience;
  }

  public Optional<ClassLink> find(LinkCode code) {
    HashCode hash = code.hash();
    ClassLink link = known.getIfPresent(hash);
    if (link != null) {
      return Optional.of(link);
    }
    Lookup lookup = gather(hash);
    try (Line.Turn turn = line.joinUnlessFailing(patience)) {
      if (lookup.found == null) {
        lookup.found = run(lookup);
      }
      turn.passed();
      return Optional.ofNullable(lookup.found.get(hash));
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

  private synchronized Lookup gather(HashCode hash) {
    gathering.hashes.add(hash);
    return gathering;
  }

  private synchronized void stopGathering(Lookup lookup) {
    if (gathering == lookup) {
      gathering = new Lookup();
    }
  }
}
