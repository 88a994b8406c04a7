package org.asunani.staff.admin.audit;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.asunani.db.Tx;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.text.Words;
import org.asunani.staff.shared.write.Actor;
import org.asunani.staff.shared.write.Role;

/**
 * One write, as one reader may see it.
 *
 * @param detail empty unless the reader could have made that write
 */
public record AuditEvent(
    long id,
    Instant at,
    ZoneId zone,
    String actor,
    String schoolName,
    String action,
    String detail) {

  /**
   * The newest that come before {@code beforeId}. Everyone sees the events of the roles that they
   * hold. An admin also sees who made the other writes, and when, but not what they said.
   *
   * @param school a school's id, or empty for all
   */
  static List<AuditEvent> visibleTo(Tx tx, Actor reader, String school, long beforeId, int most) {
    ZoneId boardZone = School.commonZone(tx);
    String[] grants =
        reader.grants().stream()
            .map(grant -> grant.role() + "/" + Objects.toString(grant.school(), ""))
            .map(grant -> grant.toLowerCase(Locale.ROOT))
            .toArray(String[]::new);
    return tx.list(
        """
        SELECT id, at, actor, action, coalesce(zone, ?) AS zone, coalesce(name, '') AS name,
               CASE WHEN own THEN detail ELSE '' END AS detail
        FROM audit_event LEFT JOIN school USING (school_id),
             LATERAL (SELECT ARRAY[role || '/', role || '/' || school_id] && ?::text[] AS own) reader
        WHERE (own OR ?) AND id < ? AND (? = '' OR school_id = ?) ORDER BY id DESC LIMIT ?
        """,
        row ->
            new AuditEvent(
                row.number("id"),
                row.instant("at"),
                ZoneId.of(row.text("zone")),
                row.text("actor"),
                row.text("name"),
                row.text("action"),
                row.text("detail")),
        boardZone.getId(),
        grants,
        reader.holds(Role.ADMIN),
        beforeId,
        school,
        school,
        most);
  }

  /** An event outlives releases, so its action may be one for which this one has no words. */
  public String actionIn(Words words) {
    try {
      return words.of(action);
    } catch (IllegalArgumentException e) {
      return action;
    }
  }
}
