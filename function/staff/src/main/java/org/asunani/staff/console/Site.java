package org.asunani.staff.console;

import java.time.Month;
import java.util.List;
import java.util.Optional;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.staff.member.Members;
import org.asunani.staff.teaching.link.PublicUrl;
import org.asunani.staff.write.StaffDatabase;

/**
 * What all of the console's requests share.
 *
 * @param routes in the menu's order; where two match a path, the first is taken
 */
public record Site(
    List<Route> routes,
    StaffDatabase database,
    PublicUrl publicUrl,
    Optional<String> firstAdmin,
    Month fiscalYearStart) {
  public static Site of(List<Route> routes, StaffDatabase database, Env env) {
    return new Site(
        routes,
        database,
        PublicUrl.from(env),
        Members.firstAdmin(env),
        Month.of(env.integer(Setting.ASUNANI_FISCAL_YEAR_START_MONTH, 4, 1, 12)));
  }
}
