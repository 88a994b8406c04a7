package org.asunani.staff.notice.source;

import static java.util.Comparator.comparing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.notice.source.SourcePages.Shown;
import org.asunani.staff.school.Audience;
import org.asunani.staff.school.Audiences;

/** The teachers' one page for files and addresses, which lists the school's sources. */
public final class ImportPages {
  private static final String PAGE = "/schools/{school}/import";
  private static final int PER_PAGE = 20;

  private ImportPages() {}

  public static List<Route> routes() {
    Route.Handler page = ImportPages::page;
    List<Route> routes = new ArrayList<>(SourcePages.routes(PAGE, Role.TEACHER, page));
    routes.add(Route.get(PAGE, Role.TEACHER, page).inMenu("import.import"));
    routes.add(PreviewPages.route(PAGE, page));
    routes.add(Route.post(PAGE + "/subscribe", Role.TEACHER, ImportPages::subscribe, page));
    return routes;
  }

  /** For the page that teachers open first: whether a subscription needs them. */
  public static boolean needsAttention(Visit v) {
    return v.read(tx -> FeedNews.of(tx, v.school().id()).findAny().isPresent());
  }

  private static PageResponse page(Visit v) {
    SchoolId school = v.school().id();
    int page = Math.max(1, v.query().number("page", 1));
    String only = v.forClass();
    return v.readPage(
        "source/import.jte",
        tx -> {
          List<Source> all = Source.of(tx, school);
          Set<UUID> troubled = Feed.needingAttention(tx);
          // First, so that none waits unseen on a later page.
          List<Shown> shown =
              all.stream()
                  .sorted(comparing(it -> !troubled.contains(it.id())))
                  .skip((page - 1L) * PER_PAGE)
                  .limit(PER_PAGE)
                  .map(it -> Shown.of(tx, it))
                  .toList();
          var delivery = new Delivery(tx, school, v.now());
          return Map.of(
              "only",
              only,
              "listed",
              shown,
              "shortfalls",
              delivery.shortfalls(Source.ownedBy(tx, null), v.school()),
              "page",
              page,
              "more",
              all.size() > (long) page * PER_PAGE,
              "sources",
              ImportForm.sources(v, Source.ownedBy(tx, school), false),
              "audiences",
              new Audiences(tx, school).options(Audience::name, v.words()));
        });
  }

  private static PageResponse subscribe(Visit v) {
    var form = new ImportForm(v.form());
    Source fresh = Source.fresh(v.school().id(), v.form().text("name"), form.typedChoices());
    Refresh.Result result = SourcePages.fetch(v, fresh, form.address());
    String repeat = v.form().text(Refresh.REPEAT);
    Source imported = repeat.equals("replace") ? v.read(result::importedAs).orElse(null) : null;
    if (imported != null) {
      Source source = imported.readWith(fresh.choices());
      return SourcePages.done(v, source, SourcePages.fetch(v, source, form.address()).subscribe());
    }
    return SourcePages.done(
        v, fresh, repeat.equals("both") ? result.subscribe() : result.subscribeUnlessImported());
  }
}
