package org.asunani.student.pool;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.function.Consumer;
import org.asunani.db.Database;
import org.asunani.db.DatabaseException;
import org.asunani.db.Lease;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;

/** Borrows, patiently, for a question that has given its connection back and must still settle. */
public final class Settlements {
  private static final Duration PATIENCE = Duration.ofSeconds(8);
  private static final Duration BETWEEN_TRIES = Duration.ofMillis(50);

  private final SchoolLines lines = new SchoolLines("the school's settlements");
  private final Database database;

  public Settlements(Database database) {
    this.database = database;
  }

  /** Repeats the work after a failure that may pass, so it must be safe to commit twice. */
  public void asTenant(SchoolId school, Consumer<Tx> work) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try (Line.Turn ignored = lines.of(school).join(PATIENCE)) {
      while (true) {
        try (Lease lease = database.borrow()) {
          lease.runAsTenant(school, work);
          return;
        } catch (DatabaseException e) {
          if (!e.mayPass() || System.nanoTime() - deadline > 0) {
            throw e;
          }
        }
        Uninterruptibles.sleepUninterruptibly(BETWEEN_TRIES);
      }
    }
  }
}
