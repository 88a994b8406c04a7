package org.asunani.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Someone who uses the console over HTTP, in English. Redirects are not followed. */
public record ConsoleUser(String base, Map<String, Supplier<String>> headers) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private static final String BOUNDARY = "a-boundary-that-no-test-file-holds";

  public record Response(int status, HttpHeaders headers, String body) {
    /** The refusal's code, or an empty string. */
    public String refusal() {
      return header("X-Refusal");
    }

    public String header(String name) {
      return headers.firstValue(name).orElse("");
    }

    /** Fails the test unless the request was accepted, and returns the body. */
    public String succeeded() {
      if (status >= 400) {
        throw new AssertionError("HTTP " + status + ": " + body);
      }
      return body;
    }
  }

  /** A null value leaves the header out. */
  public ConsoleUser with(String header, String value) {
    var changed = new HashMap<>(headers);
    changed.compute(header, (name, old) -> value == null ? null : () -> value);
    return new ConsoleUser(base, changed);
  }

  public Response get(String path) {
    return send(HttpRequest.newBuilder(URI.create(base + path)));
  }

  /** Posts a form, from names and values in turn. */
  public Response post(String path, String... fields) {
    var body = new StringJoiner("&");
    for (int i = 0; i < fields.length; i += 2) {
      body.add(fields[i] + "=" + URLEncoder.encode(fields[i + 1], UTF_8));
    }
    return postBytes(path, "application/x-www-form-urlencoded", body.toString().getBytes(UTF_8));
  }

  /** Posts a multipart form, with the file in the field {@code file}. */
  public Response upload(String path, String fileName, byte[] file, String... fields) {
    String part = "--" + BOUNDARY + "\r\nContent-Disposition: form-data; name=\"%s\"%s\r\n\r\n";
    var body = new ByteArrayOutputStream();
    for (int i = 0; i < fields.length; i += 2) {
      body.writeBytes((part.formatted(fields[i], "") + fields[i + 1] + "\r\n").getBytes(UTF_8));
    }
    body.writeBytes(part.formatted("file", "; filename=\"" + fileName + "\"").getBytes(UTF_8));
    body.writeBytes(file);
    body.writeBytes(("\r\n--" + BOUNDARY + "--\r\n").getBytes(UTF_8));
    return postBytes(path, "multipart/form-data; boundary=" + BOUNDARY, body.toByteArray());
  }

  public Response postBytes(String path, String contentType, byte[] body) {
    return send(
        HttpRequest.newBuilder(URI.create(base + path))
            .header("Content-Type", contentType)
            .POST(HttpRequest.BodyPublishers.ofByteArray(body)));
  }

  private Response send(HttpRequest.Builder request) {
    headers.forEach((name, value) -> request.header(name, value.get()));
    try {
      var response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8));
      return new Response(response.statusCode(), response.headers(), response.body());
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
