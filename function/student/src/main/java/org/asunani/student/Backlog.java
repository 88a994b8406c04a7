package org.asunani.student;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.asunani.db.DatabaseException;

/**
 * Writes that this instance knows of but could not make. Later requests make them, as no thread
 * runs in between. The backlog dies with the instance, so no limit may depend on it.
 */
final class Backlog<T> {
  private static final int CAPACITY = 1000;

  private final BlockingQueue<T> waiting = new LinkedBlockingQueue<>(CAPACITY);

  /** When it is full, the oldest is dropped. */
  void add(T item) {
    while (!waiting.offer(item)) {
      waiting.poll();
    }
  }

  /** Hands over each wanted item. If the database fails, that item and the rest stay. */
  void drain(Predicate<T> wanted, Consumer<T> write) {
    if (waiting.isEmpty()) {
      return;
    }
    for (T item : List.copyOf(waiting)) {
      if (wanted.test(item) && waiting.remove(item)) {
        try {
          write.accept(item);
        } catch (DatabaseException e) {
          add(item);
          throw e;
        }
      }
    }
  }
}
