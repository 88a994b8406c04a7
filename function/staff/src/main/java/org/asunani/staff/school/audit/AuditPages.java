package org.asunani.staff.school.audit;

import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/** The audit trail. Nothing here, or in the database's grants, can change it. */
public final class AuditPages {
  private AuditPages() {}

  public static List<Route> routes() {
    return List.of(
        Route.forAllStaff("/audit", AuditPages::list).inMenu("audit.title", Route.Heading.RECORDS));
  }

  private static PageResponse list(Visit v) {
    String school = Typed.plain(v.query().text("school"));
    long before =
        Objects.requireNonNullElse(Longs.tryParse(v.query().text("before")), Long.MAX_VALUE);
    AuditTrail trail =
        v.readAcrossSchools(tx -> AuditTrail.visibleTo(tx, v.actor(), school, before));
    String older =
        trail.older() > 0 ? Visit.href("/audit", "school", school, "before", trail.older()) : "";
    return v.page("audit.jte", Map.of("events", trail.events(), "older", older));
  }
}
