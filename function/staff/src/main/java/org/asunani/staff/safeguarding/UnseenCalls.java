package org.asunani.staff.safeguarding;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.mail.MailServer;
import org.jspecify.annotations.Nullable;

/**
 * That a school has calls for help waiting, with no class or category.
 *
 * @param unmailedSince the oldest of which none of its present Safeguarding staff has been mailed
 */
public record UnseenCalls(
    SchoolId school,
    int calls,
    Instant latestAt,
    @Nullable Instant unmailedSince,
    int staff,
    int staffRefused) {
  /** Three sweeps. Until then, mail that nothing is known to hinder is taken to be on its way. */
  private static final Duration MAIL_TAKES = Duration.ofMinutes(15);

  /** Why a call has reached nobody. This, and the school, is all that admins learn of it. */
  public enum NotNotified {
    NOBODY_HAS_THE_ROLE,
    NO_MAIL_SERVER,
    NOT_DELIVERED
  }

  /** Leaves out the schools that have none. */
  public static List<UnseenCalls> in(Tx tx, Collection<SchoolId> schools) {
    Object ids = schools.stream().map(SchoolId::value).toArray(String[]::new);
    return tx.list("SELECT * FROM unseen_calls(?)", Row.into(UnseenCalls.class), ids);
  }

  public Optional<NotNotified> whyNotNotified(MailServer server, Instant now) {
    if (staff == 0) {
      return Optional.of(NotNotified.NOBODY_HAS_THE_ROLE);
    }
    if (unmailedSince == null) {
      return Optional.empty();
    }
    if (server == MailServer.UNSET) {
      return Optional.of(NotNotified.NO_MAIL_SERVER);
    }
    boolean hindered = server == MailServer.UNREACHABLE || staffRefused == staff;
    boolean overdue = !unmailedSince.plus(MAIL_TAKES).isAfter(now);
    return hindered || overdue ? Optional.of(NotNotified.NOT_DELIVERED) : Optional.empty();
  }
}
