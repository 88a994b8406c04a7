package org.asunani.staff.lifecycle.year;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/** Admin: starting the new year in one school or in many. Teacher: reviewing what stayed. */
public final class NewYearPages {
  public static final String ALL = "/admin/new-year";
  private static final String ONE = "/admin/schools/{school}/new-year";

  /** The outcome travels in a cookie. The page itself shows where every school stands. */
  private static final int REFUSALS_NAMED = 3;

  private NewYearPages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(ALL, Role.ADMIN, NewYearPages::list).inMenu("year.title", Route.Heading.SET_UP),
        Route.post(ALL + "/check", Role.ADMIN, NewYearPages::check, NewYearPages::list),
        Route.post(ALL, Role.ADMIN, NewYearPages::startChosen, NewYearPages::check),
        Route.get(ONE, Role.ADMIN, NewYearPages::show),
        Route.post(ONE, Role.ADMIN, NewYearPages::start, NewYearPages::show),
        Route.get("/schools/{school}/notices/review", Role.TEACHER, NewYearPages::review));
  }

  private static PageResponse show(Visit v) {
    SchoolId school = v.school().id();
    return v.readPage(
        "year/school.jte",
        tx -> {
          DueYear due = DueYear.of(tx, school, v.now());
          if (due.isStarted()) {
            return Map.of("due", due, "review", CarriedOver.of(tx, due.school(), v.now()));
          }
          NewYear preview = NewYear.preview(tx, school, v.now());
          return Map.of("due", due, "review", preview.review(tx, v.now()), "preview", preview);
        });
  }

  private static PageResponse start(Visit v) {
    SchoolId school = v.school().id();
    NewYear started = start(v, school, v.shown());
    return v.done(ConsolePaths.newYear(school), "year.done", Message.year(started.year()));
  }

  @CanIgnoreReturnValue
  private static NewYear start(Visit v, SchoolId school, String shown) {
    return v.write(
        NewYear.start(
            school,
            found -> {
              Fingerprint.require(shown, found.shown(), "year.changed_meanwhile");
              requireMeant(v, found.due());
            }));
  }

  private static void requireMeant(Visit v, DueYear due) {
    if (due.isFarOff(v.now()) && !v.form().checked("early")) {
      throw Refusal.invalid("early", "year.tick_early", DueYear.USUAL_DAYS_AHEAD);
    }
  }

  private static PageResponse review(Visit v) {
    return v.page(
        "year/review.jte", Map.of("review", v.read(tx -> CarriedOver.of(tx, v.school(), v.now()))));
  }

  private static PageResponse list(Visit v) {
    return v.readPage("year/all.jte", tx -> Map.of("all", DueYear.ofAll(tx, v.now())));
  }

  private static PageResponse check(Visit v) {
    List<NewYear> previews =
        v.readAcrossSchools(
            tx ->
                chosen(v, tx).stream()
                    .filter(due -> !due.isStarted())
                    .map(due -> NewYear.preview(tx, due.school().id(), v.now()))
                    .toList());
    if (previews.isEmpty() && v.problems().isEmpty()) {
      throw Refusal.of(Refusal.Code.CONFLICT, "year.none_chosen");
    }
    return previews.isEmpty() ? list(v) : v.page("year/check.jte", Map.of("previews", previews));
  }

  private static List<DueYear> chosen(Visit v, Tx tx) {
    List<String> ids = v.form().texts("school");
    return DueYear.ofAll(tx, v.now()).stream()
        .filter(due -> ids.contains(due.school().id().value()))
        .toList();
  }

  /** A write for each school, so that one which is busy does not hold back the others. */
  private static PageResponse startChosen(Visit v) {
    List<DueYear> chosen = v.readAcrossSchools(tx -> chosen(v, tx));
    if (chosen.isEmpty()) {
      throw Refusal.of(Refusal.Code.CONFLICT, "year.none_chosen");
    }
    chosen.forEach(due -> requireMeant(v, due));
    List<Refusal.Problem> refused = new ArrayList<>();
    for (DueYear due : chosen) {
      try {
        start(v, due.school().id(), v.form().text("shown-" + due.school().id()));
      } catch (Refusal refusal) {
        Message why = refusal.problems().get(0).message();
        refused.add(new Refusal.Problem(null, Message.of("year.of", due.school().id(), why)));
      }
    }
    int started = chosen.size() - refused.size();
    if (started == 0) {
      throw new Refusal(Refusal.Code.CONFLICT, refused);
    } else if (refused.isEmpty()) {
      return v.done(ALL, "year.done_all", started);
    }
    String named =
        refused.stream().limit(REFUSALS_NAMED).map(it -> v.t(it.message())).collect(joining(" "));
    return v.done(ALL, "year.done_some", started, refused.size(), named);
  }
}
