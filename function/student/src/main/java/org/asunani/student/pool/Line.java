package org.asunani.student.pool;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.asunani.db.DatabaseException;

/**
 * A fair queue in front of the pool, which bounds one kind of work's share of it.
 *
 * <p>When a turn fails, everyone who was waiting behind it is refused at once, instead of each
 * running into the same timeout in turn.
 */
public final class Line {
  private final String purpose;
  private final Semaphore places;
  private final Duration patience;
  private final AtomicLong failures = new AtomicLong();

  public Line(String purpose, int places, Duration patience) {
    this.purpose = purpose;
    this.places = new Semaphore(places, true);
    this.patience = patience;
  }

  /** Throws {@link DatabaseException} if no turn comes. */
  public Turn join() {
    long failuresBefore = failures.get();
    if (!Uninterruptibles.tryAcquireUninterruptibly(places, patience)) {
      throw new DatabaseException("waited too long in line for " + purpose);
    }
    if (failures.get() != failuresBefore) {
      places.release();
      throw new DatabaseException("the request ahead in line for " + purpose + " failed");
    }
    return new Turn();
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
