package org.asunani.staff.lifecycle.retention;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.notice.source.Version;
import org.asunani.staff.safeguarding.HelpCalls;

/** Deletes what has outlived its {@link Retention}: one bounded batch of each kind at a time. */
public record Purge(Tx tx, SchoolId school, Instant now) {
  private static final int CALLS = 10_000;
  private static final int NOTICES = 1000;

  /** Returns how many went. The next sweep takes the next batch. */
  public int run() {
    Retention retention = Retention.read(tx);
    return retention.applies(now)
        ? HelpCalls.deleteSeenBy(tx, school, callsSeenBy(retention), CALLS)
            + Version.deleteExpired(tx, school, now.minus(Retention.REPLACED_VERSIONS))
            + notices()
        : 0;
  }

  /** Whether it would delete anything that the holders of a school's role look after. */
  boolean takesFrom(Role role, Retention retention) {
    if (role == Role.TEACHER) {
      return !Version.expired(tx, school, now.minus(Retention.REPLACED_VERSIONS)).isEmpty()
          || !dueNotices().isEmpty();
    }
    return HelpCalls.anySeenBy(tx, school, callsSeenBy(retention));
  }

  private Instant callsSeenBy(Retention retention) {
    return now.minus(Duration.ofDays(retention.helpCallDays()));
  }

  /** Looks first, so that a school with nothing to delete is not locked. */
  private int notices() {
    if (dueNotices().isEmpty()) {
      return 0;
    }
    School.lock(tx, school);
    List<String> keys = dueNotices();
    var store = new NoticeStore(tx, school, now);
    store.loadKeys(keys);
    store.erase(keys, /* droppedMayReturn= */ true);
    return keys.size();
  }

  private List<String> dueNotices() {
    return Notices.withdrawnBy(tx, school, now.minus(Retention.WITHDRAWN_NOTICES), NOTICES);
  }

  /** The same for the old versions of what the board has published. */
  public static int ofBoard(Tx tx, Instant now) {
    return Retention.read(tx).applies(now)
        ? Version.deleteExpired(tx, null, now.minus(Retention.REPLACED_VERSIONS))
        : 0;
  }
}
