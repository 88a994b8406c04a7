package org.asunani.staff.base.write;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.asunani.db.Tx;
import org.asunani.staff.base.input.Refusal;

/** Lets one person make twenty writes in any sixty seconds. */
public final class WriteRate {
  private static final int PER_MINUTE = 20;

  private WriteRate() {}

  /** One conditional write, so racing requests cannot both take the last place. */
  static void count(Tx tx, Actor actor, Instant now) {
    int counted =
        tx.update(
            """
            INSERT INTO write_rate AS rate VALUES (?, ARRAY[?::timestamptz])
            ON CONFLICT (email) DO UPDATE SET latest = (excluded.latest || rate.latest)[1:?]
            WHERE coalesce(rate.latest[?] <= excluded.latest[1] - interval '1 minute', true)
            """,
            actor.name(),
            now,
            PER_MINUTE,
            PER_MINUTE);
    if (counted == 0) {
      throw Refusal.of(Refusal.Code.RATE_LIMITED, "write.rate_limited", PER_MINUTE);
    }
  }

  /**
   * Deletes the rates of these people, unless they still have a role. Those of people who left
   * earlier go too, since a rate names no school and theirs count nothing.
   */
  public static void forget(Tx tx, List<String> emails, Instant now) {
    tx.update(
        """
        DELETE FROM write_rate WHERE email IN (
          SELECT email FROM write_rate rate
          WHERE (email = ANY (?) OR latest[1] < ?)
            AND NOT EXISTS (SELECT FROM staff_member WHERE email = rate.email)
          FOR UPDATE SKIP LOCKED)
        """,
        emails.toArray(String[]::new),
        now.minus(Duration.ofMinutes(1)));
  }
}
