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
    public boolean answer(Lease lease, Attempt attempt, Runnable afterReads) {
      lease.runAsTenant(
          attempt.hold().school(),
          tx -> {
            attempt.read(tx);
            afterReads.run();
            attempt.stream();
            attempt.write(tx);
          });
      return true;
    }
  },

  /** The connection goes back while the model streams: hundreds of answers on ten connections. */
  RELEASED {
    @Override
    public boolean answer(Lease lease, Attempt attempt, Runnable afterReads) {
      lease.runAsTenant(attempt.hold().school(), attempt::read);
      lease.close();
      afterReads.run();
      attempt.stream();
      return false;
    }
  };

  /** Reads and streams. Returns whether the answer and its settlement have also committed. */
  public abstract boolean answer(Lease lease, Attempt attempt, Runnable afterReads);
}
