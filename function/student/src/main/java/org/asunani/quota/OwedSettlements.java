package org.asunani.quota;

import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.asunani.school.SchoolId;

/**
 * Settlements that this instance knows but could not write. The school's next questions here write
 * them, which spares it an estimate. One that is lost or dropped expires as any hold does, so the
 * limit never depends on this.
 */
public final class OwedSettlements {
  private static final int CAPACITY = 1000;

  /** A hold, and what it truly cost. */
  public record Owed(Hold hold, Charge charge) {}

  private final BlockingQueue<Owed> owed = new LinkedBlockingQueue<>(CAPACITY);

  public void add(Hold hold, Charge charge) {
    while (!owed.offer(new Owed(hold, charge))) {
      owed.poll();
    }
  }

  public Optional<Owed> take(SchoolId school) {
    if (owed.isEmpty()) {
      return Optional.empty();
    }
    return owed.stream()
        .filter(o -> o.hold().school().equals(school))
        .findFirst()
        .filter(owed::remove);
  }
}
