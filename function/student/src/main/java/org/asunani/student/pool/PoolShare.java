package org.asunani.student.pool;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.function.Function;
import org.asunani.db.Database;
import org.asunani.db.Lease;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;

/**
 * The part of the pool for one kind of work that costs no quota: one connection for each school.
 */
public final class PoolShare {
  private final Database database;
  private final SchoolLines schools;
  private final Line share;
  private final Duration patience;

  public PoolShare(Database database, String purpose, int connections, Duration patience) {
    this.database = database;
    this.schools = new SchoolLines(purpose);
    this.share = new Line(purpose, connections);
    this.patience = patience;
  }

  @CanIgnoreReturnValue
  public <T> T asTenant(SchoolId school, Function<Tx, T> work) {
    try (Line.Turn turn = schools.of(school).joinUnlessFailing(patience);
        Line.Turn ignored = share.join(patience);
        Lease lease = database.borrow()) {
      T result = lease.asTenant(school, work);
      turn.passed();
      return result;
    }
  }
}
