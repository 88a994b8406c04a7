package org.asunani.staff.admin.year;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.asunani.school.SchoolId;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.SchoolForms;
import org.asunani.staff.console.Visit;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.shared.write.Role;
import org.jspecify.annotations.Nullable;

/** Admin: starting the new year in one school or in many. Teacher: reviewing what stayed. */
public final class NewYearPages {
  public static final String ALL = "/admin/new-year";
  private static final String ONE = "/admin/schools/{school}/new-year";

  /** The outcome travels in a cookie. The page itself shows where every school stands. */
  private static final int REFUSALS_NAMED = 3;

  /** One school in the list of all. It has no preview once its year is started. */
  public record Line(Due due, @Nullable NewYear preview, boolean passedOver) {
    /** Names the year too, so that a page left open cannot start a later one. */
    public String choice() {
      return NewYearPages.choice(due);
    }
  }

  private NewYearPages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(ALL, Role.ADMIN, NewYearPages::list).inMenu("year.title"),
        Route.post(ALL, Role.ADMIN, NewYearPages::startChosen, NewYearPages::list),
        Route.get(ONE, Role.ADMIN, NewYearPages::show),
        Route.post(ONE, Role.ADMIN, NewYearPages::start, NewYearPages::show),
        Route.get("/schools/{school}/notices/review", Role.TEACHER, NewYearPages::review));
  }

  public static String href(SchoolId school) {
    return SchoolForms.adminHref(school) + "/new-year";
  }

  private static PageResponse show(Visit v) {
    SchoolId school = v.school().id();
    Map<String, ?> shown =
        v.read(
            tx -> {
              Due due = Due.of(tx, school, v.now());
              if (due.isStarted()) {
                return Map.of("due", due, "review", Staying.of(tx, due.school(), v.now()));
              }
              NewYear preview = NewYear.preview(tx, school, v.now());
              return Map.of(
                  "due",
                  due,
                  "review",
                  preview.review(tx, v.now()),
                  "preview",
                  preview,
                  "shown",
                  preview.fingerprint());
            });
    return v.page("year/school.jte", shown);
  }

  private static PageResponse start(Visit v) {
    SchoolId school = v.school().id();
    String shown = v.form().text(SchoolForms.BEGAN_FROM);
    NewYear started =
        v.write(
            NewYear.start(
                school,
                found -> {
                  if (!found.fingerprint().equals(shown)) {
                    throw Refusal.of(Refusal.Code.CONFLICT, "year.changed_meanwhile");
                  }
                }));
    return v.done(href(school), "year.done", Message.year(started.year()));
  }

  private static PageResponse review(Visit v) {
    return v.page(
        "year/review.jte", Map.of("review", v.read(tx -> Staying.of(tx, v.school(), v.now()))));
  }

  private static PageResponse list(Visit v) {
    List<Line> lines =
        v.readAcrossSchools(
            tx -> {
              List<Due> all = Due.ofAll(tx, v.now());
              List<Line> read = new ArrayList<>();
              for (Due due : all) {
                SchoolId school = due.school().id();
                tx.enterSchool(school);
                NewYear preview = due.isStarted() ? null : NewYear.preview(tx, school, v.now());
                read.add(new Line(due, preview, due.isNewAmong(all)));
              }
              return read;
            });
    return v.page("year/all.jte", Map.of("lines", lines));
  }

  /** A write for each school, so that one which is busy does not hold back the others. */
  private static PageResponse startChosen(Visit v) {
    List<String> choices = v.form().texts("school");
    if (choices.isEmpty()) {
      throw Refusal.of(Refusal.Code.CONFLICT, "year.none_chosen");
    }
    List<Due> chosen =
        v.readAcrossSchools(tx -> Due.ofAll(tx, v.now())).stream()
            .filter(due -> choices.contains(choice(due)))
            .toList();
    if (chosen.size() < choices.size()) {
      throw Refusal.of(Refusal.Code.CONFLICT, "year.changed_meanwhile");
    }
    List<Refusal.Problem> refused = new ArrayList<>();
    for (Due due : chosen) {
      try {
        String year = Fingerprint.of(due.year());
        v.write(NewYear.start(due.school().id(), found -> Fingerprint.require(year, found.year())));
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

  private static String choice(Due due) {
    return due.school().id() + " " + due.year().firstDay();
  }
}
