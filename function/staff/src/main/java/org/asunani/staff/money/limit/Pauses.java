package org.asunani.staff.money.limit;

import java.util.Set;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;

/** Stops and restarts questions. Notices and search go on working meanwhile. */
public final class Pauses {
  private Pauses() {}

  public static boolean allArePaused(Tx tx) {
    return tx.one("SELECT paused FROM deployment", row -> row.bool("paused"));
  }

  /** Those that are paused by themselves, of the schools that the transaction can see. */
  public static Set<SchoolId> pausedSchools(Tx tx) {
    return Set.copyOf(
        tx.list("SELECT school_id FROM school_gate WHERE paused", row -> row.school("school_id")));
  }

  public static Write<Boolean> set(SchoolId school, boolean paused) {
    return Write.atGate(
        Role.ADMIN,
        school,
        paused ? "school.paused" : "school.resumed",
        change -> {
          change.audit("");
          School.lockGate(change.tx(), school);
          String update = "UPDATE school_gate SET paused = ? WHERE school_id = ? AND paused <> ?";
          return changed(paused, change.tx().update(update, paused, school, paused));
        });
  }

  /** Leaves each school's own pause as it is, so resuming all does not undo one. */
  public static Write<Boolean> setAll(boolean paused) {
    return Write.forBoard(
        Role.ADMIN,
        paused ? "school.all_paused" : "school.all_resumed",
        change -> {
          change.audit("");
          String update = "UPDATE deployment SET paused = ? WHERE paused <> ?";
          return changed(paused, change.tx().update(update, paused, paused));
        });
  }

  private static boolean changed(boolean paused, int rows) {
    if (rows == 0) {
      throw Refusal.of(
          Refusal.Code.CONFLICT, paused ? "school.already_paused" : "school.not_paused");
    }
    return paused;
  }
}
