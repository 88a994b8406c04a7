package org.asunani.staff.teaching.source;

import static org.asunani.staff.console.SchoolForms.BEGAN_FROM;
import static org.asunani.staff.console.SchoolForms.href;
import static org.asunani.staff.shared.write.Role.TEACHER;

import com.google.common.primitives.Ints;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.shared.input.Typed;
import org.asunani.staff.shared.text.Message;

/** Lists a school's sources with their versions and clashes, and undoes or removes one. */
public final class SourcePages {
  private static final int PER_PAGE = 20;

  private SourcePages() {}

  /** One source, with its current version first. */
  public record Shown(
      Source source, List<Version> versions, List<Clash> clashes, boolean fromBoard) {}

  public record Listing(List<Shown> sources, int page, boolean more) {}

  public static List<Route> routes() {
    String path = "/schools/{school}/sources";
    return List.of(
        Route.get(path, TEACHER, SourcePages::list).inMenu("source.sources"),
        Route.post(path + "/undo", TEACHER, SourcePages::undo, SourcePages::list),
        Route.post(path + "/remove", TEACHER, SourcePages::remove, SourcePages::list),
        Route.post(path + "/settle", TEACHER, SourcePages::settle, SourcePages::list));
  }

  public static PageResponse list(Visit v) {
    int page = Math.max(1, Objects.requireNonNullElse(Ints.tryParse(v.query().text("page")), 1));
    return v.page("source/list.jte", Map.of("listing", v.read(tx -> listing(tx, v, page))));
  }

  /** Those with a clash come first, so that none waits unseen on a later page. */
  private static Listing listing(Tx tx, Visit v, int page) {
    Set<UUID> clashing = Tracked.sourcesWithAClash(tx, v.school().id());
    List<Source> all = Source.all(tx, v.school().id());
    List<Shown> shown =
        all.stream()
            .sorted(Comparator.comparing(source -> !clashing.contains(source.id())))
            .skip((page - 1L) * PER_PAGE)
            .limit(PER_PAGE)
            .map(
                source ->
                    new Shown(
                        source,
                        Version.of(tx, source),
                        Clash.of(tx, v.school(), v.now(), source),
                        Sources.isFromBoard(tx, source)))
            .toList();
    return new Listing(shown, page, all.size() > (long) page * PER_PAGE);
  }

  private static PageResponse undo(Visit v) {
    String name = v.form().text("source");
    Changes done = v.write(Sources.undo(v.school().id(), name, v.form().text(BEGAN_FROM)));
    return v.done(href(v, "sources"), "source.undo_done", name, done.outcome());
  }

  private static PageResponse remove(Visit v) {
    String name = v.form().text("source");
    int withdrawn = v.write(Sources.remove(v.school().id(), name, v.form().text(BEGAN_FROM)));
    return v.done(href(v, "sources"), "source.remove_done", name, withdrawn);
  }

  private static PageResponse settle(Visit v) {
    Clash.Side side =
        Typed.choice("side", Message.of("source.clash"), v.form().text("side"), Clash.Side.class);
    Notice notice =
        v.write(
            Clash.settle(v.school().id(), v.form().text("key"), side, v.form().text(BEGAN_FROM)));
    return v.done(href(v, "sources"), Message.naming("source.settled", side).key(), notice.title());
  }
}
