package org.asunani.student.pool;

import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.asunani.db.DatabaseException;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.classroom.ClassLinks;
import org.asunani.student.reply.InstanceBusy;
import org.jspecify.annotations.Nullable;

/**
 * Reads the hash of all that a link's class may see now. That is the whole cost of an open page for
 * which nothing has changed, and all such pages together use one connection.
 */
public final class ViewLookup {
  /** A statement that has run this long will not answer a recheck in time. */
  private static final Duration STUCK = Duration.ofSeconds(1);

  private final PageConnections pageConnections;
  private final Clock clock;
  private final BatchedLookup<ClassLink, String> batches =
      new BatchedLookup<>("a class's view", () -> {}, this::read);

  /** When the running statement will count as stuck. Null if none is running. */
  private volatile @Nullable Deadline stuckFrom;

  public ViewLookup(PageConnections pageConnections, Clock clock) {
    this.pageConnections = pageConnections;
    this.clock = clock;
  }

  /** Empty if the link is not live. Throws {@link InstanceBusy} or {@link DatabaseException}. */
  public Optional<String> of(ClassLink link, RequestSlots.Kind kind, Deadline deadline) {
    Deadline running = stuckFrom;
    if (kind == RequestSlots.Kind.RECHECK && running != null && running.hasPassed()) {
      throw new InstanceBusy("a class's view");
    }
    return Optional.ofNullable(batches.lookUp(Set.of(link), deadline).get(link));
  }

  private Map<ClassLink, String> read(Set<ClassLink> links, Deadline deadline) {
    stuckFrom = Deadline.after(STUCK);
    try {
      return pageConnections.inOneStatement(
          deadline, tx -> ClassLinks.views(tx, links, clock.instant()));
    } finally {
      stuckFrom = null;
    }
  }
}
