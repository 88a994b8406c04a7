package org.asunani.staff.console;

import java.time.Month;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.asunani.config.Env;
import org.asunani.config.ModelInUse;
import org.asunani.money.Exchange;
import org.asunani.staff.base.address.PublicUrl;
import org.asunani.staff.base.fetch.SourceHosts;
import org.asunani.staff.money.ceiling.FiscalYear;
import org.asunani.staff.school.member.Members;
import org.asunani.staff.school.status.Statuses;

/**
 * What all of the console's requests share.
 *
 * @param routes in the menu's order; where two match a path, the first is taken
 * @param model empty where the deployment runs without one
 */
public record Site(
    List<Route> routes,
    Function<Visit, List<Banner>> banners,
    Exchange exchange,
    Optional<ModelInUse> model,
    Statuses statuses,
    PublicUrl publicUrl,
    Optional<String> firstAdmin,
    Month fiscalYearStart,
    SourceHosts sourceHosts) {
  public static Site of(List<Route> routes, Function<Visit, List<Banner>> banners, Env env) {
    return new Site(
        routes,
        banners,
        Exchange.from(env),
        ModelInUse.from(env),
        Statuses.from(env),
        PublicUrl.from(env),
        Members.firstAdmin(env),
        FiscalYear.start(env, Month.APRIL),
        SourceHosts.from(env));
  }
}
