package org.asunani.staff.teaching.subscription;

import static org.asunani.staff.shared.write.Role.TEACHER;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.Classes;
import org.asunani.staff.shared.feed.FeedAddress;
import org.asunani.staff.shared.write.Write;
import org.asunani.staff.teaching.source.Changes;
import org.asunani.staff.teaching.source.ImportForm;
import org.asunani.staff.teaching.source.Source;
import org.asunani.staff.teaching.source.Sources;
import org.asunani.staff.teaching.source.StoredJson;
import org.asunani.staff.teaching.source.Version;
import org.jspecify.annotations.Nullable;

/** A school's subscriptions, and what it has from the board. */
public final class SubscriptionPages {
  private SubscriptionPages() {}

  public record Subscription(FollowingSource follower, Feed feed, List<Version> versions) {}

  /**
   * A source that the board keeps.
   *
   * @param readAt when its address was last read, if it has one
   */
  public record FromBoard(String name, @Nullable Instant readAt, @Nullable Phrase problem) {}

  public static List<Route> routes() {
    String base = "/schools/{school}/subscriptions";
    Route.Handler list = SubscriptionPages::list;
    return List.of(
        Route.get(base, TEACHER, list).inMenu("subscription.subscriptions"),
        Route.post(base, TEACHER, SubscriptionPages::add, list),
        Route.post(base + "/refresh", TEACHER, SubscriptionPages::refresh, list),
        Route.post(base + "/follow", TEACHER, SubscriptionPages::follow, list),
        Route.post(base + "/accept", TEACHER, SubscriptionPages::accept, list),
        Route.post(base + "/undo", TEACHER, SubscriptionPages::undo, list),
        Route.post(base + "/remove", TEACHER, SubscriptionPages::remove, list));
  }

  public static String href(SchoolId school) {
    return "/schools/" + school + "/subscriptions";
  }

  /** For the page that teachers open first: whether a subscription needs them. */
  public static boolean needsAttention(Visit v) {
    return v.read(tx -> !FeedNews.of(tx, FollowingSource.all(tx, v.school().id()), "").isEmpty());
  }

  private static PageResponse list(Visit v) {
    SchoolId school = v.school().id();
    Map<String, ?> parts =
        v.read(
            tx ->
                Map.of(
                    "subscriptions",
                    FollowingSource.all(tx, school).stream()
                        .map(
                            each ->
                                new Subscription(
                                    each, Feed.require(tx, each), Version.of(tx, each.source())))
                        .toList(),
                    "fromBoard",
                    fromBoard(tx, school),
                    "audiences",
                    ImportForm.audiences(v, Classes.of(tx, school))));
    return v.page("subscription/list.jte", parts);
  }

  private static List<FromBoard> fromBoard(Tx tx, SchoolId school) {
    return tx.list(
        """
        SELECT name, read_at, coalesce(copy.problem, feed.problem) AS problem
        FROM publication_copy copy
        JOIN notice_source source ON (source.school_id, source.id) = (copy.school_id, source_id)
        LEFT JOIN feed ON feed.id = publication_id WHERE copy.school_id = ? ORDER BY name
        """,
        row ->
            new FromBoard(
                row.text("name"),
                row.instantOrNull("read_at"),
                StoredJson.read(row, "problem", Phrase.class)),
        school);
  }

  private static PageResponse add(Visit v) {
    Source source = Source.fresh(v.school().id(), name(v), FeedForms.choices(v.form()));
    FeedAddress address = FeedForms.address(v.form());
    Follower fresh = new FollowingSource(source);
    Refresh.Result result = read(v, fresh, address);
    String repeat = v.form().text(Refresh.REPEAT);
    Source imported = repeat.equals("replace") ? v.read(result::importedAs).orElse(null) : null;
    if (imported != null) {
      Follower follower = new FollowingSource(imported.readWith(source.choices()));
      return done(v, follower, read(v, follower, address).subscribe());
    }
    return done(
        v, fresh, repeat.equals("both") ? result.subscribe() : result.subscribeUnlessImported());
  }

  /** Takes another address or, with none given, ends an undo. */
  private static PageResponse follow(Visit v) {
    Follower follower = follower(v);
    FeedAddress stored = v.read(tx -> Feed.require(tx, follower)).address();
    FeedAddress address = v.form().has(FeedAddress.FIELD) ? FeedForms.address(v.form()) : stored;
    return done(
        v, follower, read(v, follower, address).subscribeAsShown(v.form().text("followed")));
  }

  private static Refresh.Result read(Visit v, Follower follower, FeedAddress address) {
    Refresh refresh = v.read(tx -> Refresh.begin(tx, follower, address));
    return refresh.read(v.site().sourceHosts(), v.now());
  }

  private static PageResponse refresh(Visit v) {
    Follower follower = follower(v);
    Refresh refresh = v.read(tx -> Refresh.begin(tx, follower));
    return done(v, follower, refresh.read(v.site().sourceHosts(), v.now()).write());
  }

  private static PageResponse accept(Visit v) {
    v.write(FeedForms.acceptance(v.form()).of(follower(v)));
    return v.done(href(v.school().id()), "subscription.now_applied");
  }

  private static PageResponse undo(Visit v) {
    Changes undone = v.write(Sources.undo(v.school().id(), name(v), v.form().text("shown")));
    return v.done(href(v.school().id()), "subscription.now_undone", undone.outcome());
  }

  private static PageResponse remove(Visit v) {
    int withdrawn = v.write(Sources.remove(v.school().id(), name(v), v.form().text("shown")));
    return v.done(href(v.school().id()), "subscription.now_removed", withdrawn);
  }

  private static PageResponse done(Visit v, Follower follower, Write<Feed> write) {
    Feed feed = v.write(write);
    return v.done(
        href(v.school().id()), "subscription.outcome", follower.name(), FeedForms.outcome(feed));
  }

  private static Follower follower(Visit v) {
    return new FollowingSource(v.read(tx -> Source.require(tx, v.school().id(), name(v))));
  }

  /** The form for a new one has a field of its own, which another form's refusal must not fill. */
  private static String name(Visit v) {
    return v.form().text(v.form().has("of") ? "of" : "source").strip();
  }
}
