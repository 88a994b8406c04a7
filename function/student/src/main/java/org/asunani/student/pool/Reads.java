package org.asunani.student.pool;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.function.Function;
import org.asunani.db.Lease;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;

/** The part of the pool for short work that costs no quota: one connection for each school. */
public final class Reads {
  private final StudentDatabase database;
  private final SchoolLines schools = new SchoolLines("the school's reads", 1);

  private final Line connections;

  public Reads(StudentDatabase database, Room room) {
    this.database = database;
    this.connections = new Line("a connection to read with", room.readConnections());
  }

  @CanIgnoreReturnValue
  public <T> T asTenant(SchoolId school, Deadline deadline, Function<Tx, T> work) {
    try (Line.Turn turn = schools.of(school).join(deadline);
        Line.Turn share = connections.join(deadline)) {
      return turn.forEveryone(
          () -> {
            try (Lease lease = share.forEveryone(database::borrow)) {
              return lease.asTenant(school, work);
            }
          });
    }
  }

  /** For a caller that has a line of its own. */
  <T> T inOneStatement(Deadline deadline, Function<Tx, T> statement) {
    try (Line.Turn share = connections.join(deadline);
        Lease lease = share.forEveryone(database::borrow)) {
      return lease.inOneStatement(statement);
    }
  }

  /** Throws unless the start checks have passed and the database answers now. */
  public void ping(Deadline deadline) {
    try (Line.Turn share = connections.join(deadline);
        Lease lease = share.forEveryone(database::borrow)) {
      lease.runInTransaction(tx -> tx.call("SELECT 1"));
    }
  }
}
