package org.asunani.staff.notice.translation;

import static org.asunani.staff.base.write.Role.TEACHER;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.asunani.db.Tx;
import org.asunani.rendering.Original;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/** The renderings of one notice ({@code key}), of a class's timetable, or of the closures. */
public final class RenderingPages {
  private RenderingPages() {}

  public static List<Route> routes() {
    String path = "/schools/{school}/translations";
    return List.of(
        Route.get(path, TEACHER, RenderingPages::show),
        Route.post(path, TEACHER, RenderingPages::setHidden, RenderingPages::show));
  }

  public static String here(Visit v) {
    return v.schoolHref("translations", "key", key(v), "class", className(v));
  }

  /** The page of the texts themselves. */
  public static String back(Visit v) {
    if (!key(v).isEmpty()) {
      return v.schoolHref("notices/read", "key", key(v));
    }
    return className(v).isEmpty()
        ? v.schoolHref("closures")
        : v.schoolHref("timetable", "class", className(v));
  }

  private static PageResponse show(Visit v) {
    return v.readPage(
        "rendering/list.jte",
        tx -> {
          Map<Original, List<String>> texts = texts(tx, v);
          var states =
              new RenderingStates(
                  tx,
                  v.school(),
                  Objects.requireNonNull(v.statuses(tx, List.of(v.school())).get(v.school().id())),
                  key(v),
                  List.copyOf(texts.keySet()),
                  v.now());
          return Map.of("texts", texts, "states", states);
        });
  }

  private static PageResponse setHidden(Visit v) {
    Form form = v.form();
    String hash = form.text("text");
    // After an edit, hiding the old text's would look like success and change nothing.
    if (v.read(tx -> texts(tx, v)).keySet().stream().noneMatch(text -> text.hash().equals(hash))) {
      throw Refusal.of(Refusal.Code.CONFLICT, "rendering.gone");
    }
    String about = !key(v).isEmpty() ? key(v) : className(v).isEmpty() ? "closure" : className(v);
    boolean hidden =
        v.write(
            StoredRendering.setHidden(
                v.school().id(),
                hash,
                form.text("kind"),
                form.checked("hidden"),
                about,
                v.shown()));
    return v.done(here(v), hidden ? "rendering.now_hidden" : "rendering.now_unhidden");
  }

  private static Map<Original, List<String>> texts(Tx tx, Visit v) {
    var originals = new Originals(tx, v.school(), v.words(), v.now());
    if (!key(v).isEmpty()) {
      return originals.ofNotice(key(v));
    }
    return className(v).isEmpty() ? originals.ofClosures() : originals.ofTimetable(className(v));
  }

  private static String key(Visit v) {
    return v.query().text("key");
  }

  private static String className(Visit v) {
    return v.query().text("class");
  }
}
