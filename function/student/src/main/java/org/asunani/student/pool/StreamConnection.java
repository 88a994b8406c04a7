package org.asunani.student.pool;

import org.asunani.chat.Answerer.Attempt;
import org.asunani.db.Lease;
import org.asunani.quota.Quota;
import org.asunani.reply.EventStream;
import org.asunani.school.SchoolId;

/** What becomes of the connection while the model streams. The modes differ in nothing else. */
public enum StreamConnection {
  /**
   * One transaction from the reads to the commit: an admitted question never waits for the pool.
   */
  HELD {
    @Override
    public void answer(Lease lease, Settlements later, Attempt attempt, EventStream events) {
      lease.runAsTenant(
          attempt.hold().school(),
          tx -> {
            attempt.read(tx);
            attempt.stream(events);
            lease.allow(Quota.SETTLEMENT_TIME);
            attempt.write(tx);
          });
    }
  },

  /** The connection goes back while the model streams: hundreds of answers on ten connections. */
  RELEASED {
    @Override
    public void answer(Lease lease, Settlements later, Attempt attempt, EventStream events) {
      SchoolId school = attempt.hold().school();
      lease.runAsTenant(school, attempt::read);
      lease.close();
      attempt.stream(events);
      later.asTenant(school, attempt::write);
    }
  };

  /** Returns once the answer and its settlement have committed. */
  public abstract void answer(Lease lease, Settlements later, Attempt attempt, EventStream events);
}
