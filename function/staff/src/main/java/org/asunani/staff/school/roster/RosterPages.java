package org.asunani.staff.school.roster;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.PreviewFlow;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.roster.RosterImport.Removing;

/** Admin: schools, classes and staff from a file, with a preview. */
public final class RosterPages {
  public static final String PAGE = "/admin/roster";

  private RosterPages() {}

  public static List<Route> routes() {
    var flow =
        new PreviewFlow(RosterPages::form, RosterPages::preview, RosterPages::apply, v -> true);
    return flow.routes(
        PAGE,
        Role.ADMIN,
        Route.get(PAGE, Role.ADMIN, RosterPages::form)
            .inMenu("roster.roster", Route.Heading.SET_UP),
        Route.get(PAGE + "/template.csv", Role.ADMIN, RosterPages::template));
  }

  private static PageResponse form(Visit v) {
    return v.page("roster/upload.jte", Map.of());
  }

  private static PageResponse template(Visit v) {
    return PageResponse.csv("asunani-roster.csv", RosterFile.template(v.words()));
  }

  private static PageResponse preview(Visit v) {
    Form form = v.form();
    Roster roster =
        form.has(PreviewFlow.CARRIED)
            ? Roster.unpack(form.text(PreviewFlow.CARRIED))
            : Roster.read(PreviewFlow.file(form), v.now());
    RosterPlan plan =
        v.readAcrossSchools(
            tx -> RosterPlan.of(tx, roster, v.actor(), v.site().exchange(), v.now()));
    return v.page("roster/preview.jte", Map.of("roster", roster, "plan", plan));
  }

  private static PageResponse apply(Visit v) {
    Form form = v.form();
    var removing = new Removing(form.checked("remove_staff"), form.checked("retire_classes"));
    String shown = v.shown();
    RosterPlan done =
        v.write(
            RosterImport.of(
                Roster.unpack(form.text(PreviewFlow.CARRIED)),
                removing,
                v.actor(),
                v.site().exchange(),
                plan -> Fingerprint.require(shown, plan.shown())));
    Message summary = RosterImport.summary(done, removing);
    return done.unfunded.isPresent()
        ? v.done(
            ConsolePaths.SCHOOLS,
            "roster.done_at_zero",
            Message.of("roster.done", summary),
            done.unfunded.get().schools().size())
        : v.done(ConsolePaths.SCHOOLS, "roster.done", summary);
  }

  /** The steps that need no asking, under the name of their school or of the board. */
  public static Map<String, List<RosterChange>> bySchool(Visit v, RosterPlan plan) {
    Map<String, List<RosterChange>> steps = new LinkedHashMap<>();
    for (RosterChange step : plan.steps()) {
      if (Removing.NOTHING.applies(step.kind())) {
        steps.computeIfAbsent(place(v, plan, step), any -> new ArrayList<>()).add(step);
      }
    }
    return steps;
  }

  public static String place(Visit v, RosterPlan plan, RosterChange step) {
    SchoolId school = step.school();
    return school == null ? v.t("console.board") : plan.label(school);
  }
}
