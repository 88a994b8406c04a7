package org.asunani.staff.teaching.link;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.asunani.db.Row;
import org.asunani.db.Tx;
import org.asunani.link.LinkCode;
import org.asunani.link.LiveLink;
import org.asunani.school.SchoolId;
import org.asunani.staff.admin.Classes;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.Plan;
import org.asunani.staff.shared.write.Change;
import org.asunani.staff.shared.write.Role;
import org.asunani.staff.shared.write.Write;

/** Makes, replaces and revokes class links. */
public final class Links {
  /** Outlasts a term or a half-year, but not so long that last year's class can still ask. */
  public static final int DEFAULT_DAYS = 210;

  public static final int MAX_DAYS = 400;
  private static final Duration PREVIEW_LIFE = Duration.ofHours(1);
  private static final String LIVE = "school_id = ? AND " + LiveLink.SQL;

  private Links() {}

  public record Link(UUID id, String className, Instant createdAt, Instant expiresAt) {}

  /** A link that was just made. Only its hash is stored, so this is the one sight of its code. */
  public record Issued(Link link, LinkCode code) {}

  /** Those that count against the plan. */
  public static List<Link> live(Tx tx, SchoolId school, Instant now) {
    return tx.list(
        "SELECT * FROM class_link WHERE "
            + LIVE
            + " AND NOT preview ORDER BY class_name, created_at",
        Links::read,
        school,
        now);
  }

  /** The live link that has this code. */
  static Issued withCode(Tx tx, SchoolId school, LinkCode code, Instant now) {
    return tx.find(
            "SELECT * FROM class_link WHERE " + LIVE + " AND code_hash = ?",
            row -> new Issued(read(row), code),
            school,
            now,
            code.hash().toString())
        .orElseThrow(() -> Refusal.of(Refusal.Code.CONFLICT, "link.already_ended"));
  }

  private static Link read(Row row) {
    return new Link(
        row.uuid("id"),
        row.text("class_name"),
        row.instant("created_at"),
        row.instant("expires_at"));
  }

  public static Write<Issued> create(SchoolId school, String className) {
    return create(school, className, DEFAULT_DAYS);
  }

  public static Write<Issued> create(SchoolId school, String className, int days) {
    return create(school, className, days, LinkCode.random());
  }

  static Write<Issued> create(SchoolId school, String className, int days, LinkCode code) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "link.created",
        change -> {
          String name = Classes.require(change.tx(), school, className).name();
          Plan.requireRoom(
              change.school().plan().links(), live(change.tx(), school, change.now()).size(), 1);
          return issue(change, name, Duration.ofDays(days), false, code);
        });
  }

  /** Revokes a link and makes its class a new one. It needs no room in the plan. */
  public static Write<Issued> replace(SchoolId school, UUID link, LinkCode code) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "link.replaced",
        change -> issue(change, end(change, link), Duration.ofDays(DEFAULT_DAYS), false, code));
  }

  /** Gives the name of the link's class. */
  public static Write<String> revoke(SchoolId school, UUID link) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "link.revoked",
        change -> {
          String className = end(change, link);
          change.audit(className);
          return className;
        });
  }

  /** Revokes all of a class's links, previews too, and gives their number. */
  public static Write<Integer> revokeAll(SchoolId school, String className) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "link.all_revoked",
        change -> {
          String name = Classes.require(change.tx(), school, className).name();
          String update =
              "UPDATE class_link SET revoked_at = ? WHERE " + LIVE + " AND class_name = ?";
          change.audit(name);
          return change.tx().update(update, change.now(), school, change.now(), name);
        });
  }

  /** For opening the page as a class sees it. Its questions are charged like any others. */
  public static Write<Issued> preview(SchoolId school, String className, LinkCode code) {
    return Write.inSchool(
        Role.TEACHER,
        school,
        "link.previewed",
        change ->
            issue(
                change,
                Classes.require(change.tx(), school, className).name(),
                PREVIEW_LIFE,
                true,
                code));
  }

  private static Issued issue(
      Change change, String className, Duration life, boolean preview, LinkCode code) {
    var link = new Link(UUID.randomUUID(), className, change.now(), change.now().plus(life));
    int made =
        change
            .tx()
            .update(
                """
            INSERT INTO class_link (school_id, id, class_name, code_hash, preview, created_at, expires_at)
            VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
            """,
                change.school().id(),
                link.id(),
                className,
                code.hash().toString(),
                preview,
                link.createdAt(),
                link.expiresAt());
    if (made == 0) {
      // The same form again, so long after that its receipt has been swept.
      throw Refusal.of(Refusal.Code.DUPLICATE, "console.done_before");
    }
    change.audit(className);
    return new Issued(link, code);
  }

  private static String end(Change change, UUID link) {
    Tx tx = change.tx();
    SchoolId school = change.school().id();
    String className =
        tx.find(
                "SELECT class_name FROM class_link WHERE school_id = ? AND id = ? AND NOT preview",
                row -> row.text("class_name"),
                school,
                link)
            .orElseThrow(() -> Refusal.of(Refusal.Code.NOT_FOUND, "link.unknown"));
    String update = "UPDATE class_link SET revoked_at = ? WHERE " + LIVE + " AND id = ?";
    if (tx.update(update, change.now(), school, change.now(), link) == 0) {
      throw Refusal.of(Refusal.Code.CONFLICT, "link.already_ended");
    }
    return className;
  }
}
