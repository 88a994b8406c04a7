package org.asunani.staff.base.write;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.asunani.db.Tx;

/** The proof that a form made its write. It commits with that write, or not at all. */
public record Receipt(String id) {
  /** Outlasts a tab that was left open over a holiday, and is reloaded when the browser starts. */
  private static final Duration KEPT = Duration.ofDays(60);

  /** The same form has made its write already. Nothing was written this time. */
  public static final class Taken extends RuntimeException {
    private Taken() {
      super(null, null, false, false);
    }
  }

  /** Waits for a write that is still making the same claim, and takes over if that one fails. */
  void claim(Tx tx, Instant now) {
    int claimed =
        tx.update(
            "INSERT INTO form_receipt (id, at) VALUES (?, ?) ON CONFLICT DO NOTHING", id, now);
    if (claimed == 0) {
      throw new Taken();
    }
  }

  public boolean isClaimed(Tx tx) {
    return tx.find("SELECT FROM form_receipt WHERE id = ?", row -> true, id).isPresent();
  }

  public Optional<String> outcome(Tx tx) {
    return tx.find(
        "SELECT outcome FROM form_receipt WHERE id = ? AND outcome IS NOT NULL",
        row -> row.text("outcome"),
        id);
  }

  public int keepOutcome(Tx tx, String outcome) {
    return tx.update("UPDATE form_receipt SET outcome = ? WHERE id = ?", outcome, id);
  }

  public static int deleteOld(Tx tx, Instant now) {
    // Two sweeps that deleted the same rows in different orders would deadlock.
    return tx.update(
        """
        DELETE FROM form_receipt
        WHERE id IN (SELECT id FROM form_receipt WHERE at < ? FOR UPDATE SKIP LOCKED)
        """,
        now.minus(KEPT));
  }
}
