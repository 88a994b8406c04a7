package org.asunani.student.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.asunani.db.DatabaseException;
import org.asunani.log.Log;
import org.asunani.student.http.Requests.Malformed;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.HelpReply;
import org.asunani.student.reply.InstanceBusy;
import org.asunani.student.reply.Reason;
import org.asunani.student.reply.Reply;
import org.asunani.text.Language;
import org.jspecify.annotations.Nullable;

/** A response outside the event stream, where a failure has a real HTTP status. */
record JsonResult(
    int status,
    Function<Language, JsonObject> body,
    @Nullable String tag,
    @Nullable Supplier<CachedReply> cached) {
  private static final String JSON = "application/json; charset=utf-8";
  private static final int NOT_MODIFIED = 304;

  static final JsonResult NO_CONTENT = new JsonResult(204, language -> new JsonObject());

  /** The route has written the response itself. */
  static final JsonResult SENT = new JsonResult(0, language -> new JsonObject());

  static final JsonResult NOT_FOUND = refused(ErrorReply.of(Reason.NOT_FOUND));

  /** Makes one, or fails. */
  interface Route {
    JsonResult run() throws Malformed;
  }

  private JsonResult(int status, Function<Language, JsonObject> body) {
    this(status, body, null, null);
  }

  static JsonResult ok(JsonObject body) {
    return new JsonResult(200, language -> body);
  }

  static JsonResult ok(Reply reply) {
    return new JsonResult(200, reply::toJson);
  }

  /** The one reply that is not JSON. Its text is asked for after its translations are read. */
  static JsonResult calendar(Supplier<String> text) {
    Supplier<CachedReply> ics = () -> new CachedReply("text/calendar; charset=utf-8", text.get());
    return new JsonResult(200, language -> new JsonObject(), null, ics);
  }

  CachedReply written(Language language) {
    return cached != null ? cached.get() : new CachedReply(JSON, body.apply(language).toString());
  }

  static JsonResult refused(ErrorReply refusal) {
    return new JsonResult(refusal.reason().status(), refusal::toJson);
  }

  /** The route's result, or the refusal that its failure calls for. */
  static JsonResult of(Route route) {
    try {
      return route.run();
    } catch (Malformed e) {
      return refused(e.refusal());
    } catch (RuntimeException e) {
      if (e instanceof InstanceBusy) {
        Log.warning("no_room").with("turnedAway", true).with("cause", e.getMessage()).write();
      } else if (e instanceof DatabaseException) {
        Log.warning("search_unavailable").with("cause", e.getMessage()).write();
      } else {
        Log.error("request_failed").withStackTrace(e).write();
      }
      return refused(ErrorReply.after(e));
    }
  }

  boolean isOk() {
    return status == 200;
  }

  /** With no reply, it says that the client's own is still good. */
  static JsonResult tagged(String tag, @Nullable Supplier<CachedReply> reply) {
    return new JsonResult(
        reply == null ? NOT_MODIFIED : 200, language -> new JsonObject(), tag, reply);
  }

  /** {@code ofHelp} gives the helplines' language for the page's. */
  JsonResult withHelplines(HelpReply help, UnaryOperator<Language> ofHelp) {
    return new JsonResult(
        status,
        language -> {
          JsonObject json = body.apply(language);
          help.offerIn(json, ofHelp.apply(language));
          return json;
        });
  }

  void send(HttpRequest request, HttpResponse response, Language language) throws IOException {
    if (status == SENT.status) {
      return;
    }
    response.appendHeader("Cache-Control", "no-store");
    if (tag != null) {
      response.appendHeader("ETag", tag);
    }
    // After the tag, or the host's compression would give a 304 a second one.
    response.setStatusCode(status);
    if (status == NO_CONTENT.status || status == NOT_MODIFIED) {
      return;
    }
    JsonObject json = body.apply(language);
    if (json.has("retryAfterSeconds")) {
      response.appendHeader("Retry-After", json.get("retryAfterSeconds").getAsString());
    }
    if (cached != null) {
      cached.get().write(request, response);
    } else {
      response.setContentType(JSON);
      response.getOutputStream().write(json.toString().getBytes(UTF_8));
    }
  }
}
