package org.asunani.staff.teaching.link;

import static org.asunani.staff.shared.write.Role.TEACHER;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.asunani.school.SchoolId;
import org.asunani.staff.admin.Classes;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/** Each class's links, and the sheet that is printed for a new one. */
public final class LinkPages {
  private LinkPages() {}

  public static List<Route> routes() {
    String base = "/schools/{school}/links";
    return List.of(
        Route.get(base, TEACHER, LinkPages::list).inMenu("sheet.links"),
        Route.post(base + "/new", TEACHER, LinkPages::create, LinkPages::list),
        Route.post(base + "/replace", TEACHER, LinkPages::replace, LinkPages::list),
        Route.post(base + "/revoke", TEACHER, LinkPages::revoke, LinkPages::list),
        Route.post(base + "/preview", TEACHER, LinkPages::preview, LinkPages::list));
  }

  public static String href(SchoolId school) {
    return "/schools/" + school + "/links";
  }

  /** For the warnings on the pages where a teacher starts, or would see what a script did. */
  public static Map<Links.Link, List<Overuse>> overused(Visit v) {
    return v.read(tx -> Overuse.recent(tx, v.school(), v.now())).stream()
        .collect(Collectors.groupingBy(Overuse::link, LinkedHashMap::new, Collectors.toList()));
  }

  private static PageResponse list(Visit v) {
    SchoolId school = v.school().id();
    return v.page(
        "link/list.jte",
        v.read(
            tx ->
                Map.of(
                    "classes", Classes.of(tx, school), "links", Links.live(tx, school, v.now()))));
  }

  private static PageResponse create(Visit v) {
    return sheet(v, v.write(Links.create(v.school().id(), v.form().text("class"))));
  }

  private static PageResponse replace(Visit v) {
    return sheet(v, v.write(Links.replace(v.school().id(), link(v))));
  }

  private static PageResponse revoke(Visit v) {
    return v.done(
        href(v.school().id()), "sheet.revoked", v.write(Links.revoke(v.school().id(), link(v))));
  }

  private static PageResponse preview(Visit v) {
    Links.Issued preview = v.write(Links.preview(v.school().id(), v.form().text("class")));
    return PageResponse.redirect(v.site().publicUrl().of(preview.code()));
  }

  /** No redirect: the code is never stored, and must not travel in a cookie or a logged address. */
  private static PageResponse sheet(Visit v, Links.Issued issued) {
    QrCode qr = QrCode.of(v.site().publicUrl().of(issued.code()));
    return v.page("link/sheet.jte", Map.of("issued", issued, "qr", qr));
  }

  private static UUID link(Visit v) {
    return Visit.uuid(v.form().text("link"));
  }
}
