package org.asunani.staff.calendar.closure;

import static org.asunani.staff.base.write.Role.TEACHER;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.files.DateOrder;
import org.asunani.staff.files.ImportChoices;

/** A school's days off from a file. The preview carries the file to the form that adds them. */
public final class ClosureImportPages {
  private ClosureImportPages() {}

  public static List<Route> routes() {
    String base = "/schools/{school}/closures/import";
    return List.of(
        Route.upload(base, TEACHER, ClosureImportPages::preview, ClosurePages::school),
        Route.upload(base + "/apply", TEACHER, ClosureImportPages::apply, ClosurePages::school));
  }

  private static PageResponse preview(Visit v) {
    byte[] bytes = v.form().requireFile("file").bytes();
    return v.page(
        "closure/preview.jte",
        Map.of("file", read(v, bytes), "encoded", Base64.getEncoder().encodeToString(bytes)));
  }

  private static PageResponse apply(Visit v) {
    ClosureFile file = read(v, v.form().previewedFile());
    int added = v.write(file.write(v.school().id()));
    return v.done(
        ClosurePages.here(v), "closure.done_imported", added, file.lines().size() - added);
  }

  private static ClosureFile read(Visit v, byte[] bytes) {
    String order = v.form().text("order");
    return ClosureFile.read(
        bytes,
        order.isEmpty()
            ? null
            : Typed.choice("order", Message.of("import.order"), order, DateOrder.class),
        ImportChoices.yearStart(v.form().text("year")),
        v.school().today(v.now()));
  }
}
