package org.asunani.staff.school.setup;

import static java.util.stream.Collectors.toMap;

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
    return tx
        .list(
            "SELECT * FROM school_readiness(?::text[], ?)",
            row -> {
              SchoolId id = row.school("of_school");
              return new Readiness(
                  id,
                  row.number("classes"),
                  row.number("unlinked"),
                  row.bool("has_notices"),
                  guarded.contains(id));
            },
            Columns.of(schools, id -> id),
            now)
        .stream()
        .collect(toMap(Readiness::school, readiness -> readiness));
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
