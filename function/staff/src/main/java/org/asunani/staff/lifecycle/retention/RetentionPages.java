package org.asunani.staff.lifecycle.retention;

import static org.asunani.staff.base.address.ConsolePaths.RETENTION;

import java.util.List;
import java.util.Map;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/** Admin: how long records are kept. */
public final class RetentionPages {

  private RetentionPages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(RETENTION, Role.ADMIN, RetentionPages::show)
            .inMenu("retention.title", Route.Heading.SET_UP),
        Route.post(RETENTION, Role.ADMIN, RetentionPages::set, RetentionPages::show),
        Route.post(
            RETENTION + "/confirm", Role.ADMIN, RetentionPages::confirm, RetentionPages::show));
  }

  private static PageResponse show(Visit v) {
    return v.readPage("retention/periods.jte", tx -> Map.of("retention", Retention.read(tx)));
  }

  private static PageResponse set(Visit v) {
    return save(v, Retention.setHelpCallDays(v.form().text("help_call_days")));
  }

  private static PageResponse confirm(Visit v) {
    return save(v, Retention.confirmWarning());
  }

  private static PageResponse save(Visit v, Write<?> write) {
    v.writeIfStill(write, change -> Retention.locked(change.tx()).helpCallDays());
    return v.done(RETENTION, "console.saved");
  }
}
