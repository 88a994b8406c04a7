package org.asunani.student.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpRequest;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.classroom.ClassLinks;
import org.asunani.student.classroom.Classroom;
import org.asunani.student.classroom.ClassroomJson;
import org.asunani.student.classroom.Classrooms;
import org.asunani.student.classroom.IndexLayer;
import org.asunani.student.classroom.Translations;
import org.asunani.student.help.HelpDesk;
import org.asunani.student.pool.Deadline;
import org.asunani.student.pool.FirstLoads;
import org.asunani.student.pool.Indexer;
import org.asunani.student.pool.LinkDirectory;
import org.asunani.student.pool.PageConnections;
import org.asunani.student.pool.RequestSlots;
import org.asunani.student.pool.RequestSlots.Kind;
import org.asunani.student.pool.ViewLookup;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.InstanceBusy;
import org.asunani.student.reply.Reason;
import org.asunani.text.Language;

/** Takes a request slot, checks the link, opens the class's view, and writes or reuses a reply. */
public final class ClassReads {
  private static final Duration TIMEOUT = Duration.ofSeconds(16);
  private static final Duration RECHECK_TIMEOUT = Duration.ofSeconds(2);
  private static final Duration TRANSLATIONS_TIMEOUT = Duration.ofSeconds(8);
  private static final Duration FIRST_DAY_TIMEOUT = Duration.ofSeconds(5);
  private static final int CACHED_REPLY_BYTES = 16 << 20;
  private static final int BYTES_BESIDE_A_REPLY = 250;

  /** A request that has its slot, and a link that was live with this view a moment ago. */
  record LiveRequest(ClassLink link, String view, Kind kind, Deadline deadline) {}

  private final LinkDirectory links;
  private final RequestSlots slots;
  private final HelpDesk helpDesk;
  private final FirstLoads loads;
  private final PageConnections pageConnections;
  private final Indexer indexer;
  private final Classrooms classrooms;
  private final String release;
  private final Clock clock;
  private final ViewLookup views;

  private final RequestPace pagePace = new RequestPace(Duration.ofMillis(10), 200);
  private final RequestPace searchPace = new RequestPace(Duration.ofMillis(10), 200);
  private final RequestPace calendarPace = new RequestPace(Duration.ofSeconds(2), 150);

  /** By tag. After a change, every open page of a class wants the same new reply. */
  private final Cache<String, CachedReply> replies =
      CacheBuilder.newBuilder()
          .maximumWeight(CACHED_REPLY_BYTES)
          .<String, CachedReply>weigher((tag, reply) -> BYTES_BESIDE_A_REPLY + reply.bytes())
          .build();

  /** {@code release} differs wherever two instances could write the same view differently. */
  public ClassReads(
      LinkDirectory links,
      RequestSlots slots,
      PageConnections pageConnections,
      Indexer indexer,
      Classrooms classrooms,
      HelpDesk helpDesk,
      FirstLoads loads,
      String release,
      Clock clock) {
    this.links = links;
    this.slots = slots;
    this.helpDesk = helpDesk;
    this.loads = loads;
    this.pageConnections = pageConnections;
    this.indexer = indexer;
    this.classrooms = classrooms;
    this.release = release;
    this.clock = clock;
    this.views = new ViewLookup(pageConnections, clock);
  }

  /**
   * For a reply that follows from the link, its view, the language and {@code subject} alone. It
   * gets a tag, and a request that already has that tag gets a 304, which needs nothing in memory.
   */
  JsonResult tagged(
      HttpRequest request,
      Language language,
      String subject,
      Function<ClassroomJson, JsonResult> respond) {
    Optional<String> ifNoneMatch = request.getFirstHeader("If-None-Match");
    Kind ofPage = ifNoneMatch.isPresent() ? Kind.RECHECK : Kind.READ;
    Kind kind = Requests.calendar(request).isPresent() ? Kind.CALENDAR : ofPage;
    try {
      return withLiveLink(
          request,
          kind,
          live -> {
            String link = live.link().school().value() + " " + live.link().id();
            String all = String.join("\n", link, live.view(), release, language.tag(), subject);
            String hash = Hashing.sha256().hashString(all, UTF_8).toString().substring(0, 32);
            String tag = "W/\"" + hash + "\"";
            // The header may list several tags, and a proxy may have dropped the W/.
            JsonResult result =
                ifNoneMatch.filter(tags -> tags.contains(hash)).isPresent()
                    ? JsonResult.tagged(tag, null)
                    : cachedOrWritten(live, language, tag, respond);
            if (result.isOk() || result.tag() != null) {
              boolean first = request.getFirstHeader("X-First-Load").orElse("").equals("1");
              loads.served(live.link(), first && request.getPath().equals("/api/class"));
            }
            return result;
          });
    } catch (InstanceBusy e) {
      if (kind == Kind.READ) {
        throw e;
      }
      // No student is turned away, and a log line for each open page would add to the load.
      return JsonResult.refused(ErrorReply.after(e));
    }
  }

  private JsonResult cachedOrWritten(
      LiveRequest live,
      Language language,
      String tag,
      Function<ClassroomJson, JsonResult> respond) {
    CachedReply cached = replies.getIfPresent(tag);
    if (cached != null) {
      return JsonResult.tagged(tag, () -> cached);
    }
    return inClassroom(
        live,
        IndexLayer.NOTICES,
        classroom -> {
          CachedReply aClassmates = replies.getIfPresent(tag);
          if (aClassmates != null) {
            return JsonResult.tagged(tag, () -> aClassmates);
          }
          JsonResult result = write(live, classroom, language, respond);
          // The class may have changed again since its view was read.
          if (!result.isOk() || !live.view().equals(classroom.view())) {
            return result;
          }
          CachedReply written = result.written(language);
          replies.put(tag, written);
          return JsonResult.tagged(tag, () -> written);
        });
  }

  JsonResult untagged(
      HttpRequest request,
      Language language,
      IndexLayer layer,
      Function<ClassroomJson, JsonResult> respond) {
    return withLiveLink(
        request,
        Kind.READ,
        live -> inClassroom(live, layer, classroom -> write(live, classroom, language, respond)));
  }

  /** {@code work} needs a live link, and nothing of its school in memory. */
  <T> JsonResult inTransaction(
      HttpRequest request, BiFunction<Tx, ClassLink, T> work, Function<T, JsonResult> respond) {
    return withLiveLink(
        request,
        Kind.READ,
        live ->
            respond.apply(
                pageConnections.asTenant(
                    live.link().school(), live.deadline(), tx -> work.apply(tx, live.link()))));
  }

  /**
   * Says that a real link has ended, or that its year has not begun. This is read afresh, since a
   * link that waits can be revoked, and its year can be started early.
   */
  ErrorReply whyNotLive(ClassLink link) {
    return pageConnections
        .asTenant(
            link.school(),
            Deadline.after(FIRST_DAY_TIMEOUT),
            tx -> ClassLinks.firstDay(tx, link, clock.instant()))
        .map(ErrorReply::notStarted)
        .orElse(ErrorReply.of(Reason.LINK_GONE));
  }

  boolean searchesTooFast(HttpRequest request) {
    return Requests.linkCode(request)
        .flatMap(links::find)
        .filter(link -> floods(link, searchPace, 1))
        .isPresent();
  }

  /** Whether the link is past this pace. If so, a note is left for its teachers. */
  boolean floods(ClassLink link, RequestPace pace, int weight) {
    RequestPace.Verdict verdict = pace.judge(link, weight);
    if (verdict == RequestPace.Verdict.FLOOD) {
      try (RequestSlots.Slot ignored = slots.take(Kind.READ, null)) {
        pageConnections.asTenant(
            link.school(),
            Deadline.after(TIMEOUT),
            tx -> {
              ClassLinks.noteFlood(tx, link, clock.instant());
              return true;
            });
      }
    }
    return verdict != RequestPace.Verdict.PASSED;
  }

  JsonResult withLiveLink(
      HttpRequest request, Kind kind, Function<LiveRequest, JsonResult> respond) {
    Deadline deadline = Deadline.after(kind == Kind.RECHECK ? RECHECK_TIMEOUT : TIMEOUT);
    var hash = Requests.calendar(request).or(() -> Requests.linkCode(request));
    ClassLink link = hash.flatMap(given -> links.find(given, kind, deadline)).orElse(null);
    if (link == null) {
      return JsonResult.refused(ErrorReply.of(Reason.LINK_GONE));
    } else if (kind != Kind.CALENDAR) {
      // The page's own requests are never refused for their rate: that would punish the classmates.
      var unused = floods(link, pagePace, 1);
    } else if (calendarPace.judge(link, 1) != RequestPace.Verdict.PASSED) {
      // Teachers are not told, since one restless calendar app is no sign of a leaked link.
      return JsonResult.refused(ErrorReply.retry(Reason.RATE_LIMITED_LINK, Duration.ofMinutes(5)));
    }
    try (RequestSlots.Slot ignored = slots.take(kind, link.school())) {
      Optional<String> view = views.of(link, kind, deadline);
      helpDesk.catchUp();
      return view.isPresent()
          ? respond.apply(new LiveRequest(link, view.get(), kind, deadline))
          : JsonResult.refused(whyNotLive(link));
    }
  }

  /** {@code respond} holds no connection. */
  JsonResult inClassroom(
      LiveRequest live, IndexLayer layer, Function<Classroom, JsonResult> respond) {
    SchoolId school = live.link().school();
    Function<Tx, Optional<Classroom>> open =
        tx -> classrooms.open(tx, live.link(), live.view(), layer, clock.instant());
    return indexer
        .withIndex(
            school,
            live.kind(),
            layer,
            live.deadline(),
            () -> pageConnections.asTenant(school, live.deadline(), open))
        .map(respond)
        .orElseGet(() -> JsonResult.refused(whyNotLive(live.link())));
  }

  private JsonResult write(
      LiveRequest live,
      Classroom classroom,
      Language language,
      Function<ClassroomJson, JsonResult> respond) {
    var translations = new Translations(classroom, language);
    JsonResult result = respond.apply(new ClassroomJson(live.link(), classroom, translations));
    if (!translations.needReading()) {
      return result;
    }
    // A second short read, since a search must not hold a connection while it ranks.
    SchoolId school = live.link().school();
    Deadline deadline =
        live.kind() == Kind.RECHECK ? live.deadline() : Deadline.after(TRANSLATIONS_TIMEOUT);
    translations.fill(
        pageConnections.asTenant(school, deadline, tx -> translations.read(tx, school)));
    return result;
  }
}
