package org.asunani.staff.notice;

import static java.util.stream.Collectors.toSet;
import static org.asunani.staff.base.write.Role.TEACHER;

import com.google.common.primitives.Ints;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.notice.BulkAction.Target;
import org.asunani.staff.notice.source.Source;
import org.jspecify.annotations.Nullable;

/** The list of a school's notices, one of them whole, and clearing any number of them. */
public final class NoticeListPages {
  private static final int PAGE_SIZE = 30;

  private NoticeListPages() {}

  /**
   * A notice in the list.
   *
   * @param source the name of its source, or empty if it was typed by hand
   */
  public record Item(
      StoredNotice stored, String source, boolean corrected, NoticeVisibility readers) {
    public boolean tied() {
      return corrected || stored.tie() != null;
    }

    /** For a button that acts on it alone. */
    public String fingerprint() {
      return new Selection(List.of(Target.of(stored, true)), List.of()).fingerprint();
    }
  }

  /**
   * What a check page lists.
   *
   * @param apart those that a span of days caught although they still run, or have no day. Each
   *     stays unless it is ticked
   */
  public record Selection(List<Target> going, List<Target> apart) {
    public String fingerprint() {
      return Fingerprint.of(this);
    }
  }

  public static List<Route> routes() {
    String base = "/schools/{school}/notices";
    List<Route> routes = new ArrayList<>();
    routes.add(Route.get(base, TEACHER, NoticeListPages::list).inMenu("notice.notices"));
    routes.add(Route.get(base + "/read", TEACHER, NoticeListPages::read));
    for (BulkAction step : BulkAction.values()) {
      String path = base + "/" + step.word();
      routes.add(Route.post(path + "/check", TEACHER, v -> check(v, step), NoticeListPages::list));
      routes.add(Route.post(path, TEACHER, v -> clear(v, step), v -> check(v, step)));
    }
    return routes;
  }

  private static PageResponse list(Visit v) {
    NoticeFilter filter = filter(v);
    int page = Ints.constrainToRange(v.query().number("page", 1), 1, 100_000);
    return v.readPage(
        "notice/list.jte",
        tx -> {
          var store = NoticePages.store(v, tx);
          long found = filter.count(store);
          return Map.of(
              "filter",
              filter,
              "options",
              options(store, v, filter),
              "items",
              items(store, v, filter.page(store, (page - 1) * PAGE_SIZE, PAGE_SIZE)),
              "page",
              page,
              "found",
              found,
              "more",
              found > (long) page * PAGE_SIZE,
              "usedOfPlan",
              NoticeCapacity.usedOfPlan(tx, v.school(), v.now()),
              "likelyTies",
              LikelyTie.among(store).size());
        });
  }

  /** Reads back what {@link NoticeFilter#query} wrote. */
  private static NoticeFilter filter(Visit v) {
    Form query = v.query();
    return new NoticeFilter(
        !query.has("past"),
        query.text("q").strip(),
        month(query.text("month")),
        query.optionalDay("day"),
        query.optionalDay("last"),
        query.text("for"),
        query.text("source"));
  }

  private static @Nullable YearMonth month(String typed) {
    try {
      return typed.isEmpty() ? null : YearMonth.from(LocalDate.parse(typed + "-01"));
    } catch (DateTimeParseException e) {
      throw Refusal.invalid("month", "console.bad_day");
    }
  }

  /** By the filter's fields. Each keeps what was asked for, so no filter seems wider than it is. */
  private static Map<String, Map<String, String>> options(
      NoticeStore store, Visit v, NoticeFilter filter) {
    Map<String, String> any = Map.of("", v.t("notice.any"));
    Map<String, String> months = new LinkedHashMap<>(any);
    List<YearMonth> held =
        new ArrayList<>(NoticeFilter.ALL_LIVE.among(filter.live()).months(store));
    if (filter.month() != null) {
      held.add(filter.month());
    }
    held.forEach(month -> months.put(month.toString(), v.words().month(month)));

    Map<String, String> audiences = new LinkedHashMap<>(any);
    audiences.putAll(
        store
            .audiences()
            .options(it -> it.isEveryone() ? NoticeFilter.WHOLE_SCHOOL : it.value(), v.words()));
    audiences.putIfAbsent(filter.audience(), filter.audience());

    Map<String, String> sources = new LinkedHashMap<>(any);
    sources.put(NoticeFilter.BY_HAND, v.t("notice.by_hand"));
    sources.putAll(sourceNames(store.tx(), v));
    sources.putIfAbsent(filter.source(), filter.source());
    return Map.of("month", months, "for", audiences, "source", sources);
  }

  /** By their ids. */
  private static Map<String, String> sourceNames(Tx tx, Visit v) {
    Map<String, String> names = new LinkedHashMap<>();
    for (Source it : Source.ownedOrDelivered(tx, v.school().id())) {
      names.put(
          it.id().toString(), it.isBoards() ? v.t("board.source_name", it.name()) : it.name());
    }
    return names;
  }

  private static List<Item> items(NoticeStore store, Visit v, List<StoredNotice> notices) {
    Map<String, String> sources = sourceNames(store.tx(), v);
    var readers = new NoticeVisibility(store);
    return notices.stream()
        .map(
            it ->
                new Item(
                    it,
                    sources.getOrDefault(String.valueOf(it.source()), ""),
                    store.correctionsOf(it.key()).stream()
                        .anyMatch(fix -> fix.isActive() || !it.isActive()),
                    readers))
        .toList();
  }

  /** The notice first, and then those that are tied to it. */
  private static PageResponse read(Visit v) {
    return v.readPage(
        "notice/read.jte",
        tx -> {
          var store = NoticePages.store(v, tx);
          String key = store.require(v.query().text("key")).key();
          List<StoredNotice> family =
              new Ties(store).family(List.of(key)).stream().limit(PAGE_SIZE).toList();
          return Map.of("family", items(store, v, family), "filter", filter(v));
        });
  }

  /** Shows what would be changed, and changes nothing. */
  private static PageResponse check(Visit v, BulkAction step) {
    Selection selection = v.read(tx -> selection(NoticePages.store(v, tx), v, step));
    return v.page(
        "notice/check.jte", Map.of("step", step, "selection", selection, "filter", filter(v)));
  }

  private static PageResponse clear(Visit v, BulkAction step) {
    String back = v.schoolHref("notices", filter(v).query());
    String shown = v.shown();
    List<Target> done =
        v.write(step.of(v.school().id(), store -> confirmed(store, v, step, shown)));
    return done.size() == 1 && step != BulkAction.ERASE
        ? v.done(back, "notice.done_one." + step.word(), done.get(0).title())
        : v.done(back, "notice.done_many." + step.word(), v.words().number(done.size()));
  }

  private static List<String> confirmed(NoticeStore store, Visit v, BulkAction step, String shown) {
    Selection selection = selection(store, v, step);
    if (selection.going().isEmpty() && selection.apart().isEmpty()) {
      return v.form().texts("key");
    } else if (!shown.isEmpty()) {
      Fingerprint.require(shown, selection);
    }
    Set<String> ticked = Set.copyOf(v.form().texts("also"));
    List<String> keys =
        Stream.concat(
                selection.going().stream().filter(Target::chosen),
                selection.apart().stream()
                    .filter(it -> v.form().checked("all_apart") || ticked.contains(it.key())))
            .map(Target::key)
            .toList();
    if (keys.isEmpty() && !selection.apart().isEmpty()) {
      throw Refusal.invalid("also", "notice.tick_one");
    }
    return keys;
  }

  /** Of those that were ticked in the list, or of all that the query's filter lets through. */
  private static Selection selection(NoticeStore store, Visit v, BulkAction step) {
    NoticeFilter filter = filter(v);
    boolean all = v.form().checked("all");
    List<Target> targets = step.targets(store, all ? filter.keys(store) : v.form().texts("key"));
    if (!all || step != BulkAction.WITHDRAW || !filter.byDays()) {
      return new Selection(targets, List.of());
    }
    List<String> running =
        targets.stream()
            .map(Target::key)
            .filter(key -> !store.get(key).content().isOver(store.today()))
            .toList();
    Set<String> apart =
        new Ties(store).family(running).stream().map(StoredNotice::key).collect(toSet());
    return new Selection(
        targets.stream().filter(it -> !apart.contains(it.key())).toList(),
        targets.stream().filter(it -> apart.contains(it.key())).toList());
  }
}
