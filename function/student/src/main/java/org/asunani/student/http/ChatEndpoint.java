package org.asunani.student.http;

import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import com.google.common.base.CharMatcher;
import com.google.common.hash.HashCode;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.Optional;
import org.asunani.help.HelpCategory;
import org.asunani.student.chat.Question;
import org.asunani.student.chat.QuestionFlow;
import org.asunani.student.chat.QuestionLog;
import org.asunani.student.chat.StorableText;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.help.HelpDesk;
import org.asunani.student.http.Requests.Malformed;
import org.asunani.student.pool.LinkDirectory;
import org.asunani.student.pool.RequestSlots;
import org.asunani.student.reply.Done;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.EventStream;
import org.asunani.student.reply.HelpReply;
import org.asunani.student.reply.Reason;
import org.asunani.student.reply.Reply;
import org.asunani.student.screening.Screening;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/**
 * {@code POST /api/chat}, and step 1 of a question: the checks that count against no limit, in the
 * order in which they refuse. {@code QuestionFlow.ask} has the other steps.
 *
 * @param flow null where the deployment has no model
 */
public record ChatEndpoint(
    LinkDirectory links,
    RequestSlots slots,
    ClassReads reads,
    HelpDesk helpDesk,
    @Nullable QuestionFlow flow) {
  private static final int MAX_CONVERSATION_CHARS = 64;

  /** What the body says, and the one verdict on its text, which is reached before masking. */
  private record Asked(
      Requests.Body body,
      String text,
      String conversation,
      Screening screening,
      Language language) {
    static Asked in(HttpRequest request) throws Malformed {
      Requests.Body body = Requests.jsonBody(request);
      String text =
          CharMatcher.whitespace()
              .trimFrom(StorableText.of(Requests.requiredText(body.json(), "question")));
      String conversation = Requests.text(body.json(), "conversation").orElse("");
      if (conversation.length() > MAX_CONVERSATION_CHARS) {
        throw new Malformed("\"conversation\" is longer than 64 characters.");
      }
      Screening screening = Screening.of(text);
      Language language =
          Requests.text(body.json(), "locale")
              .map(Language::nearest)
              .or(() -> Optional.ofNullable(screening.language()))
              .orElseGet(() -> Requests.browserLanguage(request));
      return new Asked(body, text, conversation, screening, language);
    }
  }

  void serve(HttpRequest request, HttpResponse response) throws IOException {
    var log = new QuestionLog();
    Device device = Device.of(request, response);
    var events = new EventStream(response);
    Optional<HashCode> code = Requests.linkCode(request);
    Asked asked = null;
    Reply reply;
    boolean unread = false;
    try {
      asked = Asked.in(request);
      reply = answer(asked, code, device, events, log);
    } catch (Malformed e) {
      reply = e.refusal();
      unread = e instanceof Requests.TooLarge;
    } catch (RuntimeException e) {
      log.failure(e);
      reply = ErrorReply.after(e);
    }

    Language language = asked == null ? Requests.browserLanguage(request) : asked.language();
    // Help comes in the language that the student wrote in, even on a page set to another.
    Language ofHelp = asked == null ? language : asked.screening().replyLanguage(language);
    JsonObject frame = reply.toJson(reply instanceof HelpReply ? ofHelp : language);
    boolean mayBeHelp =
        unread
            || (asked != null && asked.screening().mayBeHelp())
            // What the model's filter stops is often a student in trouble.
            || reply.equals(ErrorReply.of(Reason.BLOCKED));
    if (mayBeHelp && !(reply instanceof HelpReply)) {
      helpDesk.helplines(code).offerIn(frame, ofHelp);
    }
    if (request.getFirstHeader("X-Timing").isPresent()) {
      frame.addProperty("sendingMs", events.sendingMillis());
    }
    log.write(reply, events);
    events.end(reply.event(), frame);
    if (reply instanceof HelpReply) {
      events.flush();
      code.ifPresent(helpDesk::stayUntilRecorded);
    }
  }

  private Reply answer(
      Asked asked, Optional<HashCode> code, Device device, EventStream events, QuestionLog log)
      throws Malformed {
    String text = asked.text();
    Screening screening = asked.screening();
    HelpCategory help = screening.help();
    if (help != null) {
      code.ifPresent(hash -> helpDesk.record(hash, help));
      return helpDesk.helplines(code);
    }
    asked.body().checkSize();
    if (code.isEmpty()) {
      return ErrorReply.of(Reason.LINK_GONE);
    } else if (text.isEmpty()) {
      return ErrorReply.of(Reason.EMPTY);
    } else if (Question.isTooLong(text)) {
      return ErrorReply.of(Reason.TOO_LONG);
    } else if (screening.outOfScope()) {
      if (flow != null) {
        links.known(code.get()).ifPresent(link -> flow.countRefusal(link, Reason.OUT_OF_SCOPE));
      }
      return ErrorReply.of(Reason.OUT_OF_SCOPE);
    }

    ClassLink link = links.find(code.get()).orElse(null);
    if (link == null) {
      return ErrorReply.of(Reason.LINK_GONE);
    } else if (flow == null) {
      return ErrorReply.of(Reason.NO_MODEL);
    }
    log.school(link.school());
    String thread = device.thread(link, asked.conversation());
    var question =
        new Question(text, screening.mayBeHelp(), asked.language(), link, device.key(), thread);
    Reply reply = flow.askAndCount(question, events::delta, log);
    if (reply instanceof Done) {
      helpDesk.catchUp();
    }
    if (!reply.equals(ErrorReply.of(Reason.LINK_GONE))) {
      return reply;
    }
    try (RequestSlots.Slot ignored = slots.take(RequestSlots.Kind.READ, link.school())) {
      return reads.whyNotLive(link);
    }
  }
}
