package org.asunani.staff.admin.audit;

import com.google.common.primitives.Longs;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.shared.input.Typed;

/** The audit trail. Nothing here, or in the database's grants, can change it. */
public final class AuditPages {
  private static final int PAGE_SIZE = 100;

  private AuditPages() {}

  public static List<Route> routes() {
    return List.of(Route.forAllStaff("/audit", AuditPages::list).inMenu("audit.title"));
  }

  private static PageResponse list(Visit v) {
    String school = Typed.plain(v.query().text("school")).toLowerCase(Locale.ROOT);
    long before =
        Objects.requireNonNullElse(Longs.tryParse(v.query().text("before")), Long.MAX_VALUE);
    List<AuditEvent> events =
        v.readAcrossSchools(
            tx -> AuditEvent.visibleTo(tx, v.actor(), school, before, PAGE_SIZE + 1));
    String older =
        events.size() > PAGE_SIZE
            ? Visit.href("/audit", "school", school, "before", events.get(PAGE_SIZE - 1).id())
            : "";
    return v.page(
        "audit.jte", Map.of("events", events.stream().limit(PAGE_SIZE).toList(), "older", older));
  }
}
