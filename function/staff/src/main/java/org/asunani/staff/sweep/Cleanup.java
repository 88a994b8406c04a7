package org.asunani.staff.sweep;

import java.time.Duration;
import java.time.Instant;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;

/**
 * What the sweep does to one school's rows. With {@link Transactions#exclusively}, two sweeps may
 * run at once.
 */
final class Cleanup {
  private static final int ROWS_PER_DELETE = 10_000;

  /** Far more than a minute, since instances' clocks differ. */
  private static final Duration RATES_KEPT = Duration.ofHours(1);

  private Cleanup() {}

  /** Looks first, so that a healthy school's gate is not touched. */
  static int closeExpiredHolds(Tx tx, SchoolId school, Instant now) {
    return tx.find(
            """
            SELECT close_expired_holds(?, ?) AS closed
            WHERE EXISTS (SELECT FROM hold WHERE school_id = ? AND expires_at <= statement_timestamp())
            """,
            row -> row.integer("closed"),
            school,
            now,
            school)
        .orElse(0);
  }

  /** Deletes a bounded number, so call it until it gives zero. */
  static int deleteExpiredMessages(Tx tx, School school, Instant now) {
    return tx.update(
        """
        DELETE FROM message WHERE school_id = ? AND id = ANY (ARRAY(
          SELECT id FROM message WHERE school_id = ? AND asked_at <= ? LIMIT ?))
        """,
        school.id(),
        school.id(),
        school.keptSince(now),
        ROWS_PER_DELETE);
  }

  static int deleteOldRates(Tx tx, SchoolId school, Instant now) {
    return tx.update(
        "DELETE FROM minute_rate WHERE school_id = ? AND minute < ?",
        school,
        now.minus(RATES_KEPT));
  }
}
