package org.asunani.student;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpResponse;
import com.google.gson.JsonObject;
import java.io.IOException;
import org.asunani.reply.Reason;
import org.asunani.reply.Refusal;
import org.asunani.reply.Reply;
import org.asunani.text.Language;

/** A response outside the event stream, where a failure has a real HTTP status. */
interface JsonResult {
  JsonResult NO_CONTENT = (response, language) -> response.setStatusCode(204);
  JsonResult NOT_FOUND = refused(Refusal.of(Reason.NOT_FOUND));
  JsonResult LINK_GONE = refused(Refusal.of(Reason.LINK_GONE));

  void send(HttpResponse response, Language language) throws IOException;

  static JsonResult ok(JsonObject body) {
    return (response, language) -> write(response, 200, body);
  }

  static JsonResult ok(Reply reply) {
    return (response, language) -> write(response, 200, reply.toJson(language));
  }

  static JsonResult refused(Refusal refusal) {
    return (response, language) -> {
      JsonObject body = refusal.toJson(language);
      if (body.has("retryAfterSeconds")) {
        response.appendHeader("Retry-After", body.get("retryAfterSeconds").getAsString());
      }
      write(response, refusal.reason().status(), body);
    };
  }

  private static void write(HttpResponse response, int status, JsonObject body) throws IOException {
    response.setStatusCode(status);
    response.setContentType("application/json; charset=utf-8");
    response.appendHeader("Cache-Control", "no-store");
    response.getOutputStream().write(body.toString().getBytes(UTF_8));
  }
}
