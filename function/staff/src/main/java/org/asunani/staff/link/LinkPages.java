package org.asunani.staff.link;

import static org.asunani.staff.base.write.Role.TEACHER;

import com.google.common.collect.Multimaps;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.asunani.link.LinkCode;
import org.asunani.school.SchoolId;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.Classes;

/** Each class's links, and the sheet that is printed for a new one. */
public final class LinkPages {
  private LinkPages() {}

  public static List<Route> routes() {
    String base = "/schools/{school}/links";
    return List.of(
        Route.get(base, TEACHER, LinkPages::list).inMenu("sheet.links", Route.Heading.SET_UP),
        Route.post(base + "/new", TEACHER, LinkPages::create, LinkPages::list)
            .whenRepeated(v -> sheet(v, madeBefore(v))),
        Route.post(base + "/replace", TEACHER, LinkPages::replace, LinkPages::list)
            .whenRepeated(v -> sheet(v, madeBefore(v))),
        Route.post(base + "/revoke", TEACHER, LinkPages::revoke, LinkPages::list),
        Route.post(base + "/preview", TEACHER, LinkPages::preview, LinkPages::list)
            .whenRepeated(v -> studentPage(v, madeBefore(v))));
  }

  /** For the warnings on the pages where a teacher starts, or would see what a script did. */
  public static Map<Links.Link, List<Overuse>> overused(Visit v) {
    List<Overuse> recent = v.read(tx -> Overuse.recent(tx, v.school(), v.now()));
    return Multimaps.asMap(Multimaps.index(recent, Overuse::link));
  }

  /** When a link works. One that ends at midnight is said to last through the day before. */
  public static String period(Visit v, Links.Link link) {
    ZoneId zone = v.school().zone();
    String end =
        LocalTime.ofInstant(link.expiresAt(), zone).equals(LocalTime.MIDNIGHT)
            ? v.words().day(link.lastDay(zone))
            : v.words().time(link.expiresAt(), zone);
    Instant start = link.startsAt();
    return start != null && start.isAfter(v.now())
        ? v.t("sheet.period", v.words().day(LocalDate.ofInstant(start, zone)), end)
        : v.t("sheet.expires", end);
  }

  static PageResponse list(Visit v) {
    SchoolId school = v.school().id();
    var classes = v.read(tx -> Classes.of(tx, school));
    var links = v.read(tx -> Links.notEnded(tx, school, v.now()));
    return v.page(
        "link/list.jte", Map.of("only", v.forClass(), "classes", classes, "links", links));
  }

  private static PageResponse create(Visit v) {
    Form form = v.form();
    YearChoice year = YearChoice.startingOn(form.text("year"));
    var create =
        Links.create(v.school().id(), form.text("class"), year, form.text("own_label"), code(v));
    return sheet(v, v.write(create));
  }

  private static PageResponse replace(Visit v) {
    return sheet(v, v.write(Links.replace(v.school().id(), v.form().id("link"), code(v))));
  }

  private static PageResponse revoke(Visit v) {
    return v.done(
        v.classHref("links"),
        "sheet.revoked",
        v.write(Links.revoke(v.school().id(), v.form().id("link"))));
  }

  private static PageResponse preview(Visit v) {
    return studentPage(v, v.write(Links.preview(v.school().id(), v.form().text("class"), code(v))));
  }

  /** Made from the form's token, so that a double tap or a reload can show the same code. */
  private static LinkCode code(Visit v) {
    return LinkCode.from(v.secret("link code"));
  }

  private static Links.Issued madeBefore(Visit v) {
    return v.read(tx -> Links.withCodes(tx, v.school().id(), List.of(code(v)), v.now())).get(0);
  }

  private static PageResponse studentPage(Visit v, Links.Issued preview) {
    return PageResponse.redirect(v.site().publicUrl().of(preview.code()));
  }

  private static PageResponse sheet(Visit v, Links.Issued issued) {
    return QrSheetPages.show(v, TEACHER, new Links.Batch(v.school(), List.of(issued)));
  }
}
