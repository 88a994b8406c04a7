package org.asunani.student.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.cloud.functions.HttpRequest;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import java.util.Optional;
import org.asunani.host.FunctionHost;
import org.asunani.link.LinkCode;
import org.asunani.student.pool.Deadline;
import org.asunani.student.reply.ErrorReply;
import org.asunani.text.Language;

/** Reads the parts of a student's request. */
final class Requests {
  private static final int MAX_BODY_BYTES = 16 * 1024;

  /** A body that is too large is still read this far, since it may be a call for help. */
  private static final int MAX_READ_BYTES = 64 * 1024;

  private static final Gson STRICT = new GsonBuilder().setStrictness(Strictness.STRICT).create();

  /** The request is malformed. The message names the cause, and quotes nothing from it. */
  static class Malformed extends Exception {

    Malformed(String fault) {
      super(fault, null, false, false);
    }

    ErrorReply refusal() {
      return ErrorReply.invalid(requireNonNull(getMessage()));
    }
  }

  /** A JSON body. One that is too large may only be screened: see {@link #checkSize}. */
  record Body(JsonObject json, int bytes) {
    void checkSize() throws Malformed {
      if (bytes > MAX_BODY_BYTES) {
        throw new TooLarge();
      }
    }
  }

  /** The student has written a great deal, and is offered helplines with the refusal. */
  static final class TooLarge extends Malformed {
    private TooLarge() {
      super("The body is too large: the limit is 16 KiB.");
    }
  }

  private Requests() {}

  static Body jsonBody(HttpRequest request) throws Malformed {
    if (!request.getMethod().equals("POST")) {
      throw new Malformed("The method must be POST.");
    }
    String type = request.getContentType().orElse("").split(";", 2)[0].strip();
    if (!type.equalsIgnoreCase("application/json")) {
      throw new Malformed("The content type must be application/json.");
    }
    byte[] bytes = body(request);
    try {
      return new Body(parse(bytes), bytes.length);
    } catch (Malformed e) {
      throw bytes.length > MAX_BODY_BYTES ? new TooLarge() : e;
    }
  }

  private static JsonObject parse(byte[] bytes) throws Malformed {
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (STRICT.fromJson(text, JsonElement.class) instanceof JsonObject object) {
        return object;
      }
      throw new Malformed("The body must be a JSON object.");
    } catch (CharacterCodingException e) {
      throw new Malformed("The body is not valid UTF-8.");
    } catch (JsonParseException e) {
      throw new Malformed("The body is not valid JSON.");
    }
  }

  private static byte[] body(HttpRequest request) throws Malformed {
    try {
      var bytes = new ByteArrayOutputStream();
      var piece = new byte[1024];
      InputStream in = request.getInputStream();
      // The host bounds each read; this bounds a client that sends just enough to pass that.
      Deadline deadline = Deadline.after(FunctionHost.CLIENT_STALL);
      while (Math.max(bytes.size(), request.getContentLength()) <= MAX_READ_BYTES) {
        int length = in.read(piece);
        if (length < 0) {
          return bytes.toByteArray();
        }
        bytes.write(piece, 0, length);
        if (deadline.hasPassed() && bytes.size() != request.getContentLength()) {
          throw new Malformed("The body took too long to arrive.");
        }
      }
      throw new TooLarge();
    } catch (IOException e) {
      throw new Malformed("The body did not arrive whole.");
    }
  }

  static Optional<String> text(JsonObject body, String field) throws Malformed {
    JsonElement value = body.get(field);
    if (value == null || value.isJsonNull()) {
      return Optional.empty();
    }
    if (!value.isJsonPrimitive() || !value.getAsJsonPrimitive().isString()) {
      throw new Malformed("\"" + field + "\" must be a string.");
    }
    return Optional.of(value.getAsString());
  }

  static String requiredText(JsonObject body, String field) throws Malformed {
    return text(body, field).orElseThrow(() -> new Malformed("\"" + field + "\" is missing."));
  }

  static List<String> texts(JsonObject body, String field, int most) throws Malformed {
    if (body.get(field) instanceof JsonArray array
        && array.size() <= most
        && array.asList().stream().allMatch(e -> e instanceof JsonPrimitive p && p.isString())) {
      return array.asList().stream().map(JsonElement::getAsString).toList();
    }
    throw new Malformed("\"%s\" must be a list of at most %d strings.".formatted(field, most));
  }

  static Optional<String> parameter(HttpRequest request, String name) throws Malformed {
    try {
      return request.getFirstQueryParameter(name);
    } catch (RuntimeException e) {
      throw new Malformed("The query is not valid percent-encoded UTF-8.");
    }
  }

  /**
   * The hash of the link's code. In a header, a full-width one is UTF-8, raw or percent-encoded.
   */
  static Optional<HashCode> linkCode(HttpRequest request) {
    try {
      return request
          .getFirstHeader("X-Class-Link")
          .map(header -> new String(header.getBytes(ISO_8859_1), UTF_8))
          .map(header -> URLDecoder.decode(header, UTF_8))
          .flatMap(LinkCode::parse)
          .map(LinkCode::hash);
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /** The hash of a calendar's path. It is no code's hash, since a code is shorter. */
  static Optional<HashCode> calendar(HttpRequest request) {
    return Optional.of(request.getPath())
        .filter(path -> path.startsWith("/calendar/") && path.endsWith(".ics"))
        .map(path -> Hashing.sha256().hashString(path, UTF_8));
  }

  /** For a request that names no locale. */
  static Language browserLanguage(HttpRequest request) {
    return request
        .getFirstHeader("Accept-Language")
        .map(header -> Language.nearest(header.split("[,;]", 2)[0]))
        .orElse(Language.JAPANESE);
  }
}
