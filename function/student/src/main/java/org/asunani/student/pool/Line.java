package org.asunani.student.pool;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.asunani.db.DatabaseException;

/** A fair queue in front of the pool, which bounds one kind of work's share of it. */
public final class Line {
  private final String purpose;
  private final Semaphore places;
  private final AtomicLong failures = new AtomicLong();

  public Line(String purpose, int places) {
    this.purpose = purpose;
    this.places = new Semaphore(places, true);
  }

  /** Throws {@link DatabaseException} if no turn comes in time. */
  public Turn join(Duration patience) {
    if (!Uninterruptibles.tryAcquireUninterruptibly(places, patience)) {
      throw new DatabaseException("waited too long for " + purpose);
    }
    return new Turn();
  }

  /**
   * As {@link #join}, but gives up at once when a turn ahead fails, instead of running into the
   * same timeout. Only for a line whose members all need the same thing.
   */
  public Turn joinUnlessFailing(Duration patience) {
    long failuresBefore = failures.get();
    Turn turn = join(patience);
    if (failures.get() != failuresBefore) {
      turn.passed();
      throw new DatabaseException("the request ahead in line for " + purpose + " failed");
    }
    return turn;
  }

  /** Closing a turn that has not {@link #passed} counts as its failure. */
  public final class Turn implements AutoCloseable {
    private boolean over;

    private Turn() {}

    /** Lets the next in line go. */
    public void passed() {
      if (!over) {
        over = true;
        places.release();
      }
    }

    @Override
    public void close() {
      if (!over) {
        failures.incrementAndGet();
        passed();
      }
    }
  }
}
