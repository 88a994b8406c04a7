package org.asunani.staff.teaching.board;

import static org.asunani.staff.shared.write.Role.ADMIN;

import com.google.common.base.Enums;
import com.google.common.collect.Maps;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.staff.console.Form;
import org.asunani.staff.console.PageResponse;
import org.asunani.staff.console.Route;
import org.asunani.staff.console.SchoolForms;
import org.asunani.staff.console.Visit;
import org.asunani.staff.shared.feed.FeedAddress;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.teaching.board.Publication.Kind;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.importing.NoticeFile;
import org.asunani.staff.teaching.notice.PersonalDetails;
import org.asunani.staff.teaching.source.Wording;
import org.asunani.staff.teaching.subscription.Feed;
import org.asunani.staff.teaching.subscription.FeedForms;
import org.asunani.staff.teaching.subscription.Phrase;
import org.asunani.staff.teaching.subscription.Reading;
import org.asunani.staff.teaching.subscription.Refresh;
import org.asunani.staff.teaching.subscription.Waiting;
import org.jspecify.annotations.Nullable;

/** Where an admin publishes for many schools at once. */
public final class BoardPages {
  public static final String ALL = "/admin/publishing";

  private BoardPages() {}

  /**
   * A publication and how far it has got.
   *
   * @param behind the schools that do not have all of its current version, each with the reason
   */
  public record Standing(
      Publication publication,
      @Nullable Feed feed,
      boolean canUndo,
      int reached,
      List<Behind> behind) {}

  public record Behind(School school, Phrase why) {}

  public static List<Route> routes() {
    Route.Handler one = BoardPages::one;
    return List.of(
        Route.get(ALL, ADMIN, BoardPages::list).inMenu("board.publishing"),
        Route.get(ALL + "/new", ADMIN, BoardPages::fresh),
        Route.upload(ALL + "/new", ADMIN, BoardPages::add, BoardPages::fresh),
        Route.get(ALL + "/one", ADMIN, one),
        Route.upload(ALL + "/revise", ADMIN, BoardPages::revise, one),
        Route.post(ALL + "/schools", ADMIN, BoardPages::send, one),
        Route.post(ALL + "/refresh", ADMIN, BoardPages::refresh, one),
        Route.post(ALL + "/follow", ADMIN, BoardPages::follow, one),
        Route.post(ALL + "/accept", ADMIN, BoardPages::accept, one),
        Route.post(ALL + "/undo", ADMIN, BoardPages::undo, one),
        Route.post(ALL + "/remove", ADMIN, BoardPages::remove, one));
  }

  public static String href(Publication publication) {
    return Visit.href(ALL + "/one", "of", publication.name());
  }

  private static PageResponse list(Visit v) {
    return v.page(
        "board/list.jte",
        v.readAcrossSchools(
            tx ->
                Map.of("all", standings(tx, Publication.all(tx)), "zone", School.commonZone(tx))));
  }

  private static PageResponse fresh(Visit v) {
    return v.page(
        "board/new.jte", Map.of("kind", kind(v), "schools", v.readAcrossSchools(School::all)));
  }

  private static PageResponse one(Visit v) {
    Publication publication = publication(v);
    return v.page(
        "board/one.jte",
        v.readAcrossSchools(
            tx ->
                Map.of(
                    "standing", standings(tx, List.of(publication)).get(0),
                    "reading", publication.current(tx),
                    "schools", School.all(tx),
                    "zone", School.commonZone(tx))));
  }

  private static List<Standing> standings(Tx tx, List<Publication> publications) {
    List<School> schools = School.all(tx);
    Map<List<?>, Copies.Copy> copies =
        Maps.uniqueIndex(
            Copies.Copy.visible(tx), copy -> List.of(copy.publication(), copy.school()));
    List<Standing> standings = new ArrayList<>();
    for (Publication each : publications) {
      List<Behind> behind = new ArrayList<>();
      List<School> chosen = schools.stream().filter(school -> each.isFor(school.id())).toList();
      for (School school : chosen) {
        Copies.Copy copy = copies.get(List.of(each.id(), school.id()));
        if (copy == null || copy.revision() != each.revision()) {
          behind.add(new Behind(school, Phrase.of(Message.of("board.on_its_way"))));
        } else if (copy.problem() != null) {
          behind.add(new Behind(school, copy.problem()));
        }
      }
      Feed feed = Feed.find(tx, each.id()).orElse(null);
      standings.add(
          new Standing(each, feed, each.canUndo(tx), chosen.size() - behind.size(), behind));
    }
    return standings;
  }

  private static PageResponse add(Visit v) {
    Kind kind = kind(v);
    Form form = v.form();
    var publication =
        Publication.fresh(
            form.text("source"),
            kind,
            schools(v),
            kind == Kind.NOTICE ? ImportChoices.NONE : FeedForms.choices(form));
    return kind == Kind.ADDRESS
        ? done(v, publication, v.write(read(v, publication, FeedForms.address(form)).subscribe()))
        : publish(v, publication, null);
  }

  private static PageResponse revise(Visit v) {
    Publication stored = publication(v);
    return publish(
        v,
        stored.kind() == Kind.FILE ? stored.readWith(FeedForms.choices(v.form())) : stored,
        v.form().text("shown"));
  }

  private static PageResponse publish(Visit v, Publication publication, @Nullable String shown) {
    School reader = v.readAcrossSchools(publication::reader);
    Reading reading =
        publication.kind() == Kind.NOTICE
            ? typed(v.form(), publication)
            : uploaded(v, publication, reader);
    Reading current = v.readAcrossSchools(publication::current);
    int going = Waiting.mostThatWouldGo(current, reading, reader.today(v.now())).size();
    if (going > 0 && !v.form().checked("removal")) {
      long schools =
          v.readAcrossSchools(School::all).stream()
              .filter(school -> publication.isFor(school.id()))
              .count();
      throw Refusal.invalid("removal", "board.removes_most", going, schools);
    }
    if (!v.form().checked("personal")) {
      PersonalDetails rules = v.readAcrossSchools(tx -> new PersonalDetails(tx, reader));
      List<Waiting.Flag> flags = Waiting.flags(rules, current, reading);
      if (!flags.isEmpty()) {
        List<String> some =
            flags.stream().flatMap(flag -> flag.details().stream()).distinct().limit(5).toList();
        throw Refusal.invalid("personal", "board.personal", String.join(", ", some));
      }
    }
    v.write(Publications.publish(publication, reading, shown));
    return v.done(href(publication), "board.now_published");
  }

  private static Reading typed(Form form, Publication publication) {
    LocalDate day = SchoolForms.optionalDay(form, "day");
    LocalDate last = SchoolForms.optionalDay(form, "last");
    if (last != null && (day == null || last.isBefore(day))) {
      throw Refusal.invalid("last", "board.last_before_first");
    }
    var said =
        new Wording(
            SchoolForms.requiredText(form, "title", "notice.title", Notice.MAX_TITLE_CHARS),
            SchoolForms.optionalText(form, "body", "notice.body", Notice.MAX_BODY_CHARS),
            /* className= */ null,
            /* yearGroup= */ null,
            day,
            last == null ? day : last,
            SchoolForms.optionalDay(form, "until"));
    return Reading.EMPTY.with(List.of(new Reading.Item(1, "board-" + publication.id(), said)));
  }

  private static Reading uploaded(Visit v, Publication publication, School reader) {
    Form.Upload file =
        v.form().file("file").orElseThrow(() -> Refusal.invalid("file", "import.no_file"));
    return Reading.of(
        NoticeFile.open(file.name(), file.bytes(), publication.choices()),
        v.now().atZone(reader.zone()));
  }

  /** Takes another address or, with none given, ends an undo. */
  private static PageResponse follow(Visit v) {
    Publication publication = publication(v);
    FeedAddress stored = v.readAcrossSchools(tx -> Feed.require(tx, publication)).address();
    FeedAddress address = v.form().has(FeedAddress.FIELD) ? FeedForms.address(v.form()) : stored;
    Refresh.Result result = read(v, publication, address);
    return done(v, publication, v.write(result.subscribeAsShown(v.form().text("followed"))));
  }

  private static Refresh.Result read(Visit v, Publication publication, FeedAddress address) {
    Refresh refresh = v.readAcrossSchools(tx -> Refresh.begin(tx, publication, address));
    return refresh.read(v.site().sourceHosts(), v.now());
  }

  private static PageResponse refresh(Visit v) {
    Publication publication = publication(v);
    Refresh refresh = v.readAcrossSchools(tx -> Refresh.begin(tx, publication));
    return done(v, publication, v.write(refresh.read(v.site().sourceHosts(), v.now()).write()));
  }

  private static PageResponse done(Visit v, Publication publication, Feed feed) {
    return v.done(
        href(publication), "subscription.outcome", publication.name(), FeedForms.outcome(feed));
  }

  private static PageResponse accept(Visit v) {
    Publication publication = publication(v);
    v.write(FeedForms.acceptance(v.form()).of(publication));
    return v.done(href(publication), "subscription.now_applied");
  }

  private static PageResponse send(Visit v) {
    Publication sent =
        v.write(Publications.send(publication(v), schools(v), v.form().text("shown")));
    return v.done(href(sent), "board.now_sent");
  }

  private static PageResponse undo(Visit v) {
    Publication undone = v.write(Publications.undo(publication(v), v.form().text("shown")));
    return v.done(href(undone), "board.now_undone");
  }

  private static PageResponse remove(Visit v) {
    v.write(Publications.remove(publication(v), v.form().text("shown")));
    return v.done(ALL, "board.now_removed");
  }

  private static Publication publication(Visit v) {
    String name = (v.form().has("of") ? v.form() : v.query()).text("of");
    return v.readAcrossSchools(tx -> Publication.require(tx, name));
  }

  private static Kind kind(Visit v) {
    return Enums.getIfPresent(Kind.class, v.query().text("kind").toUpperCase(Locale.ROOT))
        .or(Kind.NOTICE);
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
