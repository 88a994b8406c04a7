package org.asunani.student.pool;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.function.Function;
import org.asunani.db.Lease;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.student.pool.PermitQueue.Permit;

/**
 * The part of the pool for the page, notices and search: at most one connection for each school.
 */
public final class PageConnections {
  private final StudentDatabase database;
  private final Function<SchoolId, PermitQueue> schools =
      PermitQueue.perSchool("the school's reads");

  private final PermitQueue connections;

  public PageConnections(StudentDatabase database, InstanceCapacity capacity) {
    this.database = database;
    this.connections = new PermitQueue("a connection to read with", capacity.pageConnections());
  }

  @CanIgnoreReturnValue
  public <T> T asTenant(SchoolId school, Deadline deadline, Function<Tx, T> work) {
    try (Permit permit = schools.apply(school).acquire(deadline);
        Permit share = connections.acquire(deadline)) {
      return permit.runOrFailQueue(
          () -> {
            try (Lease lease = share.runOrFailQueue(database::borrow)) {
              return lease.asTenant(school, work);
            }
          });
    }
  }

  /** For a caller that has a queue of its own. */
  @CanIgnoreReturnValue
  <T> T inOneStatement(Deadline deadline, Function<Tx, T> statement) {
    try (Permit share = connections.acquire(deadline);
        Lease lease = share.runOrFailQueue(database::borrow)) {
      return lease.inOneStatement(statement);
    }
  }

  /** Throws unless the start checks have passed and the database answers now. */
  public void ping(Deadline deadline) {
    inOneStatement(deadline, tx -> tx.one("SELECT 1", row -> true));
  }
}
