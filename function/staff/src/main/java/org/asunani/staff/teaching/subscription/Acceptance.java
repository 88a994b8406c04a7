package org.asunani.staff.teaching.subscription;

import java.util.function.Predicate;
import org.asunani.db.Tx;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.write.Write;
import org.jspecify.annotations.Nullable;

/**
 * A person's leave to apply what waits.
 *
 * @param shown the fingerprint of the version that a page showed; a command has none
 * @param marks which of the flagged items may be published
 */
public record Acceptance(@Nullable String shown, boolean removal, Predicate<String> marks) {
  public Write<Feed> of(Follower follower) {
    return follower.write(
        "subscription.accepted",
        change -> {
          Tx tx = change.tx();
          Follower locked = follower.locked(tx).orElseThrow(Acceptance::overtaken);
          Feed feed = Feed.require(tx, locked);
          Waiting waiting = feed.waiting();
          if (waiting == null
              || feed.isUndoneIn(locked)
              || (shown != null && !shown.equals(feed.seen().fingerprint()))) {
            throw overtaken();
          }
          change.audit(locked.name());
          return feed.allowing(
                  waiting.flags().stream().map(Waiting.Flag::mark).filter(marks).toList())
              .offer(tx, change.now(), locked, waiting.version(), waiting.flags(), removal)
              .save(tx, locked.owner());
        });
  }

  private static Refusal overtaken() {
    return Refusal.of(Refusal.Code.CONFLICT, "source.changed_meanwhile");
  }
}
