package org.asunani.student.http;

import static java.time.DayOfWeek.MONDAY;

import com.google.cloud.functions.HttpRequest;
import com.google.common.primitives.Ints;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.asunani.student.chat.Question;
import org.asunani.student.chat.SavedAnswers;
import org.asunani.student.classroom.CalendarFeed;
import org.asunani.student.classroom.ClassroomJson;
import org.asunani.student.classroom.ICalendar;
import org.asunani.student.classroom.IndexLayer;
import org.asunani.student.help.HelpDesk;
import org.asunani.student.http.Requests.Malformed;
import org.asunani.student.model.ModelSettings;
import org.asunani.student.pool.RequestSlots;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.HelpReply;
import org.asunani.student.reply.InstanceBusy;
import org.asunani.student.reply.Reason;
import org.asunani.student.screening.Screening;
import org.asunani.text.Language;

/** What a class can do with no model and no quota, and so also when paused or out of money. */
public record ClassEndpoints(
    ClassReads reads, RequestSlots slots, HelpDesk helpDesk, ModelSettings model) {
  private static final int MAX_SOURCES = 20;

  /** {@code GET /api/class} */
  JsonResult overview(HttpRequest request, Language language) {
    String subject = "class " + model.hasModel() + model.emulated();
    return reads.tagged(request, language, subject, json -> JsonResult.ok(json.overview(model)));
  }

  /** {@code GET /api/week} */
  JsonResult week(HttpRequest request, Language language) throws Malformed {
    Optional<LocalDate> asked;
    try {
      asked = Requests.parameter(request, "date").map(date -> LocalDate.parse(date).with(MONDAY));
    } catch (DateTimeException e) {
      throw new Malformed("\"date\" must be a day, as YYYY-MM-DD.");
    }
    return reads.tagged(request, language, "week " + asked, json -> week(json, asked));
  }

  private static JsonResult week(ClassroomJson json, Optional<LocalDate> asked) {
    LocalDate monday = asked.orElse(json.view().today().with(MONDAY));
    LocalDate first = json.firstDay();
    LocalDate last = json.lastDay();
    return monday.isBefore(first) || monday.isAfter(last)
        ? JsonResult.refused(
            new Malformed("\"date\" must be from %s to %s.".formatted(first, last)).refusal())
        : JsonResult.ok(json.week(monday));
  }

  /** {@code GET /api/digest} */
  JsonResult digest(HttpRequest request, Language language) {
    return reads.tagged(request, language, "digest", json -> JsonResult.ok(json.digest()));
  }

  /** {@code GET /calendar/….ics}. Only a link that is not live empties it, and never a failure. */
  JsonResult calendar(HttpRequest request, Language language) {
    JsonResult result =
        reads.tagged(
            request, language, "feed", json -> JsonResult.calendar(new CalendarFeed(json)::text));
    var notLive = List.of(Reason.LINK_GONE.status(), Reason.LINK_NOT_STARTED.status());
    return notLive.contains(result.status()) ? JsonResult.calendar(new ICalendar()::end) : result;
  }

  /** {@code GET /api/notices} */
  JsonResult notices(HttpRequest request, Language language) throws Malformed {
    Optional<String> key = Requests.parameter(request, "key");
    if (key.isEmpty()) {
      String query = Requests.parameter(request, "q").orElse("").strip();
      return screened(request, query, () -> found(request, language, query));
    }
    return reads.tagged(
        request,
        language,
        "notice " + key.get(),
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
      return reads.tagged(
          request,
          language,
          "list " + offset,
          json -> JsonResult.ok(json.page(json.view().pinnedAndComing(offset))));
    } else if (Question.isTooLong(query)) {
      return JsonResult.refused(ErrorReply.of(Reason.TOO_LONG));
    } else if (reads.searchesTooFast(request)) {
      return JsonResult.refused(
          ErrorReply.retry(Reason.RATE_LIMITED_SEARCH, Duration.ofSeconds(2)));
    }
    return reads.untagged(
        request,
        language,
        IndexLayer.SEARCH,
        json -> JsonResult.ok(json.found(json.view().search(query))));
  }

  private static int offset(HttpRequest request) throws Malformed {
    Integer offset = Ints.tryParse(Requests.parameter(request, "offset").orElse("0"));
    if (offset == null || offset < 0) {
      throw new Malformed("\"offset\" must be the \"next\" that came with a list.");
    }
    return offset;
  }

  /** {@code POST /api/sources}, so that an answer itself never waits for translations. */
  JsonResult sources(HttpRequest request, Language language) throws Malformed {
    Requests.Body body = Requests.jsonBody(request);
    body.checkSize();
    List<String> keys = Requests.texts(body.json(), "keys", MAX_SOURCES);
    return reads.untagged(
        request, language, IndexLayer.NOTICES, json -> JsonResult.ok(json.sources(keys)));
  }

  /** {@code GET /api/help}: a student is only looking, so nothing is recorded. It never fails. */
  JsonResult helplines(HttpRequest request) {
    // Every page that opens asks this, so it waits for the database only if it gets a slot.
    try (RequestSlots.Slot ignored = slots.take(RequestSlots.Kind.READ, null)) {
      return JsonResult.ok(helplinesFor(request));
    } catch (InstanceBusy e) {
      return JsonResult.ok(helpDesk.helplinesLastRead(Requests.linkCode(request)));
    }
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
    return reads.inTransaction(
        request,
        (tx, link) -> SavedAnswers.markWrong(tx, link, message),
        marked -> marked.getAsBoolean() ? JsonResult.NO_CONTENT : JsonResult.NOT_FOUND);
  }
}
