package org.asunani.staff.school.audit;

import java.time.Instant;
import java.time.ZoneId;
import org.asunani.staff.base.text.Words;

/**
 * One write, as one reader may see it.
 *
 * @param detail empty unless the reader could have made that write
 */
public record AuditEvent(
    Instant at,
    ZoneId zone,
    String actor,
    String schoolId,
    String schoolName,
    String action,
    String detail) {

  /** An event outlives releases, so its action may be one for which this one has no words. */
  public String actionIn(Words words) {
    try {
      return words.of(action);
    } catch (IllegalArgumentException e) {
      return action;
    }
  }
}
