package org.asunani.student.pool;

import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.asunani.db.DatabaseException;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.classroom.ClassLinks;
import org.asunani.student.reply.NoRoom;
import org.jspecify.annotations.Nullable;

/**
 * Reads the hash of all that a link's class may see now. That is the whole cost of an open page for
 * which nothing has changed, and all such pages together use one connection.
 */
public final class Views {
  /** A statement that has run this long will not answer a recheck in time. */
  private static final Duration STUCK = Duration.ofSeconds(1);

  private final Reads reads;
  private final Clock clock;
  private final Batches<ClassLink, String> batches =
      new Batches<>("a class's view", () -> {}, this::read);
  private volatile @Nullable Deadline stuckFrom;

  public Views(Reads reads, Clock clock) {
    this.reads = reads;
    this.clock = clock;
  }

  /** Empty if the link is not live. Throws {@link NoRoom} or {@link DatabaseException}. */
  public Optional<String> of(ClassLink link, RequestSlots.Use use, Deadline deadline) {
    Deadline running = stuckFrom;
    if (use == RequestSlots.Use.RECHECK && running != null && running.hasPassed()) {
      throw new NoRoom("a class's view");
    }
    return Optional.ofNullable(batches.lookUp(Set.of(link), deadline).get(link));
  }

  private Map<ClassLink, String> read(Set<ClassLink> links, Deadline deadline) {
    stuckFrom = Deadline.after(STUCK);
    try {
      return reads.inOneStatement(deadline, tx -> ClassLinks.views(tx, links, clock.instant()));
    } finally {
      stuckFrom = null;
    }
  }
}
