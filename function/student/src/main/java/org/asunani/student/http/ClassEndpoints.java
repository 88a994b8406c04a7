package org.asunani.student.http;

import com.google.cloud.functions.HttpRequest;
import com.google.common.primitives.Ints;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.student.chat.Question;
import org.asunani.student.chat.SavedAnswers;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.classroom.ClassLinks;
import org.asunani.student.classroom.ClassroomJson;
import org.asunani.student.classroom.Classrooms;
import org.asunani.student.classroom.Translations;
import org.asunani.student.help.HelpDesk;
import org.asunani.student.http.Requests.Malformed;
import org.asunani.student.model.ModelSettings;
import org.asunani.student.pool.Deadline;
import org.asunani.student.pool.Indexer;
import org.asunani.student.pool.LinkDirectory;
import org.asunani.student.pool.Reads;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.HelpReply;
import org.asunani.student.reply.Reason;
import org.asunani.student.screening.Screening;
import org.asunani.text.Language;

/** What a class can do with no model and no quota, and so also when paused or out of money. */
public final class ClassEndpoints {
  private static final Duration PATIENCE = Duration.ofSeconds(16);
  private static final Duration TRANSLATIONS_PATIENCE = Duration.ofSeconds(8);
  private static final int MAX_SOURCES = 20;

  private final LinkDirectory links;
  private final Reads reads;
  private final Indexer indexer;
  private final Classrooms classrooms;
  private final HelpDesk helpDesk;
  private final ModelSettings model;
  private final Clock clock;
  private final LinkRefusals refusals;
  private final RequestPace searchPace = new RequestPace();
  private final RequestPace pagePace = new RequestPace();

  public ClassEndpoints(
      LinkDirectory links,
      Reads reads,
      Indexer indexer,
      Classrooms classrooms,
      HelpDesk helpDesk,
      ModelSettings model,
      Clock clock) {
    this.links = links;
    this.reads = reads;
    this.indexer = indexer;
    this.classrooms = classrooms;
    this.helpDesk = helpDesk;
    this.model = model;
    this.clock = clock;
    this.refusals = new LinkRefusals(reads, clock);
  }

  /** {@code GET /api/class} */
  JsonResult overview(HttpRequest request, Language language) {
    return inClassroom(request, language, json -> JsonResult.ok(json.overview(model)));
  }

  /** {@code GET /api/notices} */
  JsonResult notices(HttpRequest request, Language language) throws Malformed {
    Optional<String> key = Requests.parameter(request, "key");
    if (key.isEmpty()) {
      String query = Requests.parameter(request, "q").orElse("").strip();
      return screened(request, query, () -> found(request, language, query));
    }
    return inClassroom(
        request,
        language,
        json ->
            json.view()
                .find(key.get())
                .map(notice -> JsonResult.ok(json.opened(notice)))
                .orElse(JsonResult.NOT_FOUND));
  }

  /** {@code POST /api/search}, which keeps the words out of the address. */
  JsonResult search(HttpRequest request, Language language) throws Malformed {
    try {
      Requests.Body body = Requests.jsonBody(request);
      String query = Requests.requiredText(body.json(), "q").strip();
      body.checkSize();
      return screened(request, query, () -> found(request, language, query));
    } catch (Requests.TooLarge e) {
      return JsonResult.refused(e.refusal()).withHelplines(helplinesFor(request), page -> page);
    }
  }

  /** A call for help in a search gets helplines, however the search ends. Nothing is recorded. */
  private JsonResult screened(HttpRequest request, String query, JsonResult.Route search) {
    Screening screening = Screening.of(query);
    JsonResult result = JsonResult.of(search);
    return screening.mayBeHelp()
        ? result.withHelplines(helplinesFor(request), screening::replyLanguage)
        : result;
  }

  private JsonResult found(HttpRequest request, Language language, String query) throws Malformed {
    if (query.isEmpty()) {
      int offset = offset(request);
      return inClassroom(
          request, language, json -> JsonResult.ok(json.page(json.view().pinnedAndComing(offset))));
    } else if (Question.isTooLong(query)) {
      return JsonResult.refused(ErrorReply.of(Reason.TOO_LONG));
    } else if (link(request).filter(link -> floods(link, searchPace)).isPresent()) {
      return JsonResult.refused(
          ErrorReply.retry(Reason.RATE_LIMITED_SEARCH, Duration.ofSeconds(2)));
    }
    return inClassroom(
        request, language, json -> JsonResult.ok(json.found(json.view().search(query))));
  }

  private static int offset(HttpRequest request) throws Malformed {
    Integer offset = Ints.tryParse(Requests.parameter(request, "offset").orElse("0"));
    if (offset == null || offset < 0) {
      throw new Malformed("\"offset\" must be the \"next\" that came with a list.");
    }
    return offset;
  }

  /** Whether the link is past its pace. If so, its teachers come to hear of it. */
  private boolean floods(ClassLink link, RequestPace pace) {
    RequestPace.Verdict verdict = pace.judge(link);
    if (verdict == RequestPace.Verdict.FLOOD) {
      reads.asTenant(
          link.school(),
          Deadline.after(PATIENCE),
          tx -> {
            ClassLinks.noteFlood(tx, link, clock.instant());
            return true;
          });
    }
    return verdict != RequestPace.Verdict.PASSED;
  }

  /** {@code POST /api/sources}, so that an answer itself never waits for translations. */
  JsonResult sources(HttpRequest request, Language language) throws Malformed {
    Requests.Body body = Requests.jsonBody(request);
    body.checkSize();
    List<String> keys = Requests.texts(body.json(), "keys", MAX_SOURCES);
    return inClassroom(request, language, json -> JsonResult.ok(json.sources(keys)));
  }

  /** {@code GET /api/help}: a student is only looking, so nothing is recorded. It never fails. */
  JsonResult helplines(HttpRequest request) {
    return JsonResult.ok(helplinesFor(request));
  }

  private HelpReply helplinesFor(HttpRequest request) {
    return helpDesk.helplines(Requests.linkCode(request));
  }

  /** {@code POST /api/feedback} */
  JsonResult feedback(HttpRequest request) throws Malformed {
    Requests.Body body = Requests.jsonBody(request);
    body.checkSize();
    UUID message;
    try {
      message = UUID.fromString(Requests.requiredText(body.json(), "messageId"));
    } catch (IllegalArgumentException e) {
      throw new Malformed("\"messageId\" must be the id that came with an answer.");
    }
    return withLink(
        request,
        (tx, link) ->
            classrooms
                .open(tx, link, clock.instant())
                .map(classroom -> SavedAnswers.markWrong(tx, link, message)),
        (school, marked) -> marked.getAsBoolean() ? JsonResult.NO_CONTENT : JsonResult.NOT_FOUND);
  }

  private JsonResult inClassroom(
      HttpRequest request, Language language, Function<ClassroomJson, JsonResult> respond) {
    return withLink(
        request,
        (tx, link) -> classrooms.open(tx, link, clock.instant()),
        (school, classroom) -> {
          var translations = new Translations(classroom, language);
          JsonResult result = respond.apply(new ClassroomJson(classroom, translations));
          if (!translations.needReading()) {
            return result;
          }
          // A second short read, since a search must not hold a connection while it ranks.
          return reads.asTenant(
              school,
              Deadline.after(TRANSLATIONS_PATIENCE),
              tx -> {
                translations.read(tx, school);
                return result;
              });
        });
  }

  /** {@code work} gives nothing if the link is not live. {@code respond} holds no connection. */
  private <T> JsonResult withLink(
      HttpRequest request,
      BiFunction<Tx, ClassLink, Optional<T>> work,
      BiFunction<SchoolId, T, JsonResult> respond) {
    ClassLink link = link(request).orElse(null);
    if (link == null) {
      return JsonResult.LINK_GONE;
    }
    // The page's own requests are never refused for their rate: that would punish the classmates.
    var unused = floods(link, pagePace);
    SchoolId school = link.school();
    Deadline deadline = Deadline.after(PATIENCE);
    Optional<T> found =
        indexer.withIndex(
            school, deadline, () -> reads.asTenant(school, deadline, tx -> work.apply(tx, link)));
    helpDesk.catchUp();
    return found
        .map(each -> respond.apply(school, each))
        .orElseGet(() -> JsonResult.refused(refusals.of(link)));
  }

  private Optional<ClassLink> link(HttpRequest request) {
    return Requests.linkCode(request).flatMap(links::find);
  }
}
