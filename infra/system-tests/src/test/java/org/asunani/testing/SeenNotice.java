package org.asunani.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.asunani.testbed.StudentClient;

/** A notice as the student function gives it. {@code day} and {@code corrects} may be null. */
public record SeenNotice(String key, String title, String text, LocalDate day, String corrects) {
  /**
   * All that a link is given, by key. A notice whose days have passed is in no list, so each of
   * {@code keys} that the list lacks is asked for.
   */
  public static Map<String, SeenNotice> by(StudentClient student, Collection<String> keys) {
    Map<String, SeenNotice> seen = new TreeMap<>();
    for (String query = ""; query != null; ) {
      JsonObject page = get(student, query).orElseThrow();
      addAll(page, seen);
      query = page.has("next") ? "?offset=" + page.get("next").getAsInt() : null;
    }
    for (String key : keys) {
      if (!seen.containsKey(key)) {
        get(student, "?key=" + URLEncoder.encode(key, UTF_8)).ifPresent(one -> addAll(one, seen));
      }
    }
    return seen;
  }

  private static void addAll(JsonObject reply, Map<String, SeenNotice> seen) {
    for (JsonElement each : reply.getAsJsonArray("notices")) {
      JsonObject json = each.getAsJsonObject();
      JsonElement day = json.get("date");
      JsonElement original = json.get("corrects");
      var notice =
          new SeenNotice(
              json.get("key").getAsString(),
              json.get("title").getAsString(),
              json.get("body").getAsString(),
              day.isJsonNull() ? null : LocalDate.parse(day.getAsString()),
              original.isJsonNull() ? null : original.getAsJsonObject().get("key").getAsString());
      seen.put(notice.key(), notice);
    }
  }

  private static Optional<JsonObject> get(StudentClient student, String query) {
    try {
      HttpURLConnection http = student.open("/api/notices" + query, null);
      int status = http.getResponseCode();
      // Read to its end either way, so that the connection is used again.
      try (InputStream in = status == 200 ? http.getInputStream() : http.getErrorStream()) {
        String body = new String(in.readAllBytes(), UTF_8);
        assertThat(status).as(body).isIn(200, 404);
        return status == 200
            ? Optional.of(JsonParser.parseString(body).getAsJsonObject())
            : Optional.empty();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
