package org.asunani.student.pool;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.asunani.db.DatabaseException;
import org.asunani.student.pool.PermitQueue.Permit;
import org.asunani.student.reply.InstanceBusy;
import org.jspecify.annotations.Nullable;

/**
 * One kind of look-up for many requests, on one connection. Each query takes the keys of all who
 * came while the one before was running, so it is as fresh as a query of their own would be.
 */
final class BatchedLookup<K, V> {
  private final class Batch {
    final Set<K> keys = new HashSet<>();
    @Nullable Map<K, V> found;
  }

  private final PermitQueue queue;
  private final Runnable pace;
  private final BiFunction<Set<K>, Deadline, Map<K, V>> query;
  private Batch gathering = new Batch();

  /** {@code pace} may wait before a query, while more keys gather. */
  BatchedLookup(String purpose, Runnable pace, BiFunction<Set<K>, Deadline, Map<K, V>> query) {
    this.queue = new PermitQueue(purpose, 1);
    this.pace = pace;
    this.query = query;
  }

  /**
   * The result has other requests' keys too. Throws {@link InstanceBusy} or {@link
   * DatabaseException}.
   */
  Map<K, V> lookUp(Set<K> keys, Deadline deadline) {
    Batch batch = gather(keys);
    try (Permit permit = queue.acquire(deadline)) {
      if (batch.found == null) {
        pace.run();
        stopGathering(batch);
        batch.found = permit.runOrFailQueue(() -> query.apply(batch.keys, deadline));
      }
      return batch.found;
    }
  }

  private synchronized Batch gather(Set<K> keys) {
    gathering.keys.addAll(keys);
    return gathering;
  }

  private synchronized void stopGathering(Batch batch) {
    if (gathering.equals(batch)) {
      gathering = new Batch();
    }
  }
}
