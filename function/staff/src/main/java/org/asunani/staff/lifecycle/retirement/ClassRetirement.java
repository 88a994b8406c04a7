package org.asunani.staff.lifecycle.retirement;

import java.time.Instant;
import java.util.List;
import org.asunani.db.Tx;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.RetirementScope;

/** Retires one class, with all that it has. */
public final class ClassRetirement {

  private ClassRetirement() {}

  /** What retiring a class ends, beside its timetable and closures. */
  public record Holdings(
      SchoolClass of, long links, List<String> notices, List<String> subscriptions) {
    Holdings(SchoolClass of, Retirement going) {
      this(of, going.links().names().size(), going.liveTitles(), going.endingSubscriptions());
    }

    public Message counts() {
      return Message.of("school.holdings", links, notices.size(), subscriptions.size());
    }
  }

  public static Holdings holdings(Tx tx, School school, Instant now, String typedName) {
    SchoolClass found = Classes.require(tx, school.id(), typedName);
    return new Holdings(
        found, Retirement.of(tx, school.id(), RetirementScope.ofClass(found.name()), now));
  }

  /** Ends a class's links, notices, subscriptions, timetable and closures. */
  public static Write<Holdings> retire(SchoolId school, String typedName) {
    return Write.inSchool(
        Role.ADMIN,
        school,
        "school.class_retired",
        change -> {
          Tx tx = change.tx();
          SchoolClass found = Classes.require(tx, school, typedName);
          var going =
              Retirement.of(tx, school, RetirementScope.ofClass(found.name()), change.now());
          going.apply();
          Classes.markRetired(tx, school, found.name(), change.now());
          change.audit(found.name());
          return new Holdings(found, going);
        });
  }
}
