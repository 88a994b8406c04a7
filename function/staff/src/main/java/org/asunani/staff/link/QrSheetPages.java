package org.asunani.staff.link;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.asunani.link.LinkCode;
import org.asunani.school.SchoolId;
import org.asunani.school.SchoolYear;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.tenant.Plan;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/**
 * All of a school's sheets at once. Admins can print them too, since they set schools up; that
 * opens none of a teacher's pages to them.
 */
public final class QrSheetPages {
  private QrSheetPages() {}

  public static List<Route> routes() {
    String ofAdmins = "/admin/schools/{school}/sheets";
    return List.of(
        printing("/schools/{school}/links/sheets", Role.TEACHER, LinkPages::list),
        Route.get(ofAdmins, Role.ADMIN, QrSheetPages::form),
        printing(ofAdmins, Role.ADMIN, QrSheetPages::form));
  }

  /** The year in force and the next, for a form. After an early start they are one. */
  public static Map<String, String> years(Visit v) {
    SchoolYear inForce = v.school().yearInForce(v.now());
    SchoolYear next = v.school().nextYear(v.now());
    Map<String, String> years = new LinkedHashMap<>();
    years.put(
        YearChoice.value(inForce),
        v.t("sheet.this_year", Message.year(inForce), v.words().day(inForce.lastDay())));
    years.putIfAbsent(
        YearChoice.value(next),
        v.t("sheet.next_year", Message.year(next), v.words().day(next.firstDay())));
    return years;
  }

  /** In a year's last weeks, a whole school's sheets are most likely for the next. */
  public static String likelyYear(Visit v) {
    SchoolYear inForce = v.school().yearInForce(v.now());
    return YearChoice.value(Reminder.yearIsEnding(v.school(), v.now()) ? inForce.next() : inForce);
  }

  private static Route printing(String path, Role role, Route.Handler form) {
    return Route.post(path, role, v -> show(v, role, create(v, role)), form)
        .whenRepeated(v -> show(v, role, madeBefore(v)));
  }

  private static PageResponse form(Visit v) {
    return v.page("link/print.jte", Map.of());
  }

  private static Links.Batch create(Visit v, Role role) {
    Form form = v.form();
    var order =
        new Links.Order(
            YearChoice.startingOn(form.text("year")),
            form.text("label"),
            form.checked("only_missing"));
    return v.write(Links.createForAll(role, v.school().id(), order, sheet -> code(v, sheet)));
  }

  /** By number and not by class, so that a reload finds a class that has been renamed. */
  private static LinkCode code(Visit v, int sheet) {
    return LinkCode.from(v.secret("link code " + sheet));
  }

  private static Links.Batch madeBefore(Visit v) {
    List<LinkCode> codes =
        IntStream.range(0, Plan.LARGE.links()).mapToObj(sheet -> code(v, sheet)).toList();
    return new Links.Batch(
        v.school(), v.read(tx -> Links.withCodes(tx, v.school().id(), codes, v.now())));
  }

  /** No redirect: the codes are never stored, and must not travel in a cookie or an address. */
  static PageResponse show(Visit v, Role role, Links.Batch batch) {
    SchoolId school = v.school().id();
    return v.page(
        "link/sheets.jte",
        Map.of(
            "sheets",
            QrSheet.of(batch, v.site().publicUrl()),
            "back",
            role == Role.ADMIN ? ConsolePaths.admin(school) : v.classHref("links")));
  }
}
