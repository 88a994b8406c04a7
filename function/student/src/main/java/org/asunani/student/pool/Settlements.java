package org.asunani.student.pool;

import java.time.Duration;
import java.util.function.Consumer;
import org.asunani.db.Database;
import org.asunani.db.DatabaseException;
import org.asunani.db.Lease;
import org.asunani.db.Tx;
import org.asunani.quota.Quota;
import org.asunani.school.SchoolId;

/** Borrows for a question that has given its connection back, and must still be settled. */
public final class Settlements {
  private static final Duration PATIENCE = Duration.ofSeconds(8);

  private final SchoolLines lines = new SchoolLines(PATIENCE);
  private final Database database;

  public Settlements(Database database) {
    this.database = database;
  }

  public void asTenant(SchoolId school, Consumer<Tx> work) {
    try (Line.Turn turn = lines.join(school);
        Lease lease = borrowPatiently()) {
      lease.allow(Quota.SETTLEMENT_TIME);
      lease.runAsTenant(school, work);
      turn.passed();
    }
  }

  /** Each try has already waited the pool's timeout, so this does not spin. */
  private Lease borrowPatiently() {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        return database.borrow();
      } catch (DatabaseException e) {
        if (!e.isPoolTimeout() || System.nanoTime() - deadline > 0) {
          throw e;
        }
      }
    }
  }
}
