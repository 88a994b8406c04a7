package org.asunani.staff.calendar.timetable.file;

import static org.asunani.staff.base.write.Role.TEACHER;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.asunani.school.SchoolClass;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.calendar.timetable.DayChange;
import org.asunani.staff.calendar.timetable.TimetablePages;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.PreviewFlow;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.notice.PersonalDetails;
import org.asunani.staff.school.Classes;

/** A whole school's timetable from a file. */
public final class TimetableImportPages {

  private TimetableImportPages() {}

  public static List<Route> routes() {
    String base = "/schools/{school}/timetable/import";
    var flow =
        new PreviewFlow(
            TimetableImportPages::form,
            TimetableImportPages::preview,
            TimetableImportPages::apply,
            v -> true);
    return flow.routes(
        base,
        TEACHER,
        Route.get(base, TEACHER, TimetableImportPages::form),
        Route.get(base + "/present.csv", TEACHER, TimetableImportPages::present));
  }

  private static PageResponse form(Visit v) {
    return v.page("timetable/import.jte", Map.of());
  }

  private static PageResponse present(Visit v) {
    SchoolId school = v.school().id();
    return PageResponse.csv(
        "timetable-" + school + ".csv", TimetableExport.write(TimetablePages.timetables(v)));
  }

  private static PageResponse preview(Visit v) {
    TimetableFile file = read(v, PreviewFlow.file(v.form()));
    Set<String> named = file.classes();
    Timetables timetables = TimetablePages.timetables(v);
    List<DayChange> changes = file.changes(timetables, /* despiteDaysOff= */ false);
    List<String> others =
        timetables.classes().stream()
            .map(SchoolClass::name)
            .filter(name -> !named.contains(name))
            .toList();
    return v.page(
        "timetable/preview.jte",
        Map.of(
            "file", file,
            "changes", changes,
            "onDaysOff", file.onDaysOff(timetables),
            "others", others,
            "personal", personalDetails(v, changes)));
  }

  private static Optional<Message> personalDetails(Visit v, List<DayChange> changes) {
    return v.read(tx -> new PersonalDetails(tx, v.school())).warning(changes, "");
  }

  private static PageResponse apply(Visit v) {
    SchoolId school = v.school().id();
    TimetableFile file = read(v, PreviewFlow.carried(v.form()));
    List<DayChange> wanted =
        file.changes(TimetablePages.timetables(v), /* despiteDaysOff= */ false);
    PersonalDetails.requireConfirmed(personalDetails(v, wanted), v.form().checked("personal"));
    List<DayChange> changes =
        v.writeIfStill(
            file.importInto(school, v.form().checked("despite_days_off")),
            change -> shown(file, Timetables.of(change)));
    long overridden = changes.stream().filter(DayChange::isOverridden).count();
    String outcome =
        overridden == 0 ? "timetable.days_changed" : "timetable.days_changed_but_closed";
    return v.done(v.schoolHref("timetable"), outcome, changes.size(), overridden);
  }

  /** So a tick never counts for a closure that the preview did not name. */
  private static List<List<DayChange>> shown(TimetableFile file, Timetables timetables) {
    return List.of(
        file.changes(timetables, /* despiteDaysOff= */ false), file.onDaysOff(timetables));
  }

  private static TimetableFile read(Visit v, byte[] bytes) {
    return TimetableFile.read(
        bytes,
        v.read(tx -> Classes.of(tx, v.school().id())),
        v.school().today(v.now()),
        /* forClass= */ null);
  }
}
