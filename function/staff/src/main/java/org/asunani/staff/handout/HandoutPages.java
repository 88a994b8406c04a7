package org.asunani.staff.handout;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.config.ModelInUse;
import org.asunani.staff.base.text.StaffLanguage;
import org.asunani.staff.base.text.Words;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/** The letter to guardians and the teacher's guide, each one printed page. */
public final class HandoutPages {
  private HandoutPages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get("/schools/{school}/letter", Role.TEACHER, HandoutPages::letter)
            .inMenu("letter.menu", Route.Heading.SET_UP),
        Route.get("/admin/schools/{school}/letter", Role.ADMIN, HandoutPages::letter),
        Route.get("/schools/{school}/guide", Role.TEACHER, HandoutPages::guide)
            .inMenu("guide.title", Route.Heading.SET_UP));
  }

  /** A family's language need not be the console's. */
  private static PageResponse letter(Visit v) {
    String asked = v.query().text("in");
    StaffLanguage language =
        Arrays.stream(StaffLanguage.values())
            .filter(each -> each.tag().equals(asked))
            .findFirst()
            .orElse(v.words().language());
    var words = new Words(language, v.words().currency());
    Letter letter = v.read(tx -> Letter.read(tx, v.school(), model(v), words, v.now()));
    return v.page("handout/letter.jte", Map.of("letter", letter));
  }

  private static PageResponse guide(Visit v) {
    return v.page("handout/guide.jte", Map.of("asks", model(v).isPresent()));
  }

  private static Optional<ModelInUse> model(Visit v) {
    return v.site().model().filter(model -> v.school().usesModel());
  }
}
