package org.asunani.staff.safeguarding;

import static org.asunani.staff.base.write.Role.SAFEGUARDING;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.asunani.help.DefaultHelplines;
import org.asunani.help.Helpline;
import org.asunani.school.SchoolId;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.text.Language;

/** A school's calls for help, and the helplines that its students are shown. */
public final class SafeguardingPages {
  private static final int SPARE_ROWS = 2;
  private static final int MAX_NAME_CHARS = 100;
  private static final int MAX_CONTACT_CHARS = 200;
  private static final int MAX_HOURS_CHARS = 100;

  private SafeguardingPages() {}

  public static List<Route> routes() {
    String calls = "/schools/{school}/help";
    String helplines = "/schools/{school}/helplines";
    return List.of(
        Route.get(calls, SAFEGUARDING, SafeguardingPages::calls).inMenu("safeguarding.calls"),
        Route.post(calls, SAFEGUARDING, SafeguardingPages::markSeen, SafeguardingPages::calls),
        Route.get(helplines, SAFEGUARDING, SafeguardingPages::helplines)
            .inMenu("safeguarding.helplines", Route.Heading.SET_UP),
        Route.post(helplines, SAFEGUARDING, SafeguardingPages::save, SafeguardingPages::helplines));
  }

  private static PageResponse calls(Visit v) {
    SchoolId school = v.school().id();
    return v.readPage(
        "safeguarding/calls.jte",
        tx ->
            Map.of(
                "unseen", HelpCalls.unseen(tx, school),
                "seen", HelpCalls.seen(tx, school)));
  }

  private static PageResponse markSeen(Visit v) {
    int times = v.form().number("times", 0);
    v.write(HelpCalls.markSeen(v.school().id(), v.form().id("call"), times));
    return v.done(v.schoolHref("help"), "safeguarding.marked_seen");
  }

  /** A school with none of its own starts from the defaults, so adding one does not drop them. */
  private static PageResponse helplines(Visit v) {
    List<Helpline> own = v.read(tx -> Helplines.of(tx, v.school().id()));
    List<Helpline> shown = DefaultHelplines.shown(own, v.school().country(), language(v));
    int typed = (int) rowNumbers().filter(n -> v.form().has("name_" + n)).count();
    int rows = Math.min(Helplines.MAX_HELPLINES, Math.max(typed, shown.size() + SPARE_ROWS));
    return v.page("safeguarding/helplines.jte", Map.of("own", own, "shown", shown, "rows", rows));
  }

  private static PageResponse save(Visit v) {
    Form form = v.form();
    List<Helpline> typed =
        rowNumbers()
            .filter(n -> !(form.text("name_" + n) + form.text("contact_" + n)).isBlank())
            .mapToObj(n -> helpline(form, n))
            .toList();
    // Stored as none, the defaults stay translated and up to date.
    List<Helpline> own =
        DefaultHelplines.translated(typed, language(v)).equals(defaults(v)) ? List.of() : typed;
    SchoolId school = v.school().id();
    v.writeIfStill(Helplines.set(school, own), change -> Helplines.of(change.tx(), school));
    return v.done(v.schoolHref("helplines"), "console.saved");
  }

  private static Helpline helpline(Form form, int n) {
    return new Helpline(
        form.requiredText("name_" + n, "safeguarding.name", MAX_NAME_CHARS),
        form.requiredText("contact_" + n, "safeguarding.contact", MAX_CONTACT_CHARS),
        form.optionalText("hours_" + n, "safeguarding.hours", MAX_HOURS_CHARS));
  }

  private static IntStream rowNumbers() {
    return IntStream.rangeClosed(1, Helplines.MAX_HELPLINES);
  }

  private static List<Helpline> defaults(Visit v) {
    return DefaultHelplines.of(v.school().country(), language(v));
  }

  private static Language language(Visit v) {
    return Language.nearest(v.words().language().tag());
  }
}
