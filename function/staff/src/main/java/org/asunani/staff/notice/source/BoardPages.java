package org.asunani.staff.notice.source;

import static java.util.stream.Collectors.joining;
import static org.asunani.staff.base.address.ConsolePaths.PUBLISHING;

import com.google.common.base.Enums;
import com.google.common.collect.Maps;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.Visit;
import org.asunani.staff.files.notice.NoticeFile;
import org.asunani.staff.notice.NoticeForm;
import org.asunani.staff.notice.PersonalDetails;
import org.asunani.staff.notice.source.SourcePages.Shown;
import org.jspecify.annotations.Nullable;

/** Where an admin publishes for many schools at once. */
public final class BoardPages {
  private static final int DETAILS_NAMED = 5;

  private BoardPages() {}

  /** What an admin can begin. */
  public enum Way {
    NOTICE,
    FILE,
    ADDRESS
  }

  /**
   * A source of the board's, and how far it has got.
   *
   * @param ended whether no school shows any of it, since its last day shown has passed
   * @param behind the schools that do not show it as it is, each with the reason
   */
  public record Publication(
      Shown shown,
      SourceRows rows,
      boolean ended,
      long chosen,
      Map<School, StoredMessage> behind) {}

  public static List<Route> routes() {
    Route.Handler one = BoardPages::one;
    List<Route> routes = new ArrayList<>(SourcePages.routes(PUBLISHING, Role.ADMIN, one));
    routes.add(Route.get(PUBLISHING, Role.ADMIN, BoardPages::list).inMenu("board.publishing"));
    routes.add(Route.get(PUBLISHING + "/new", Role.ADMIN, BoardPages::fresh));
    routes.add(Route.upload(PUBLISHING + "/new", Role.ADMIN, BoardPages::add, BoardPages::fresh));
    routes.add(Route.get(PUBLISHING + "/one", Role.ADMIN, one));
    routes.add(Route.upload(PUBLISHING + "/revise", Role.ADMIN, BoardPages::revise, one));
    routes.add(Route.post(PUBLISHING + "/schools", Role.ADMIN, BoardPages::send, one));
    return routes;
  }

  public static String href(Source source) {
    return Visit.href(PUBLISHING + "/one", "of", source.name());
  }

  private static PageResponse list(Visit v) {
    return v.readPage(
        "board/list.jte",
        tx ->
            Map.of(
                "all",
                publications(tx, v, Source.ownedBy(tx, null)),
                "zone",
                School.commonZone(tx)));
  }

  private static PageResponse fresh(Visit v) {
    return v.page(
        "board/new.jte", Map.of("way", way(v), "schools", v.readAcrossSchools(School::all)));
  }

  private static PageResponse one(Visit v) {
    Source source = SourcePages.source(v);
    return v.readPage(
        "board/one.jte",
        tx ->
            Map.of(
                "publication",
                publications(tx, v, List.of(source)).get(0),
                "schools",
                School.all(tx),
                "zone",
                School.commonZone(tx)));
  }

  /** It enters each school for its counts, and reads none of its text. */
  private static List<Publication> publications(Tx tx, Visit v, List<Source> sources) {
    Map<School, Map<UUID, StoredMessage>> shortfalls = new LinkedHashMap<>();
    for (School school : School.all(tx)) {
      tx.enterSchool(school.id());
      shortfalls.put(school, new Delivery(tx, school.id(), v.now()).shortfalls(sources, school));
    }
    LocalDate today = LocalDate.ofInstant(v.now(), School.commonZone(tx));
    List<Publication> publications = new ArrayList<>();
    for (Source source : sources) {
      var chosen = Maps.filterKeys(shortfalls, school -> source.isFor(school.id()));
      Map<School, StoredMessage> behind = new LinkedHashMap<>();
      chosen.forEach((school, why) -> behind.compute(school, (same, none) -> why.get(source.id())));
      SourceRows rows = Version.current(tx, source);
      boolean ended =
          rows.items().stream().allMatch(it -> it.content().notice(it.key()).hasEnded(today));
      publications.add(new Publication(Shown.of(tx, source), rows, ended, chosen.size(), behind));
    }
    return publications;
  }

  private static PageResponse add(Visit v) {
    var form = new ImportForm(v.form());
    Source source =
        Source.fresh(null, v.form().text("source"), form.typedChoices()).sentTo(schools(v));
    return switch (way(v)) {
      case NOTICE -> publish(v, source.as(Source.Kind.TYPED));
      case FILE -> publish(v, source);
      case ADDRESS ->
          SourcePages.done(v, source, SourcePages.fetch(v, source, form.address()).subscribe());
    };
  }

  private static PageResponse revise(Visit v) {
    Source source = SourcePages.source(v).readWith(new ImportForm(v.form()).typedChoices());

    // Before anything else is asked, so that the page shows what the colleague saved.
    Fingerprint.require(v.shown(), source.asShown());
    return publish(v, source);
  }

  private static PageResponse publish(Visit v, Source source) {
    Form form = v.form();
    School reader = v.readAcrossSchools(source::reader);
    LocalDate today = reader.today(v.now());
    Form.Upload file = source.kind() == Source.Kind.TYPED ? null : form.requireFile("file");
    SourceRows rows =
        file == null
            ? typed(form, source, reader, today)
            : SourceRows.of(
                NoticeFile.open(file.name(), file.bytes(), source.choices()),
                v.now().atZone(reader.zone()));
    Review review =
        Review.of(
            v.readAcrossSchools(tx -> new PersonalDetails(tx, reader)),
            v.readAcrossSchools(tx -> Version.current(tx, source)),
            rows,
            today);
    if (!review.going().isEmpty() && !form.checked("removal")) {
      long schools =
          v.readAcrossSchools(School::all).stream().filter(it -> source.isFor(it.id())).count();
      String titles =
          review.going().stream().map(it -> it.content().title()).distinct().collect(joining(", "));
      throw Refusal.invalid(
          "removal", "board.removes_most", review.going().size(), schools, titles);
    } else if (!review.flags().isEmpty() && !form.checked("personal")) {
      String some =
          review.flags().stream()
              .flatMap(it -> it.details().stream())
              .distinct()
              .limit(DETAILS_NAMED)
              .collect(joining(", "));
      throw Refusal.invalid("personal", "board.personal", some);
    }
    String name = file == null ? "" : file.name();
    SourcePages.writeIfStill(v, source, source.fingerprint(), Sources.publish(source, rows, name));
    return v.done(href(source), "board.now_published");
  }

  private static SourceRows typed(Form form, Source source, School reader, LocalDate today) {
    Notice notice = new NoticeForm(form, reader.zone()).read("board-" + source.id());
    if (notice.hasEnded(today)) {
      throw Refusal.invalid("until", "notice.never_shown");
    }
    return SourceRows.EMPTY.with(List.of(new SourceRow(1, notice.key(), notice.content(), false)));
  }

  private static PageResponse send(Visit v) {
    Source source = SourcePages.source(v);
    SourcePages.writeIfStill(v, source, v.form().text("shown"), Sources.send(source, schools(v)));
    return v.done(href(source), "board.now_sent");
  }

  private static Way way(Visit v) {
    return Enums.getIfPresent(Way.class, v.query().text("kind").toUpperCase(Locale.ROOT))
        .or(Way.NOTICE);
  }

  /** Null for all. Ticking schools beside "all" is refused, since either may have been meant. */
  private static @Nullable List<String> schools(Visit v) {
    List<String> ticked =
        v.readAcrossSchools(School::all).stream()
            .map(school -> school.id().value())
            .filter(v.form().texts("school")::contains)
            .toList();
    if (v.form().checked("everywhere") != ticked.isEmpty()) {
      throw Refusal.invalid("everywhere", "board.which_schools");
    }
    return ticked.isEmpty() ? null : ticked;
  }
}
