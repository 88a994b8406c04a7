package org.asunani.student.pool;

import org.asunani.chat.Answerer.Attempt;
import org.asunani.db.Lease;

/** What becomes of the connection while the model streams. The modes differ in nothing else. */
public enum StreamConnection {
  /**
   * One transaction from the reads to the commit: an admitted question never waits for the pool.
   */
  HELD {
    @Override
    public boolean answer(Lease lease, Line.Turn turn, Attempt attempt) {
      lease.runAsTenant(
          attempt.hold().school(),
          tx -> {
            attempt.read(tx);
            turn.passed();
            attempt.stream();
            attempt.write(tx);
          });
      return true;
    }
  },

  /** The connection goes back while the model streams: hundreds of answers on ten connections. */
  RELEASED {
    @Override
    public boolean answer(Lease lease, Line.Turn turn, Attempt attempt) {
      lease.runAsTenant(attempt.hold().school(), attempt::read);
      lease.close();
      turn.passed();
      attempt.stream();
      return false;
    }
  };

  /** Reads and streams. Returns whether the answer and its settlement have also committed. */
  public abstract boolean answer(Lease lease, Line.Turn turn, Attempt attempt);
}
