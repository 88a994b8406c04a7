package org.asunani.staff.lifecycle.retention;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.asunani.db.Tx;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.mail.News;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.jspecify.annotations.Nullable;

/**
 * The mail that warns of the retention. Of a school's staff it goes only to those with something to
 * lose, since mail to every teacher of a board could use up what the server allows for a day.
 */
public final class RetentionNews {
  private RetentionNews() {}

  /** Admins hear of it from the board, which has no school. */
  public static List<News> of(Tx tx, @Nullable School school, Role role, Instant now) {
    Retention retention = Retention.read(tx);
    Instant ends = retention.graceEnds();
    if (!retention.warns(role, now)
        || role.isPerSchool() != (school != null)
        || (school != null
            && (ends == null || !new Purge(tx, school.id(), ends).takesFrom(role, retention)))) {
      return List.of();
    }
    ZoneId zone = school == null ? School.commonZone(tx) : school.zone();
    return List.of(
        News.once(
            "retention/" + retention.awaitsWarning(),
            "retention.subject",
            role == Role.ADMIN ? ConsolePaths.RETENTION : "/",
            words -> List.of(words.of(retention.warning(words, zone)))));
  }
}
