package org.asunani.staff.use;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.money.ceiling.FiscalYear;

/** Finance and admins: a fiscal year's use, and the schools that have gone quiet. */
public final class UsePages {
  private static final int EARLIEST_YEAR = 2000;

  private UsePages() {}

  public static List<Route> routes() {
    return List.of(
        route("/use", UsePages::year).inMenu("use.title", Route.Heading.RECORDS),
        route("/use/months.csv", UsePages::months),
        route("/use/schools/{school}/days.csv", UsePages::days));
  }

  /** For teachers' pages. */
  public static Map<String, Long> openedInSevenDays(Visit v) {
    return v.read(tx -> Use.openedInSevenDays(tx, v.school(), v.now()));
  }

  private static Route route(String path, Route.Handler page) {
    return Route.get(path, Role.FINANCE, page).alsoFor(Role.ADMIN);
  }

  private static PageResponse year(Visit v) {
    return v.readPage(
        "use/year.jte",
        tx -> {
          ZoneId zone = School.commonZone(tx);
          LocalDate today = LocalDate.ofInstant(v.now(), zone);
          var year = new YearOfUse(tx, askedYear(v, zone));
          boolean running = !year.last().isBefore(YearMonth.from(today));
          return Map.of(
              "year",
              year,
              "today",
              today,
              "running",
              running,
              "countedFrom",
              YearOfUse.countedFrom(tx, "use_counted_from", zone),
              "loadsFrom",
              YearOfUse.countedFrom(tx, "loads_counted_from", zone),
              "inactive",
              running ? Inactivity.ofAll(tx, v.now()) : List.of());
        });
  }

  private static PageResponse months(Visit v) {
    YearOfUse year =
        v.readAcrossSchools(tx -> new YearOfUse(tx, askedYear(v, School.commonZone(tx))));
    return PageResponse.csv(
        "asunani-use-" + year.first().getYear() + ".csv", UseFiles.months(year, v.words()));
  }

  private static PageResponse days(Visit v) {
    School school = v.school();
    YearMonth first = askedYear(v, school.zone());
    return PageResponse.csv(
        "asunani-use-" + first.getYear() + "-" + school.id() + ".csv",
        v.read(tx -> UseFiles.days(tx, school, first, v.words())));
  }

  /** Its first month. A year that has not begun has no figures, so the present one stands in. */
  private static YearMonth askedYear(Visit v, ZoneId zone) {
    YearMonth present =
        FiscalYear.containing(YearMonth.from(v.now().atZone(zone)), v.site().fiscalYearStart())
            .first();
    String typed = v.query().text("year");
    if (typed.isEmpty()) {
      return present;
    }
    int asked = Typed.count("year", Message.of("use.year"), typed, EARLIEST_YEAR, 9999);
    return present.withYear(Math.min(asked, present.getYear()));
  }
}
