package org.asunani.staff.calendar.closure;

import static org.asunani.staff.base.write.Role.TEACHER;

import java.util.List;
import java.util.Map;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.PreviewFlow;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.notice.source.ImportForm;

/** A school's days off from a file. */
public final class ClosureImportPages {
  private ClosureImportPages() {}

  public static List<Route> routes() {
    return new PreviewFlow(
            ClosurePages::school,
            ClosureImportPages::preview,
            ClosureImportPages::apply,
            v -> false)
        .routes("/schools/{school}/closures/import", TEACHER);
  }

  private static PageResponse preview(Visit v) {
    return v.page("closure/preview.jte", Map.of("file", read(v, PreviewFlow.file(v.form()))));
  }

  private static PageResponse apply(Visit v) {
    ClosureFile file = read(v, PreviewFlow.carried(v.form()));
    int added = v.write(file.write(v.school().id()));
    return v.done(
        v.schoolHref("closures"), "closure.done_imported", added, file.lines().size() - added);
  }

  private static ClosureFile read(Visit v, byte[] bytes) {
    var form = new ImportForm(v.form());
    return ClosureFile.read(
        bytes,
        form.dateOrder(),
        ImportChoices.yearStart(v.form().text("year")),
        v.school().today(v.now()));
  }
}
