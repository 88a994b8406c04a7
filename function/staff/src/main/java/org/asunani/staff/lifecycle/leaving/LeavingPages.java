package org.asunani.staff.lifecycle.leaving;

import static org.asunani.staff.base.address.ConsolePaths.SCHOOLS;

import java.util.List;
import java.util.Map;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.safeguarding.UnseenCalls;

/** Each role downloads what it may read, and an admin closes the school. */
public final class LeavingPages {
  private static final String LEAVING = SCHOOLS + "/{school}/leaving";
  private static final String EXPORT = "/schools/{school}/export";

  private LeavingPages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(EXPORT, Role.TEACHER, LeavingPages::files)
            .inMenu("export.title", Route.Heading.RECORDS),
        Route.get(EXPORT + "/file", Role.TEACHER, LeavingPages::file),
        Route.get(EXPORT + "/originals", Role.TEACHER, LeavingPages::originals),
        Route.get(LEAVING, Role.ADMIN, LeavingPages::show),
        Route.get(LEAVING + "/roster.csv", Role.ADMIN, LeavingPages::roster),
        Route.post(LEAVING, Role.ADMIN, LeavingPages::close, LeavingPages::show));
  }

  private static PageResponse files(Visit v) {
    var files = v.read(tx -> Export.content(tx, v.school(), v.now()));
    boolean hasOriginals = v.read(tx -> AttachmentExport.of(tx, v.school().id())).isPresent();
    return v.page("export/files.jte", Map.of("files", files, "hasOriginals", hasOriginals));
  }

  /** It is streamed, so Cloud Run's bound of 32 MB on a reply does not apply. */
  private static PageResponse originals(Visit v) {
    SchoolId school = v.school().id();
    AttachmentExport zip =
        v.read(tx -> AttachmentExport.of(tx, school))
            .orElseThrow(() -> Refusal.of(Refusal.Code.NOT_FOUND, "export.no_file"));
    return PageResponse.zip(
        school + "-" + AttachmentExport.NAME,
        out -> zip.write(file -> v.read(tx -> file.read(tx, school)), out));
  }

  private static PageResponse file(Visit v) {
    return v.read(tx -> Export.content(tx, v.school(), v.now())).stream()
        .filter(file -> file.name().equals(v.query().text("name")))
        .findFirst()
        .map(file -> download(v.school().id(), file))
        .orElseThrow(() -> Refusal.of(Refusal.Code.NOT_FOUND, "export.no_file"));
  }

  private static PageResponse roster(Visit v) {
    String typed = v.query().text("as");
    SchoolId as = typed.isBlank() ? v.school().id() : School.parseId(typed);
    return download(as, v.read(tx -> Export.roster(tx, v.school(), as)));
  }

  private static PageResponse download(SchoolId school, Export.CsvFile file) {
    return PageResponse.csv(school + "-" + file.name(), file.text());
  }

  private static PageResponse show(Visit v) {
    boolean unseen = v.read(tx -> !UnseenCalls.in(tx, List.of(v.school().id())).isEmpty());
    return v.page("closing/school.jte", Map.of("unseenCall", unseen));
  }

  private static PageResponse close(Visit v) {
    v.write(Closing.of(v.school().id(), v.form().text("confirm")));
    return v.done(SCHOOLS, "closing.done", v.nameOf(v.school()));
  }
}
