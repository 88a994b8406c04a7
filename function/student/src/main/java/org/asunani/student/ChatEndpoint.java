package org.asunani.student;

import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import com.google.common.base.CharMatcher;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.Optional;
import org.asunani.chat.Question;
import org.asunani.chat.QuestionLog;
import org.asunani.chat.StorableText;
import org.asunani.classroom.ClassLink;
import org.asunani.db.DatabaseException;
import org.asunani.guard.Screening;
import org.asunani.help.HelpCategory;
import org.asunani.link.LinkCode;
import org.asunani.reply.Done;
import org.asunani.reply.EventStream;
import org.asunani.reply.Reason;
import org.asunani.reply.Refusal;
import org.asunani.reply.Reply;
import org.asunani.reply.Support;
import org.asunani.student.Requests.Malformed;
import org.asunani.student.pool.LinkDirectory;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/** {@code POST /api/chat}: the read-only gates, in the order in which refusals win. */
final class ChatEndpoint {
  private static final int MAX_CONVERSATION_CHARS = 64;

  private final LinkDirectory links;
  private final HelpDesk helpDesk;
  private final @Nullable QuestionFlow flow;

  /** {@code flow} is null where the deployment has no model. */
  ChatEndpoint(LinkDirectory links, HelpDesk helpDesk, @Nullable QuestionFlow flow) {
    this.links = links;
    this.helpDesk = helpDesk;
    this.flow = flow;
  }

  /** What the body says, and the one verdict on its text, which is reached before masking. */
  private record Asked(String text, String conversation, Screening screening, Language language) {
    static Asked in(HttpRequest request) throws Malformed {
      JsonObject body = Requests.jsonBody(request);
      String text =
          CharMatcher.whitespace()
              .trimFrom(StorableText.of(Requests.requiredText(body, "question")));
      String conversation = Requests.text(body, "conversation").orElse("");
      if (conversation.length() > MAX_CONVERSATION_CHARS) {
        throw new Malformed("\"conversation\" is longer than 64 characters.");
      }
      Screening screening = Screening.of(text);
      Language language =
          Requests.text(body, "locale")
              .map(Language::nearest)
              .or(() -> Optional.ofNullable(screening.language()))
              .orElseGet(() -> Requests.browserLanguage(request));
      return new Asked(text, conversation, screening, language);
    }

    /** Help comes in the language that the student wrote in, even on a page set to another. */
    Language languageOf(Reply reply) {
      return reply instanceof Support ? screening.replyLanguage(language) : language;
    }
  }

  void serve(HttpRequest request, HttpResponse response) throws IOException {
    var log = new QuestionLog();
    Device device = Device.of(request, response);
    var events = new EventStream(response);
    Language language = Requests.browserLanguage(request);
    Reply reply;
    try {
      Asked asked = Asked.in(request);
      language = asked.language();
      reply = answer(asked, Requests.linkCode(request), device, events, log);
      language = asked.languageOf(reply);
    } catch (Malformed e) {
      reply = e.refusal();
    } catch (RuntimeException e) {
      log.failure(e);
      reply = e instanceof DatabaseException ? Refusal.UNAVAILABLE : Refusal.of(Reason.INTERNAL);
    }
    log.write(reply);
    events.end(reply, language);
  }

  private Reply answer(
      Asked asked, Optional<LinkCode> code, Device device, EventStream events, QuestionLog log) {
    String text = asked.text();
    HelpCategory help = asked.screening().help();
    if (help != null) {
      return helpDesk.help(code, help);
    } else if (code.isEmpty()) {
      return Refusal.of(Reason.LINK_GONE);
    } else if (text.isEmpty()) {
      return Refusal.of(Reason.EMPTY);
    } else if (text.codePointCount(0, text.length()) > Question.MAX_CODE_POINTS) {
      return Refusal.of(Reason.TOO_LONG);
    } else if (asked.screening().outOfScope()) {
      return Refusal.of(Reason.OUT_OF_SCOPE);
    }

    ClassLink link = links.find(code.get()).orElse(null);
    if (link == null) {
      return Refusal.of(Reason.LINK_GONE);
    } else if (flow == null) {
      return Refusal.of(Reason.NO_MODEL);
    }
    log.school(link.school());
    var question =
        new Question(
            text, asked.language(), link, device.key(), device.thread(link, asked.conversation()));
    Reply reply = flow.ask(question, events, log, heard -> helpDesk.help(code, heard));
    if (reply instanceof Done) {
      helpDesk.recordMissedCalls();
    }
    return reply;
  }
}
