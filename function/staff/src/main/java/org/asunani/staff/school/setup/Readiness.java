package org.asunani.staff.school.setup;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.asunani.db.Columns;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.school.member.Members;

/**
 * How far a school is set up.
 *
 * @param unlinked how many of its classes have no link that works now or will
 */
public record Readiness(
    SchoolId school, long classes, long unlinked, boolean hasNotices, boolean guarded) {
  /** Something that a school still lacks, and the page that mends it. */
  public record Gap(Message what, String href) {}

  /** Two queries, whatever the number of schools. */
  static Map<SchoolId, Readiness> of(Tx tx, List<SchoolId> schools, Instant now) {
    Set<SchoolId> guarded = Members.schoolsWith(tx, Role.SAFEGUARDING);
    return tx.map(
        "SELECT *, of_school AS school FROM school_readiness(?::text[], ?)",
        row -> row.school("school"),
        row -> row.with("guarded", guarded.contains(row.school("school"))).as(Readiness.class),
        Columns.of(schools, id -> id),
        now);
  }

  /** Notices are teachers' work, so an admin who is none is led to what the board publishes. */
  public List<Gap> gaps(Actor actor) {
    String page = ConsolePaths.admin(school);
    boolean teaches = actor.may(Role.TEACHER, school);
    List<Gap> gaps = new ArrayList<>();
    if (classes == 0) {
      gaps.add(new Gap(Message.of("school.no_classes"), page + "#classes"));
    }
    if (unlinked > 0) {
      Message what =
          unlinked == classes
              ? Message.of("school.no_links")
              : Message.of("school.some_without_link", unlinked, classes);
      gaps.add(new Gap(what, ConsolePaths.sheets(school, !teaches)));
    }
    if (!hasNotices) {
      gaps.add(
          new Gap(
              Message.of("school.no_notices"),
              teaches ? ConsolePaths.school(school, "notices") : ConsolePaths.PUBLISHING));
    }
    if (!guarded) {
      gaps.add(new Gap(Message.of("school.nobody_safeguarding"), page + "#staff"));
    }
    return gaps;
  }
}
