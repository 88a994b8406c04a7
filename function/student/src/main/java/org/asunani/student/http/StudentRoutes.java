package org.asunani.student.http;

import com.google.cloud.functions.HttpFunction;
import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.time.Clock;
import org.asunani.student.http.Requests.Malformed;
import org.asunani.student.page.StudentPage;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.Reason;
import org.asunani.text.Language;

/** Every address of the student function. docs/http-api.md describes each. */
public record StudentRoutes(
    StudentPage page,
    ChatEndpoint chat,
    ClassEndpoints classes,
    AttachmentEndpoint attachments,
    Runnable checkDatabase,
    String revision,
    Clock clock)
    implements HttpFunction {
  @Override
  public void service(HttpRequest request, HttpResponse response) throws IOException {
    if (request.getPath().equals("/api/chat")) {
      chat.serve(request, response);
    } else if (!page.serve(request, response)) {
      serveJson(request, response);
    }
  }

  private void serveJson(HttpRequest request, HttpResponse response) throws IOException {
    Language ofBrowser = Requests.browserLanguage(request);
    Language language;
    try {
      language = Requests.parameter(request, "locale").map(Language::nearest).orElse(ofBrowser);
    } catch (Malformed e) {
      JsonResult.refused(e.refusal()).send(request, response, ofBrowser);
      return;
    }
    JsonResult.of(() -> route(request, response, language)).send(request, response, language);
  }

  private JsonResult route(HttpRequest request, HttpResponse response, Language language)
      throws Malformed {
    boolean get = request.getMethod().equals("GET");
    boolean post = request.getMethod().equals("POST");
    if (Requests.calendar(request).isPresent()) {
      response.appendHeader("X-Robots-Tag", "noindex");
      boolean head = request.getMethod().equals("HEAD");
      return get || head ? classes.calendar(request, language) : only("GET, HEAD", response);
    }
    return switch (request.getPath()) {
      // No database here: an instance that cannot reach it still gives the page and helplines.
      case "/health" -> JsonResult.ok(new JsonObject());
      case "/ready" -> ready();
      case "/" -> only("GET", response);
      case "/api/class" -> {
        response.appendHeader("X-Now", clock.instant().toString());
        yield get ? classes.overview(request, language) : only("GET", response);
      }
      case "/api/digest" -> get ? classes.digest(request, language) : only("GET", response);
      case "/api/week" -> get ? classes.week(request, language) : only("GET", response);
      case "/api/notices" -> get ? classes.notices(request, language) : only("GET", response);
      case "/api/original" -> get ? attachments.serve(request, response) : only("GET", response);
      case "/api/help" -> get ? classes.helplines(request) : only("GET", response);
      case "/api/search" -> post ? classes.search(request, language) : only("POST", response);
      case "/api/sources" -> post ? classes.sources(request, language) : only("POST", response);
      case "/api/feedback" -> post ? classes.feedback(request) : only("POST", response);
      default -> JsonResult.NOT_FOUND;
    };
  }

  private JsonResult ready() {
    checkDatabase.run();
    var json = new JsonObject();
    json.addProperty("revision", revision);
    return JsonResult.ok(json);
  }

  private static JsonResult only(String method, HttpResponse response) {
    response.appendHeader("Allow", method);
    return JsonResult.refused(
        new ErrorReply(Reason.WRONG_METHOD, null, "The method must be " + method + ".", null));
  }
}
