package org.asunani.student.pool;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.asunani.db.DatabaseException;
import org.asunani.student.reply.NoRoom;
import org.jspecify.annotations.Nullable;

/**
 * One kind of look-up for many requests, on one connection. Each query takes the keys of all who
 * came while the one before was running, so it is as fresh as a query of their own would be.
 */
final class Batches<K, V> {
  private final class Batch {
    final Set<K> keys = new HashSet<>();
    @Nullable Map<K, V> found;
  }

  private final Line line;
  private final Runnable pace;
  private final BiFunction<Set<K>, Deadline, Map<K, V>> query;
  private Batch gathering = new Batch();

  /** {@code pace} may wait before a query, while more keys gather. */
  Batches(String purpose, Runnable pace, BiFunction<Set<K>, Deadline, Map<K, V>> query) {
    this.line = new Line(purpose, 1);
    this.pace = pace;
    this.query = query;
  }

  /** With other requests' keys too. Throws {@link NoRoom} or {@link DatabaseException}. */
  Map<K, V> lookUp(Set<K> keys, Deadline deadline) {
    Batch batch = gather(keys);
    try (Line.Turn turn = line.join(deadline)) {
      if (batch.found == null) {
        pace.run();
        stopGathering(batch);
        batch.found = turn.forEveryone(() -> query.apply(batch.keys, deadline));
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
