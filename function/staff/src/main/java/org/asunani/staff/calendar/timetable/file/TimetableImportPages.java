package org.asunani.staff.calendar.timetable.file;

import static org.asunani.staff.base.write.Role.TEACHER;
import static org.asunani.staff.console.SchoolForms.href;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.calendar.timetable.DayChange;
import org.asunani.staff.calendar.timetable.TimetablePages;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.Classes;

/**
 * A whole school's timetable from a file. The preview carries the file to the form that applies it.
 */
public final class TimetableImportPages {

  private TimetableImportPages() {}

  public static List<Route> routes() {
    String base = "/schools/{school}/timetable/import";
    return List.of(
        Route.get(base, TEACHER, TimetableImportPages::form),
        Route.get(base + "/present.csv", TEACHER, TimetableImportPages::present),
        Route.upload(base, TEACHER, TimetableImportPages::upload, TimetableImportPages::form),
        Route.upload(
            base + "/apply", TEACHER, TimetableImportPages::apply, TimetableImportPages::refused));
  }

  private static PageResponse form(Visit v) {
    return v.page("timetable/import.jte", Map.of());
  }

  private static PageResponse present(Visit v) {
    SchoolId school = v.school().id();
    return PageResponse.csv(
        "timetable-" + school + ".csv", TimetableFile.write(TimetablePages.timetables(v)));
  }

  private static PageResponse upload(Visit v) {
    return preview(v, v.form().requireFile("file").bytes());
  }

  private static PageResponse preview(Visit v, byte[] bytes) {
    TimetableFile file = read(v, bytes);
    Set<String> named = file.classes();
    Timetables timetables = TimetablePages.timetables(v);
    return v.page(
        "timetable/preview.jte",
        Map.of(
            "file", file,
            "changes", file.changes(timetables),
            "others",
                timetables.classes().stream()
                    .map(SchoolClass::name)
                    .filter(name -> !named.contains(name))
                    .toList(),
            "encoded", Base64.getEncoder().encodeToString(bytes)));
  }

  private static PageResponse apply(Visit v) {
    SchoolId school = v.school().id();
    TimetableFile file = read(v, v.form().previewedFile());
    List<DayChange> changes =
        v.writeIfStill(file.importInto(school), change -> file.changes(Timetables.of(change)));
    long overridden = changes.stream().filter(DayChange::isOverridden).count();
    String outcome =
        overridden == 0 ? "timetable.days_changed" : "timetable.days_changed_but_closed";
    return v.done(href(v, "timetable"), outcome, changes.size(), overridden);
  }

  /** The preview is shown afresh, unless the file can no longer be imported. */
  private static PageResponse refused(Visit v) {
    try {
      return preview(v, v.form().previewedFile());
    } catch (Refusal e) {
      return form(v);
    }
  }

  private static TimetableFile read(Visit v, byte[] bytes) {
    return TimetableFile.read(
        bytes, v.read(tx -> Classes.of(tx, v.school().id())), v.school().today(v.now()));
  }
}
