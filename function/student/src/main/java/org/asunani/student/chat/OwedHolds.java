package org.asunani.student.chat;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.asunani.school.SchoolId;
import org.asunani.student.quota.Charge;
import org.asunani.student.quota.Hold;

/**
 * Holds whose true cost this instance knows but could not write. Left alone they would expire and
 * be charged in full, so the school's next question settles them. They die with the instance, and
 * no limit depends on them.
 */
final class OwedHolds {
  private static final int CAPACITY = 1000;

  record Owed(Hold hold, Charge charge) {}

  private final BlockingQueue<Owed> waiting = new LinkedBlockingQueue<>(CAPACITY);

  /** When it is full, the oldest is dropped. */
  void add(Hold hold, Charge charge) {
    while (!waiting.offer(new Owed(hold, charge))) {
      waiting.poll();
    }
  }

  List<Owed> of(SchoolId school) {
    return waiting.stream().filter(owed -> owed.hold().school().equals(school)).toList();
  }

  void settled(Owed owed) {
    waiting.remove(owed);
  }
}
