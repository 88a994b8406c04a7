package org.asunani.staff.safeguarding;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.help.HelpCategory;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;

/** A school's calls for help: the class, the time and the category, and never the words. */
public final class HelpCalls {
  /** One call, with the repeats from its class that were merged into it. */
  public record Call(
      UUID id,
      String className,
      HelpCategory category,
      Instant firstAt,
      Instant lastAt,
      int times) {}

  private static final int UNSEEN_LISTED = 500;
  private static final int SEEN_LISTED = 50;

  private HelpCalls() {}

  public static List<Call> unseen(Tx tx, SchoolId school) {
    return latest(tx, school, false, UNSEEN_LISTED);
  }

  public static List<Call> seen(Tx tx, SchoolId school) {
    return latest(tx, school, true, SEEN_LISTED);
  }

  /** Newest first. */
  private static List<Call> latest(Tx tx, SchoolId school, boolean seen, int limit) {
    return tx.list(
        """
        SELECT * FROM help_call WHERE school_id = ? AND (seen_at IS NOT NULL) = ?
        ORDER BY last_at DESC, id LIMIT ?
        """,
        Row.into(Call.class),
        school,
        seen,
        limit);
  }

  /** Refused if the call has been repeated since the page showed it {@code times} times. */
  public static Write<UUID> markSeen(SchoolId school, UUID call, int times) {
    return Write.inSchool(
        Role.SAFEGUARDING,
        school,
        "safeguarding.marked_seen",
        change -> {
          Tx tx = change.tx();
          String where = " WHERE school_id = ? AND id = ?";
          String mark = "UPDATE help_call SET seen_at = ?" + where;
          if (tx.update(
                  mark + " AND seen_at IS NULL AND times = ?", change.now(), school, call, times)
              == 0) {
            throw tx.find("SELECT FROM help_call" + where, row -> true, school, call).isPresent()
                ? Refusal.of(Refusal.Code.CONFLICT, "safeguarding.call_changed")
                : Refusal.of(Refusal.Code.NOT_FOUND, "safeguarding.unknown_call");
          }
          // Admins read the trail, and the class and the category are not theirs to know.
          change.audit("");
          return call;
        });
  }

  public static boolean anySeenBy(Tx tx, SchoolId school, Instant time) {
    String query = "SELECT FROM help_call WHERE school_id = ? AND seen_at <= ? LIMIT 1";
    return tx.find(query, row -> true, school, time).isPresent();
  }

  /** Returns how many went. */
  public static int deleteSeenBy(Tx tx, SchoolId school, Instant time, int most) {
    String delete =
        """
        DELETE FROM help_call WHERE school_id = ? AND id = ANY (ARRAY(
          SELECT id FROM help_call WHERE school_id = ? AND seen_at <= ? LIMIT ? FOR UPDATE SKIP LOCKED))
        """;
    return tx.update(delete, school, school, time, most);
  }
}
