package org.asunani.staff.school.roster;

import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.asunani.db.Columns;
import org.asunani.db.Tx;
import org.asunani.money.Exchange;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.files.table.BadLines;
import org.asunani.staff.lifecycle.retirement.ClassRetirement;
import org.asunani.staff.money.ceiling.CeilingGate;
import org.asunani.staff.school.member.Members.Member;
import org.asunani.staff.school.roster.RosterChange.Kind;
import org.asunani.staff.school.roster.RosterPlan.ClassIn;
import org.asunani.staff.school.setup.Directory;
import org.asunani.staff.school.setup.Schools;

/** Imports a roster in one write. */
public final class RosterImport {
  /** What becomes of the staff and the classes that are no longer in the file. */
  public record Removing(boolean staff, boolean classes) {
    public static final Removing NOTHING = new Removing(false, false);

    boolean applies(Kind kind) {
      return switch (kind) {
        case MISSING_ROLE -> staff;
        case MISSING_CLASS -> classes;
        default -> true;
      };
    }
  }

  private RosterImport() {}

  public static Write<RosterPlan> of(
      Roster roster, Removing removing, Actor actor, Exchange exchange) {
    return of(roster, removing, actor, exchange, plan -> {});
  }

  /** The check sees the plan as it stands behind the locks, and may refuse it. */
  static Write<RosterPlan> of(
      Roster roster,
      Removing removing,
      Actor actor,
      Exchange exchange,
      Consumer<RosterPlan> check) {
    return Write.forBoard(
        Role.ADMIN,
        "roster.imported",
        change -> {
          Tx tx = change.tx();
          Directory.lock(tx);
          lockSchools(tx, roster);
          RosterPlan plan = RosterPlan.of(tx, roster, actor, exchange, change.now());
          check.accept(plan);

          plan.unfunded = Schools.create(change, plan.newSchools, exchange);
          plan.edits.forEach((id, edit) -> change.include(Schools.edit(id, edit)));
          addClasses(change, plan.newClasses);
          moveClasses(change, plan.movedClasses);
          addMembers(change, plan.newMembers);
          if (removing.staff()) {
            removeMembers(change, plan.missingMembers);
          }
          if (removing.classes()) {
            plan.missingClasses.forEach(
                one -> change.include(ClassRetirement.retire(one.school(), one.name())));
          }
          change.audit(summary(plan, removing).toString());
          return plan;
        });
  }

  /** How much an import changes. */
  public static Message summary(RosterPlan plan, Removing removing) {
    return Message.of(
        "roster.summary",
        plan.newSchools.size(),
        plan.newClasses.size(),
        plan.newMembers.size(),
        plan.edits.size(),
        plan.movedClasses.size(),
        removing.staff() ? plan.missingMembers.size() : 0,
        removing.classes() ? plan.missingClasses.size() : 0);
  }

  private static void lockSchools(Tx tx, Roster roster) {
    Map<SchoolId, School> stored = Maps.uniqueIndex(School.allEvenClosed(tx), School::id);
    var schools = List.copyOf(new ListedSchools(roster, stored, BadLines.all()).schools.keySet());
    // Only a roster that adds a school gives out money, so no other keeps Finance waiting.
    if (!stored.keySet().containsAll(schools)) {
      CeilingGate.lock(tx);
    }
    Directory.open(
        tx,
        () ->
            tx.list(
                "SELECT FROM school WHERE school_id = ANY (?::text[]) ORDER BY school_id FOR NO KEY UPDATE",
                row -> true,
                (Object) Columns.of(schools, id -> id)));
  }

  private static void addClasses(Change change, List<ClassIn> classes) {
    write(
        change.tx(),
        """
        INSERT INTO school_class (school_id, name, year_group)
        SELECT * FROM unnest(?::text[], ?::text[], ?::text[]) ON CONFLICT DO NOTHING
        """,
        classes);
    change.auditAs("school.class_added", classes, ClassIn::school, ClassIn::name);
  }

  private static void moveClasses(Change change, List<ClassIn> classes) {
    write(
        change.tx(),
        """
        UPDATE school_class stored SET year_group = moved.year_group
        FROM unnest(?::text[], ?::text[], ?::text[]) AS moved (school_id, name, year_group)
        WHERE stored.school_id = moved.school_id AND stored.name = moved.name
        """,
        classes);
    change.auditAs(
        "school.class_moved",
        classes,
        ClassIn::school,
        one -> one.name() + " → " + Objects.requireNonNullElse(one.yearGroup(), "-"));
  }

  private static void write(Tx tx, String sql, List<ClassIn> classes) {
    Directory.open(
        tx,
        () ->
            tx.update(
                sql,
                Columns.of(classes, ClassIn::school),
                Columns.of(classes, ClassIn::name),
                Columns.of(classes, ClassIn::yearGroup)));
  }

  /** Giving one role takes no school's lock, so one of these may have been given just now. */
  private static void addMembers(Change change, List<Member> members) {
    write(
        change,
        "member.added",
        """
        INSERT INTO staff_member (email, role, school_id)
        SELECT email, lower(role), school_id
        FROM unnest(?::text[], ?::text[], ?::text[]) AS added (email, role, school_id)
        ON CONFLICT DO NOTHING
        """,
        members);
  }

  private static void removeMembers(Change change, List<Member> members) {
    write(
        change,
        "member.removed",
        """
        DELETE FROM staff_member held
        USING unnest(?::text[], ?::text[], ?::text[]) AS gone (email, role, school_id)
        WHERE held.email = gone.email AND held.role = lower(gone.role)
          AND coalesce(held.school_id, '') = coalesce(gone.school_id, '')
        """,
        members);
  }

  private static void write(Change change, String action, String sql, List<Member> members) {
    change
        .tx()
        .update(
            sql,
            Columns.of(members, Member::email),
            Columns.of(members, Member::role),
            Columns.of(members, Member::school));
    change.auditAs(action, members, Member::school, Member::toString);
  }
}
