package org.asunani.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.asunani.testbed.StudentClient;

/** A notice as the student function gives it. {@code day} and {@code corrects} may be null. */
public record SeenNotice(String key, String title, String text, LocalDate day, String corrects) {
  private static final int MAX_KEYS = 20;
  private static final Gson GSON = new Gson();

  /**
   * All that a link is given, by key. A notice whose days have passed is in no list, so each of
   * {@code keys} that the list lacks is asked for.
   */
  public static Map<String, SeenNotice> by(StudentClient student, Collection<String> keys) {
    Map<String, SeenNotice> seen = new TreeMap<>();
    for (String query = ""; query != null; ) {
      JsonObject page = send(student, "/api/notices" + query, null);
      addAll(page, seen);
      query = page.has("next") ? "?offset=" + page.get("next").getAsInt() : null;
    }
    List<String> lacking = keys.stream().filter(key -> !seen.containsKey(key)).distinct().toList();
    for (List<String> some : Lists.partition(lacking, MAX_KEYS)) {
      // One request tells which of them can be opened, and few can.
      JsonObject found = send(student, "/api/sources", GSON.toJson(Map.of("keys", some)));
      for (JsonElement each : found.getAsJsonArray("sources")) {
        String key = each.getAsJsonObject().get("key").getAsString();
        addAll(send(student, "/api/notices?key=" + URLEncoder.encode(key, UTF_8), null), seen);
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

  private static JsonObject send(StudentClient student, String path, String json) {
    try (InputStream in = student.open(path, json).getInputStream()) {
      return JsonParser.parseString(new String(in.readAllBytes(), UTF_8)).getAsJsonObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
