package org.asunani.staff;

import java.util.ArrayList;
import java.util.List;
import org.asunani.staff.console.HomePages;
import org.asunani.staff.console.Route;

/** Everything that the console serves. The menu follows this order. */
public final class Routes {
  /** The files in staff/assets. */
  static final List<String> ASSETS = List.of("console.css", "console.js", "icon.svg");

  private Routes() {}

  public static List<Route> all() {
    List<Route> routes = new ArrayList<>(HomePages.routes());
    // Teacher and Safeguarding, under /schools/{school}

    // Finance, Admin and the audit trail
    return List.copyOf(routes);
  }
}
