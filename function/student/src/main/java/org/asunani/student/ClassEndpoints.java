package org.asunani.student;

import com.google.cloud.functions.HttpRequest;
import com.google.gson.JsonObject;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.asunani.chat.Messages;
import org.asunani.chat.Question;
import org.asunani.classroom.ClassLink;
import org.asunani.classroom.Classroom;
import org.asunani.classroom.ClassroomJson;
import org.asunani.classroom.Classrooms;
import org.asunani.db.Database;
import org.asunani.db.DatabaseException;
import org.asunani.db.Tx;
import org.asunani.model.ModelSettings;
import org.asunani.reply.Reason;
import org.asunani.reply.Refusal;
import org.asunani.reply.Support;
import org.asunani.student.Requests.Malformed;
import org.asunani.student.pool.LinkDirectory;
import org.asunani.student.pool.PoolShare;
import org.asunani.student.pool.SearchPace;
import org.asunani.support.HelpCalls;

/** What a class can do with no model and no quota, and so also when paused or out of money. */
final class ClassEndpoints {
  private final LinkDirectory links;
  private final Classrooms classrooms;
  private final ModelSettings model;
  private final Clock clock;
  private final SearchPace pace = new SearchPace();
  private final PoolShare share;
  private final HelpDesk helpDesk;

  ClassEndpoints(
      Database database,
      LinkDirectory links,
      Classrooms classrooms,
      HelpDesk helpDesk,
      StudentSettings settings,
      Clock clock) {
    this.links = links;
    this.classrooms = classrooms;
    this.model = settings.model();
    this.clock = clock;
    this.share = new PoolShare(database, "search", settings.freeShare(), settings.linePatience());
    this.helpDesk = helpDesk;
  }

  /** {@code GET /api/class} */
  JsonResult overview(HttpRequest request) {
    return inClassroom(request, room -> JsonResult.ok(ClassroomJson.overview(room, model)));
  }

  /** {@code GET /api/notices} */
  JsonResult notices(HttpRequest request) throws Malformed {
    Optional<String> key = Requests.parameter(request, "key");
    if (key.isEmpty()) {
      return found(request, Requests.parameter(request, "q").orElse("").strip());
    }
    return inClassroom(
        request,
        room ->
            room.notices()
                .find(key.get())
                .map(notice -> JsonResult.ok(ClassroomJson.list(List.of(notice))))
                .orElse(JsonResult.NOT_FOUND));
  }

  /** {@code POST /api/search}, which keeps the words out of the address. */
  JsonResult search(HttpRequest request) throws Malformed {
    return found(request, Requests.requiredText(Requests.jsonBody(request), "q").strip());
  }

  private JsonResult found(HttpRequest request, String query) {
    if (query.codePointCount(0, query.length()) > Question.MAX_CODE_POINTS) {
      return JsonResult.refused(Refusal.of(Reason.TOO_LONG));
    }
    return inClassroom(
        request,
        room ->
            JsonResult.ok(
                ClassroomJson.list(
                    query.isEmpty()
                        ? room.notices().pinnedAndComing()
                        : room.notices().search(query))));
  }

  /** {@code GET /api/help}: a student is only looking, so nothing is recorded. It never fails. */
  JsonResult helplines(HttpRequest request) {
    Optional<Support> schools;
    try {
      schools =
          Requests.linkCode(request)
              .flatMap(links::find)
              .filter(pace::pass)
              .map(
                  link ->
                      share.asTenant(link.school(), tx -> HelpCalls.helplines(tx, link.school())));
    } catch (DatabaseException e) {
      schools = Optional.empty();
    }
    return JsonResult.ok(schools.orElse(helpDesk.withoutSchool()));
  }

  /** {@code POST /api/feedback} */
  JsonResult feedback(HttpRequest request) throws Malformed {
    JsonObject body = Requests.jsonBody(request);
    UUID message;
    try {
      message = UUID.fromString(Requests.requiredText(body, "messageId"));
    } catch (IllegalArgumentException e) {
      throw new Malformed("\"messageId\" must be the id that came with an answer.");
    }
    return withLink(
        request,
        (tx, link) ->
            classrooms
                .open(tx, link, clock.instant())
                .map(room -> Messages.markWrong(tx, link, message)),
        marked -> marked ? JsonResult.NO_CONTENT : JsonResult.NOT_FOUND);
  }

  private JsonResult inClassroom(HttpRequest request, Function<Classroom, JsonResult> respond) {
    return withLink(request, (tx, link) -> classrooms.open(tx, link, clock.instant()), respond);
  }

  /** {@code work} gives nothing if the link is not live. {@code respond} holds no connection. */
  private <T> JsonResult withLink(
      HttpRequest request,
      BiFunction<Tx, ClassLink, Optional<T>> work,
      Function<T, JsonResult> respond) {
    ClassLink link = Requests.linkCode(request).flatMap(links::find).orElse(null);
    if (link == null) {
      return JsonResult.LINK_GONE;
    }
    if (!pace.pass(link)) {
      return JsonResult.refused(Refusal.retry(Reason.RATE_LIMITED_SEARCH, Duration.ofSeconds(2)));
    }
    Optional<T> found = share.asTenant(link.school(), tx -> work.apply(tx, link));
    helpDesk.recordMissedCalls();
    return found.map(respond).orElse(JsonResult.LINK_GONE);
  }
}
