package org.asunani.staff.teaching.notice;

import static org.asunani.staff.console.SchoolForms.BEGAN_FROM;
import static org.asunani.staff.console.SchoolForms.href;
import static org.asunani.staff.shared.write.Role.TEACHER;

import com.google.common.primitives.Ints;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.asunani.db.Tx;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.Classes;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.teaching.notice.Clearing.Target;

/** The list of a school's notices, one of them whole, and clearing any number of them. */
public final class NoticeListPages {
  private static final int PAGE_SIZE = 30;

  private NoticeListPages() {}

  /**
   * A notice in the list.
   *
   * @param source the name of its source, or empty if it was typed by hand
   */
  public record Item(StoredNotice stored, String source, boolean corrected) {
    public boolean tied() {
      return corrected || stored.notice().corrects() != null;
    }

    /** For a button that acts on it alone. */
    public String fingerprint() {
      var notice = stored.notice();
      return Fingerprint.of(
          List.of(new Target(notice.key(), stored.revision(), notice.title(), true)));
    }
  }

  /** The options of the filter's fields. */
  public record Choices(
      Map<String, String> months, Map<String, String> audiences, Map<String, String> sources) {}

  /** One page of the list. {@code used} is the count against the plan. */
  public record Listing(
      NoticeFilter filter, Choices choices, List<Item> items, int page, long found, long used) {
    public boolean more() {
      return found > (long) page * PAGE_SIZE;
    }
  }

  public static List<Route> routes() {
    String base = "/schools/{school}/notices";
    List<Route> routes = new ArrayList<>();
    routes.add(Route.get(base, TEACHER, NoticeListPages::list).inMenu("notice.notices"));
    routes.add(Route.get(base + "/read", TEACHER, NoticeListPages::read));
    for (Clearing step : Clearing.values()) {
      String path = base + "/" + step.word();
      routes.add(Route.post(path + "/check", TEACHER, v -> check(v, step), NoticeListPages::list));
      routes.add(Route.post(path, TEACHER, v -> clear(v, step), v -> check(v, step)));
    }
    return routes;
  }

  private static PageResponse list(Visit v) {
    NoticeFilter filter = NoticeFilter.of(v.query());
    Integer asked = Ints.tryParse(v.query().text("page"));
    int page = Ints.constrainToRange(Objects.requireNonNullElse(asked, 1), 1, 100_000);
    Listing listing =
        v.read(
            tx ->
                new Listing(
                    filter,
                    choices(tx, v, filter),
                    items(
                        tx,
                        v,
                        filter.page(tx, v.school(), v.now(), (page - 1) * PAGE_SIZE, PAGE_SIZE)),
                    page,
                    filter.count(tx, v.school(), v.now()),
                    NoticeRoom.usedOfPlan(tx, v.school(), v.now())));
    return v.page("notice/list.jte", Map.of("listing", listing));
  }

  /** Each keeps what was asked for, so that a filter never seems wider than it is. */
  private static Choices choices(Tx tx, Visit v, NoticeFilter filter) {
    Map<String, String> any = Map.of("", v.t("notice.any"));
    Map<String, String> months = new LinkedHashMap<>(any);
    List<YearMonth> held =
        new ArrayList<>(NoticeFilter.ALL_LIVE.among(filter.live()).months(tx, v.school(), v.now()));
    if (filter.month() != null) {
      held.add(filter.month());
    }
    held.forEach(month -> months.put(month.toString(), v.words().month(month)));

    Map<String, String> audiences = new LinkedHashMap<>(any);
    NoticeForm.audiences(Classes.of(tx, v.school().id()), v.words())
        .forEach(
            (value, label) ->
                audiences.put(value.isEmpty() ? NoticeFilter.WHOLE_SCHOOL : value, label));
    audiences.putIfAbsent(filter.audience(), filter.audience());

    Map<String, String> sources = new LinkedHashMap<>(any);
    sources.put(NoticeFilter.BY_HAND, v.t("notice.by_hand"));
    tx.forEach(
        "SELECT id::text, name FROM notice_source WHERE school_id = ? ORDER BY name",
        row -> sources.put(row.text("id"), row.text("name")),
        v.school().id());
    sources.putIfAbsent(filter.source(), filter.source());
    return new Choices(months, audiences, sources);
  }

  private static List<Item> items(Tx tx, Visit v, List<StoredNotice> notices) {
    Map<String, StoredNotice> byKey = new HashMap<>();
    notices.forEach(stored -> byKey.put(stored.notice().key(), stored));
    return tx.list(
        """
        SELECT key, coalesce(source.name, '') AS source, EXISTS (
          SELECT FROM notice fix WHERE fix.school_id = notice.school_id AND fix.corrects = notice.key
            AND (fix.withdrawn_at IS NULL OR notice.withdrawn_at IS NOT NULL)) AS corrected,
          EXISTS (SELECT FROM publication_copy copy WHERE copy.source_id = source.id) AS from_board
        FROM unnest(?::text[]) WITH ORDINALITY listed (key, place) JOIN notice USING (key)
        LEFT JOIN notice_source source ON (source.school_id, source.id) = (notice.school_id, source_id)
        WHERE notice.school_id = ? ORDER BY place
        """,
        row ->
            new Item(
                Objects.requireNonNull(byKey.get(row.text("key"))),
                row.bool("from_board")
                    ? v.t("board.source_name", row.text("source"))
                    : row.text("source"),
                row.bool("corrected")),
        notices.stream().map(stored -> stored.notice().key()).toArray(String[]::new),
        v.school().id());
  }

  /** The notice first, and then those that are tied to it. */
  private static PageResponse read(Visit v) {
    String key = v.query().text("key");
    List<Item> family =
        v.read(
            tx ->
                items(
                    tx,
                    v,
                    Ties.family(tx, v.school().id(), List.of(key)).stream()
                        .limit(PAGE_SIZE)
                        .map(each -> StoredNotice.require(tx, v.school().id(), each))
                        .toList()));
    return v.page(
        "notice/read.jte", Map.of("family", family, "filter", NoticeFilter.of(v.query())));
  }

  /** Shows what would be changed, and changes nothing. */
  private static PageResponse check(Visit v, Clearing step) {
    List<Target> targets = v.read(tx -> step.targets(tx, v.school().id(), chosen(tx, v)));
    return v.page(
        "notice/check.jte",
        Map.of("step", step, "targets", targets, "filter", NoticeFilter.of(v.query())));
  }

  private static PageResponse clear(Visit v, Clearing step) {
    String back = href(v, "notices", NoticeFilter.of(v.query()).query());
    List<Target> done =
        v.write(step.of(v.school().id(), tx -> chosen(tx, v), v.form().text(BEGAN_FROM)));
    return done.size() == 1 && step != Clearing.ERASE
        ? v.done(back, "notice.done_one." + step.word(), done.get(0).title())
        : v.done(back, "notice.done_many." + step.word(), v.words().number(done.size()));
  }

  /** Those that were ticked, or all that the query's filter lets through. */
  private static List<String> chosen(Tx tx, Visit v) {
    return v.form().checked("all")
        ? NoticeFilter.of(v.query()).keys(tx, v.school(), v.now())
        : v.form().texts("key");
  }
}
