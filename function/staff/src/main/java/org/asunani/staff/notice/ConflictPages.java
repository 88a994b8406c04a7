package org.asunani.staff.notice;

import java.util.List;
import java.util.Map;
import org.asunani.notice.Notice;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.calendar.closure.Closures;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;

/** The page on which a teacher decides conflicts, closures in doubt and suggested corrections. */
public final class ConflictPages {
  private static final String PAGE = "/schools/{school}/notices/settle";

  private ConflictPages() {}

  public static List<Route> routes() {
    return List.of(
        Route.get(PAGE, Role.TEACHER, ConflictPages::list),
        Route.post(PAGE, Role.TEACHER, ConflictPages::settle, ConflictPages::list),
        Route.post(PAGE + "/tie", Role.TEACHER, ConflictPages::tie, ConflictPages::list));
  }

  private static PageResponse list(Visit v) {
    return v.readPage(
        "notice/settle.jte",
        tx -> {
          var store = NoticePages.store(v, tx);
          return Map.of(
              "conflicts",
              Conflict.all(store),
              "closures",
              Closures.unsettled(tx, v.school(), v.now()),
              "ties",
              LikelyTie.among(store));
        });
  }

  private static PageResponse settle(Visit v) {
    Form form = v.form();
    Conflict.Side side = form.choice("side", "conflict.title", Conflict.Side.class);
    return done(v, Conflict.settle(v.school().id(), form.text("key"), side, v.shown()));
  }

  private static PageResponse tie(Visit v) {
    Form form = v.form();
    Write<Notice> decision =
        LikelyTie.decide(
            v.school().id(), form.text("key"), form.text("offer"), form.checked("take"));
    return done(v, new AttachmentForm(form).read(/* correctsAnew= */ true).with(decision));
  }

  private static PageResponse done(Visit v, Write<Notice> write) {
    return v.done(v.schoolHref("notices/settle"), "conflict.settled", v.write(write).title());
  }
}
