package org.asunani.staff.calendar.closure;

import static org.asunani.staff.base.write.Role.ADMIN;
import static org.asunani.staff.base.write.Role.TEACHER;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.day.Holiday;
import org.asunani.day.Holidays;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.calendar.closure.Closures.Stored;
import org.asunani.staff.calendar.dayoff.DaysOff;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.school.Audience;
import org.asunani.staff.school.Audiences;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/** A school's days off, for its teachers, and the board's, for admins. */
public final class ClosurePages {
  private static final String BOARD = "/admin/closures";
  private static final int CHANGES_NAMED = 5;

  private ClosurePages() {}

  public record ComingHoliday(LocalDate day, String name, boolean open) {}

  public static List<Route> routes() {
    String base = "/schools/{school}/closures";
    return List.of(
        Route.get(base, TEACHER, ClosurePages::school)
            .inMenu("closure.days_off", Route.Heading.CALENDAR),
        Route.post(base, TEACHER, ClosurePages::add, ClosurePages::school),
        Route.post(base + "/remove", TEACHER, ClosurePages::remove, ClosurePages::school),
        Route.post(base + "/offer", TEACHER, ClosurePages::decide, ClosurePages::school),
        Route.post(base + "/keep", TEACHER, ClosurePages::keep, ClosurePages::school),
        Route.post(base + "/open", TEACHER, ClosurePages::open, ClosurePages::school));
  }

  public static List<Route> boardRoutes() {
    return List.of(
        Route.get(BOARD, ADMIN, ClosurePages::board).inMenu("closure.close_all"),
        Route.post(BOARD, ADMIN, ClosurePages::add, ClosurePages::board),
        Route.post(BOARD + "/remove", ADMIN, ClosurePages::remove, ClosurePages::board));
  }

  /** The address of the page that this visit is on, or of one of its actions. */
  public static String here(Visit v, String action) {
    return v.schoolOrNull() == null ? BOARD + action : v.classHref("closures" + action);
  }

  static PageResponse school(Visit v) {
    School school = v.school();
    LocalDate today = today(v);
    String only = v.forClass();
    return v.readPage(
        "closure/school.jte",
        tx ->
            Map.of(
                "only",
                only,
                "today",
                today,
                "audiences",
                new Audiences(tx, school.id()).options(Audience::value, v.words()),
                "closures",
                coming(tx, school.id(), today),
                "offers",
                ClosureOffer.coming(tx, school, v.now()),
                "holidays",
                holidays(v, today, OpenDays.of(tx, school))));
  }

  private static PageResponse board(Visit v) {
    LocalDate today = today(v);
    List<Stored> closures = v.readAcrossSchools(tx -> coming(tx, null, today));
    return v.page("closure/board.jte", Map.of("today", today, "closures", closures));
  }

  private static List<Stored> coming(Tx tx, @Nullable SchoolId school, LocalDate today) {
    Stream<Stored> own = school == null ? Stream.of() : Closures.of(tx, school).stream();
    return Stream.concat(Closures.of(tx, null).stream(), own)
        .filter(each -> !each.days().lastDay().isBefore(today))
        .sorted(Comparator.comparing(each -> each.days().firstDay()))
        .toList();
  }

  private static List<ComingHoliday> holidays(Visit v, LocalDate today, List<LocalDate> open) {
    Language language = Language.nearest(v.words().language().tag());
    return Stream.of(today.getYear(), today.getYear() + 1)
        .<Holiday>flatMap(year -> Holidays.in(v.school().country(), year).stream())
        .filter(day -> !day.date().isBefore(today) && day.date().isBefore(today.plusYears(1)))
        .map(day -> new ComingHoliday(day.date(), day.name(language), open.contains(day.date())))
        .toList();
  }

  private static PageResponse add(Visit v) {
    TypedClosure typed = typed(v.form());
    // It would be on no page, and is more likely a slip in the year.
    if (typed.lastDay().isBefore(today(v))) {
      throw Refusal.invalid("first", "closure.over");
    }
    Closures.Added added = v.write(Closures.add(v.owner(), typed));
    Message outcome =
        about(v, added.isNew() ? "closure.done" : "closure.done_before", added.days());
    List<Closures.Overridden> overridden = added.overridden();
    String next = v.owner() == null ? BOARD : v.weekOr("closures");
    if (overridden.isEmpty()) {
      return v.done(next, "closure.plain", outcome);
    }
    String named =
        overridden.stream()
            .limit(CHANGES_NAMED)
            .map(
                each ->
                    (v.owner() == null ? each.school() + " " : "")
                        + each.className()
                        + " "
                        + v.words().day(each.day()))
            .collect(Collectors.joining(", ", "", overridden.size() > CHANGES_NAMED ? ", …" : ""));
    return v.done(next, "closure.overrides", outcome, overridden.size(), named);
  }

  private static TypedClosure typed(Form form) {
    Refusal.checkAll(
        List.of(
            () -> TypedClosure.reason(form.text("reason")),
            () -> form.requiredDay("first"),
            () -> form.optionalDay("last")));
    Audience audience = Audience.parse(form.text("audience"));
    LocalDate first = form.requiredDay("first");
    return new TypedClosure(
        Objects.toString(audience.className(), ""),
        Objects.toString(audience.yearGroup(), ""),
        first,
        Objects.requireNonNullElse(form.optionalDay("last"), first),
        form.text("reason"));
  }

  private static PageResponse remove(Visit v) {
    List<DaysOff> removed = v.write(Closures.remove(v.owner(), v.form().id("id")));
    return v.done(here(v, ""), "closure.done_removed", removed.get(0).daysIn(v.words()));
  }

  private static PageResponse decide(Visit v) {
    boolean take = v.form().checked("take");
    String id = v.form().text("offer");
    List<DaysOff> days =
        v.write(ClosureOffer.decide(v.school().id(), it -> it.id().equals(id), take));
    return take ? closed(v, days.get(0)) : v.done(here(v, ""), "closure.done_declined");
  }

  private static PageResponse keep(Visit v) {
    Form form = v.form();
    return closed(v, v.write(Closures.keep(v.school().id(), form.id("id"), form.text("shown"))));
  }

  /** For the form that keeps a closure in doubt. */
  public static String fingerprint(Visit v, Stored closure) {
    return Fingerprint.of(v.read(tx -> Closures.noticeRevisions(tx, closure)));
  }

  private static PageResponse closed(Visit v, DaysOff days) {
    return v.done(here(v, ""), "closure.plain", about(v, "closure.done", days));
  }

  private static PageResponse open(Visit v) {
    LocalDate day = v.form().requiredDay("day");
    boolean open = v.form().checked("open");
    boolean closed = v.write(OpenDays.set(v.school().id(), day, open));
    String opened = closed ? "closure.done_open_but_closed" : "closure.done_open";
    return v.done(here(v, ""), open ? opened : "closure.done_holiday", v.words().day(day));
  }

  private static Message about(Visit v, String key, DaysOff days) {
    Message whom = v.owner() == null ? Message.of("closure.all_schools") : days.audience().label();
    return Message.of(key, days.daysIn(v.words()), whom);
  }

  private static LocalDate today(Visit v) {
    return v.schoolOrNull() == null
        ? LocalDate.ofInstant(v.now(), v.readAcrossSchools(School::commonZone))
        : v.school().today(v.now());
  }
}
