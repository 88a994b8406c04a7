package org.asunani.staff.sweep;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Instant;
import java.util.function.Function;
import org.asunani.config.Env;
import org.asunani.db.DatabaseException;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.School;
import org.asunani.staff.school.Schools;
import org.asunani.staff.write.StaffDatabase;

/** The periodic job: closes expired holds and deletes expired text. */
public final class Sweep {
  /** What was done. Steps that failed are logged, and the next sweep tries them again. */
  public record Report(int holdsClosed, int messagesDeleted, int mailsSent, int failures) {}

  private final StaffDatabase database;
  private int holdsClosed;
  private int messagesDeleted;
  private int failures;

  private Sweep(StaffDatabase database) {
    this.database = database;
  }

  public static Report run(StaffDatabase database, Env env) {
    var sweep = new Sweep(database);
    database.readAcrossSchools(Schools::all).forEach(sweep::tidy);
    return new Report(sweep.holdsClosed, sweep.messagesDeleted, 0, sweep.failures);
  }

  private void tidy(School school) {
    SchoolId id = school.id();
    Instant now = database.now();
    int closed = step(id, tx -> Upkeep.closeExpiredHolds(tx, id, now));
    if (closed > 0) {
      holdsClosed += closed;
      Log.warning("estimated_charge").with("school", id).with("holds", closed).write();
    }
    int deleted;
    do {
      deleted = step(id, tx -> Upkeep.deleteExpiredMessages(tx, school, now));
      messagesDeleted += deleted;
    } while (deleted > 0);
    step(id, tx -> Upkeep.deleteOldRates(tx, id, now));
  }

  /** One stuck step must not keep the others, or other schools, from theirs. */
  @CanIgnoreReturnValue
  private int step(SchoolId school, Function<Tx, Integer> work) {
    try {
      return database.maintain(school, work);
    } catch (DatabaseException e) {
      failures++;
      Log.error("sweep_step_failed").with("school", school).with("cause", e.getMessage()).write();
      return 0;
    }
  }
}
