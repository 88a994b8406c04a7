package org.asunani.staff.base.mail;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.jspecify.annotations.Nullable;

/**
 * Someone who still has their role, and whose last mail about a school or the board the server
 * refused.
 *
 * @param school where they have the role; null for the board's staff
 */
public record RefusedAddress(@Nullable SchoolId school, Role role, String email) {
  /** A mailbox that was mended gives no sign of it until there is news for it again. */
  private static final Duration REMEMBERED = Duration.ofDays(7);

  /** Of the schools that the transaction can see. */
  public static List<RefusedAddress> all(Tx tx, Optional<String> firstAdmin, Instant now) {
    return tx.list(
        """
        SELECT DISTINCT CASE WHEN role NOT IN ('admin', 'finance') THEN school_id END AS school, role, email
        FROM mailbox
        WHERE refused_at > ? AND (role = 'admin' AND email = ? OR EXISTS (
          SELECT FROM staff_member held WHERE (held.email, held.role) = (mailbox.email, mailbox.role)
            AND coalesce(held.school_id = mailbox.school_id, true)))
        ORDER BY email, role, school
        """,
        Row.into(RefusedAddress.class),
        now.minus(REMEMBERED),
        firstAdmin.orElse(""));
  }
}
