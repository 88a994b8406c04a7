package org.asunani.staff.mail;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;

/** Mail that is still to be sent. Each is sent once, or again if its sender died while sending. */
public final class Outbox {
  /** Longer than all of {@link Smtp}'s timeouts for one mail together. */
  private static final Duration CLAIM = Duration.ofMinutes(5);

  private Outbox() {}

  public static void add(Tx tx, SchoolId school, List<Mail> mails, Instant now) {
    tx.batch(
        "INSERT INTO outbox (school_id, recipient, subject, body, queued_at) VALUES (?, ?, ?, ?, ?)",
        mails,
        mail -> new Object[] {school, mail.recipient(), mail.subject(), mail.body(), now});
  }

  public static List<UUID> waiting(Tx tx, SchoolId school) {
    return tx.list(
        "SELECT id FROM outbox WHERE school_id = ? ORDER BY queued_at",
        row -> row.uuid("id"),
        school);
  }

  /** Empty where another sweep has it, or has sent it. */
  public static Optional<Mail> claim(Tx tx, SchoolId school, UUID id, Instant now) {
    return tx.find(
        """
        UPDATE outbox SET claimed_until = ?
        WHERE school_id = ? AND id = ? AND coalesce(claimed_until <= ?, true) RETURNING *
        """,
        row -> new Mail(row.text("recipient"), row.text("subject"), row.text("body")),
        now.plus(CLAIM),
        school,
        id,
        now);
  }

  public static int release(Tx tx, SchoolId school, UUID id) {
    return tx.update(
        "UPDATE outbox SET claimed_until = NULL WHERE school_id = ? AND id = ?", school, id);
  }

  public static int remove(Tx tx, SchoolId school, UUID id) {
    return tx.update("DELETE FROM outbox WHERE school_id = ? AND id = ?", school, id);
  }

  /** Returns how many were given up. */
  public static int abandon(Tx tx, SchoolId school, Instant queuedBefore) {
    return tx.update(
        "DELETE FROM outbox WHERE school_id = ? AND queued_at < ?", school, queuedBefore);
  }
}
