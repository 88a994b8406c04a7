package org.asunani.staff.question.masking;

import static org.asunani.staff.base.write.Role.TEACHER;

import java.util.List;
import java.util.Map;
import org.asunani.school.SchoolId;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/** The page on which a school keeps its names to mask. */
public final class MaskedNamePages {
  private MaskedNamePages() {}

  public static List<Route> routes() {
    String path = "/schools/{school}/names";
    return List.of(
        Route.get(path, TEACHER, MaskedNamePages::show)
            .inMenu("masking.names", Route.Heading.SET_UP),
        Route.post(path, TEACHER, MaskedNamePages::save, MaskedNamePages::show));
  }

  private static PageResponse show(Visit v) {
    List<String> names = v.read(tx -> MaskedNames.of(tx, v.school().id()));
    return v.page("masking/names.jte", Map.of("names", names));
  }

  private static PageResponse save(Visit v) {
    SchoolId school = v.school().id();
    int names =
        v.writeIfStill(
            MaskedNames.set(school, v.form().text("names")),
            change -> MaskedNames.of(change.tx(), school));
    return v.done(v.schoolHref("names"), "masking.done", names);
  }
}
