package org.asunani.staff.notice.source;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.fetch.FeedAddress;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.jspecify.annotations.Nullable;

/** What teachers do to their school's sources, and admins to the board's, by the same forms. */
public final class SourcePages {
  private SourcePages() {}

  /**
   * One source, with its current version first.
   *
   * @param feed null unless it has an address
   */
  public record Shown(Source source, List<Version> versions, @Nullable Feed feed) {
    static Shown of(Tx tx, Source source) {
      return new Shown(source, Version.of(tx, source), Feed.find(tx, source.id()).orElse(null));
    }
  }

  /** {@code page} shows the sources again after a refusal. */
  static List<Route> routes(String base, Role role, Route.Handler page) {
    return List.of(
        Route.post(base + "/refresh", role, SourcePages::refresh, page),
        Route.post(base + "/follow", role, SourcePages::follow, page),
        Route.get(base + "/reading", role, SourcePages::reading),
        Route.post(base + "/reading", role, SourcePages::readOtherwise, SourcePages::reading),
        Route.post(base + "/accept", role, SourcePages::accept, page),
        Route.post(base + "/seen", role, SourcePages::markSeen, page),
        Route.post(base + "/undo", role, SourcePages::undo, page),
        Route.post(base + "/remove", role, SourcePages::remove, page));
  }

  /** The source that the form or the query is about. */
  static Source source(Visit v) {
    String name = (v.form().has("of") ? v.form() : v.query()).text("of");
    return v.readHere(tx -> Source.requireOwn(tx, v.owner(), name));
  }

  static Refresh.Result fetch(Visit v, Source source, FeedAddress address) {
    return v.readHere(tx -> Refresh.begin(tx, source, address))
        .read(v.site().sourceHosts(), v.now());
  }

  static PageResponse done(Visit v, Source source, Write<Feed> write) {
    Feed feed = v.write(write);
    String next = source.isBoards() ? page(v, source) : v.weekOr("import");
    return v.done(next, "subscription.outcome", source.name(), feed.outcome());
  }

  @CanIgnoreReturnValue
  static <T> T writeIfStill(Visit v, Source source, String shown, Write<T> write) {
    return v.write(
        write.ifStill(shown, change -> source.lockedOrNew(change.tx()).asShown(), Source.CHANGED));
  }

  private static PageResponse refresh(Visit v) {
    Source source = source(v);
    return done(
        v,
        source,
        v.readHere(tx -> Refresh.begin(tx, source)).read(v.site().sourceHosts(), v.now()).write());
  }

  /** Takes another address or, with none given, ends an undo. */
  private static PageResponse follow(Visit v) {
    return follow(v, source(v));
  }

  private static PageResponse follow(Visit v, Source source) {
    FeedAddress stored = v.readHere(tx -> Feed.require(tx, source)).address();
    FeedAddress address =
        v.form().has(FeedAddress.FIELD) ? new ImportForm(v.form()).address() : stored;
    return done(v, source, fetch(v, source, address).subscribeAsShown(v.form().text("followed")));
  }

  /** Where a teacher answers what a remark asks about a sheet's columns. */
  private static PageResponse reading(Visit v) {
    Source source = source(v);
    return v.page(
        "source/reading.jte",
        Map.of("source", source, "feed", v.readHere(tx -> Feed.require(tx, source))));
  }

  private static PageResponse readOtherwise(Visit v) {
    return follow(v, source(v).readWith(new ImportForm(v.form()).typedChoices()));
  }

  private static PageResponse accept(Visit v) {
    Source source = source(v);
    Form form = v.form();
    List<String> marks = form.texts("mark");
    if (marks.isEmpty() && !form.checked("removal")) {
      throw Refusal.of(Refusal.Code.INVALID, "subscription.tick_one");
    }
    v.write(Feed.accept(source, form.text("seen"), form.checked("removal"), marks::contains));
    return v.done(page(v, source), "subscription.now_applied");
  }

  private static PageResponse markSeen(Visit v) {
    Source source = source(v);
    v.write(Feed.markSeen(source, v.form().text("remark")));
    return v.done(page(v, source), "subscription.now_seen");
  }

  private static PageResponse undo(Visit v) {
    Source source = source(v);
    Changes done = writeIfStill(v, source, v.shown(), Sources.undo(source));
    return v.done(
        page(v, source),
        source.isBoards() ? "board.now_undone" : "source.undo_done",
        source.name(),
        done.outcome());
  }

  private static PageResponse remove(Visit v) {
    Source source = source(v);
    Changes done = writeIfStill(v, source, v.shown(), Sources.remove(source));
    return v.done(
        ConsolePaths.sources(v.owner()),
        source.isBoards() ? "board.now_removed" : "source.remove_done",
        source.name(),
        done.count(Changes.Effect.GONE));
  }

  private static String page(Visit v, Source source) {
    return source.isBoards() ? BoardPages.href(source) : ConsolePaths.sources(v.owner());
  }
}
