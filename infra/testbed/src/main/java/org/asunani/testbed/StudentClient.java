package org.asunani.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One student's device, asking a function on this machine. For the benchmark and the tests. */
public record StudentClient(int port, String code, String device) {
  private static final int TIMEOUT_MS = 90_000;

  static {
    // The JDK would otherwise send a question again, unasked, when its connection breaks.
    System.setProperty("sun.net.http.retryPost", "false");
  }

  /** A new device. {@code link} is a whole class link, or its code alone. */
  public static StudentClient of(int port, String link) {
    String code = link.substring(link.indexOf('#') + 1).strip();
    return new StudentClient(port, code, UUID.randomUUID().toString());
  }

  public ChatResult ask(String question) {
    var body = new JsonObject();
    body.addProperty("question", question);
    return send(body.toString());
  }

  /** Throws if the response is not a well-formed event stream. */
  public ChatResult send(String json) {
    long start = System.nanoTime();
    try {
      HttpURLConnection http = open("/api/chat", json);
      try (var in = new BufferedReader(new InputStreamReader(http.getInputStream(), UTF_8))) {
        return read(in, start);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A request with this device's link and cookie, not yet sent. With {@code json}, a POST. */
  public HttpURLConnection open(String path, @Nullable String json) throws IOException {
    var http =
        (HttpURLConnection)
            URI.create("http://127.0.0.1:" + port + path).toURL().openConnection(Proxy.NO_PROXY);
    http.setConnectTimeout(TIMEOUT_MS);
    http.setReadTimeout(TIMEOUT_MS);
    http.setRequestProperty("X-Class-Link", code);
    http.setRequestProperty("Cookie", "asunani_device=" + device);
    if (json != null) {
      http.setRequestProperty("Content-Type", "application/json");
      http.setDoOutput(true);
      http.getOutputStream().write(json.getBytes(UTF_8));
    }
    return http;
  }

  private static ChatResult read(BufferedReader in, long start) throws IOException {
    List<ChatResult.Frame> frames = new ArrayList<>();
    long firstWord = -1;
    long lastFrame = -1;
    for (String event = in.readLine(); event != null; event = in.readLine()) {
      String data = in.readLine();
      if (!event.startsWith("event: ")
          || data == null
          || !data.startsWith("data: ")
          || !"".equals(in.readLine())) {
        throw new IOException("Not a whole frame, at: " + event);
      }
      lastFrame = System.nanoTime() - start;
      if (firstWord < 0 && event.equals("event: delta")) {
        firstWord = lastFrame;
      }
      frames.add(
          new ChatResult.Frame(
              event.substring("event: ".length()),
              JsonParser.parseString(data.substring("data: ".length())).getAsJsonObject()));
    }
    return new ChatResult(frames, firstWord, lastFrame);
  }
}
