package org.asunani.staff.school.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.Role;

/**
 * One page of the events that a reader may see. Everyone sees those of the roles that they hold. An
 * admin also sees who made the other writes, and when, but not what they said, and nothing of calls
 * for help.
 *
 * <p>Pages are counted in the reader's own events, since a gap in the trail's numbers would tell
 * when a hidden one took place.
 *
 * @param events newest first
 * @param older how many come before them
 */
public record AuditTrail(List<AuditEvent> events, long older) {
  private static final int PAGE_SIZE = 100;

  /**
   * Any other write of Safeguarding's, a future one too, is taken to concern a call for help.
   *
   * <p>An event of the board's touches each school that has not closed, even one added later, which
   * gets the closure or the publication too. The board's own staff and invoices touch none, and a
   * roster records what it does to each school.
   */
  private static final String VISIBLE =
      """
      FROM audit_event LEFT JOIN school USING (school_id),
           LATERAL (SELECT ARRAY[role || '/', role || '/' || school_id] && ?::text[] AS own) reader
      WHERE (own OR (? AND (role <> 'safeguarding' OR action = 'safeguarding.helplines_set')))
        AND (? OR EXISTS (
          SELECT FROM school chosen WHERE chosen.school_id = ANY (?::text[]) AND coalesce(
            chosen.school_id = audit_event.school_id,
            action !~ '^(member|invoice|roster)[.]' AND (at > chosen.closed_at) IS NOT TRUE)))
      """;

  private record Named(String id, String name) {}

  /**
   * @param school an ID, or a name or part of one, in any width or case; empty for all
   * @param before how many of the oldest events the page is the last of
   */
  static AuditTrail visibleTo(Tx tx, Actor reader, String school, long before) {
    String[] grants =
        reader.grants().stream()
            .map(grant -> grant.role() + "/" + Objects.toString(grant.school(), ""))
            .map(grant -> grant.toLowerCase(Locale.ROOT))
            .toArray(String[]::new);
    List<Object> filter =
        List.of(grants, reader.holds(Role.ADMIN), school.isBlank(), schoolsCalled(tx, school));
    long total =
        tx.one("SELECT count(*) AS n " + VISIBLE, row -> row.number("n"), filter.toArray());
    long end = Math.max(0, Math.min(before, total));
    List<Object> page = new ArrayList<>(List.of(School.commonZone(tx).getId()));
    page.addAll(filter);
    page.addAll(List.of(total - end, PAGE_SIZE));

    List<AuditEvent> events =
        tx.list(
            """
            SELECT at, actor, action, coalesce(zone, ?) AS zone, coalesce(school_id, '') AS school_id,
                   coalesce(name, '') AS school_name, CASE WHEN own THEN detail ELSE '' END AS detail
            """
                + VISIBLE
                + "ORDER BY id DESC OFFSET ? LIMIT ?",
            Row.into(AuditEvent.class),
            page.toArray());
    return new AuditTrail(events, end - events.size());
  }

  /** Those with just that ID or name, closed ones too. Failing any, those that contain it. */
  private static String[] schoolsCalled(Tx tx, String typed) {
    String wanted = FileText.fold(typed);
    List<Named> all =
        tx.list(
            "SELECT school_id, name FROM school",
            row -> new Named(row.text("school_id"), FileText.fold(row.text("name"))));
    List<Named> exact =
        all.stream()
            .filter(one -> one.id().equals(FileText.plain(typed)) || one.name().equals(wanted))
            .toList();
    return (exact.isEmpty() ? all : exact)
        .stream()
            .filter(one -> FileText.fold(one.id()).contains(wanted) || one.name().contains(wanted))
            .map(Named::id)
            .toArray(String[]::new);
  }
}
