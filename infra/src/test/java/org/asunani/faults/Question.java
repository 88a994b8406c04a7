package org.asunani.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * One question, and what its student saw.
 *
 * @param outcome {@code done}, an error's reason, or one of this class's constants
 * @param last the last frame's data
 */
record Question(
    int number,
    Board.Classroom classroom,
    Instant sentAt,
    String outcome,
    String answer,
    JsonObject last) {
  static final String DONE = "done";
  static final String LEFT = "(the student left)";
  static final String LOST = "(the instance was stopped)";
  static final String BROKEN = "(no proper end)";

  /** The question's number in letters, since masking hides long runs of digits. */
  static final Pattern TAG = Pattern.compile("zq([a-j]+)qz");

  /** When a student walks away. */
  enum Leaves {
    NEVER,
    AT_ONCE,
    AFTER_FIRST_WORD
  }

  static String text(int number) {
    var letters = new StringBuilder();
    Integer.toString(number).chars().forEach(digit -> letters.append((char) (digit - '0' + 'a')));
    return "What do we bring for the trip? zq" + letters + "qz";
  }

  static OptionalInt numberIn(String text) {
    return TAG.matcher(text)
        .results()
        .mapToInt(tag -> tag.group(1).chars().reduce(0, (sum, letter) -> sum * 10 + letter - 'a'))
        .findFirst();
  }

  static Question ask(
      int number, Board.Classroom classroom, String device, Instance.Life instance, Leaves leaves) {
    Instant sentAt = Instant.now();
    var answer = new StringBuilder();
    List<JsonObject> endings = new ArrayList<>();
    String outcome;
    try {
      HttpURLConnection http = post(instance.port(), classroom.code(), device, text(number));
      outcome = leaves == Leaves.AT_ONCE ? LEFT : read(http, leaves, answer, endings);
      if (outcome.equals(LEFT)) {
        http.disconnect();
      }
    } catch (IOException e) {
      outcome = BROKEN;
    }
    return new Question(
        number,
        classroom,
        sentAt,
        outcome.equals(BROKEN) && !instance.serving() ? LOST : outcome,
        answer.toString(),
        outcome.equals(DONE) ? endings.get(0) : null);
  }

  private static HttpURLConnection post(int port, String code, String device, String text)
      throws IOException {
    byte[] body = ("{\"question\":\"" + text + "\",\"locale\":\"en\"}").getBytes(UTF_8);
    var url = URI.create("http://127.0.0.1:" + port + "/api/chat").toURL();
    var http = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
    http.setConnectTimeout((int) Rig.PATIENCE.toMillis());
    http.setReadTimeout((int) Rig.PATIENCE.toMillis());
    http.setRequestProperty("Content-Type", "application/json");
    http.setRequestProperty("X-Class-Link", code);
    http.setRequestProperty("Cookie", "asunani_device=" + device);
    http.setDoOutput(true);
    // Streamed, or this client would quietly send a failed POST a second time.
    http.setFixedLengthStreamingMode(body.length);
    try (var out = http.getOutputStream()) {
      out.write(body);
    }
    return http;
  }

  private static String read(
      HttpURLConnection http, Leaves leaves, StringBuilder answer, List<JsonObject> endings)
      throws IOException {
    var lines = new BufferedReader(new InputStreamReader(http.getInputStream(), UTF_8));
    String event = "";
    for (String line; (line = lines.readLine()) != null; ) {
      if (line.startsWith("event: ")) {
        event = line.substring("event: ".length());
      } else if (line.startsWith("data: ")) {
        JsonObject data =
            JsonParser.parseString(line.substring("data: ".length())).getAsJsonObject();
        if (!event.equals("delta")) {
          endings.add(data);
        } else if (leaves == Leaves.AFTER_FIRST_WORD) {
          return LEFT;
        } else {
          answer.append(data.get("text").getAsString());
        }
      }
    }
    lines.close();
    if (endings.size() != 1 || event.equals("delta")) {
      return BROKEN;
    }
    return event.equals("error") ? endings.get(0).get("reason").getAsString() : event;
  }
}
