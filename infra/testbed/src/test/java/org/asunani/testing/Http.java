package org.asunani.testing;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.asunani.testbed.StudentClient;

/** Plain requests to the student function, for all but a well-formed question. */
public final class Http {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Http() {}

  public static HttpRequest.Builder request(StudentClient student, String path) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + student.port() + path))
        .header("X-Class-Link", student.code());
  }

  public static HttpResponse<String> send(HttpRequest.Builder request) {
    return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  public static HttpResponse<String> get(StudentClient student, String path) {
    return send(request(student, path));
  }

  public static HttpResponse<String> post(StudentClient student, String path, String json) {
    return send(
        request(student, path)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(json)));
  }

  public static JsonObject json(HttpResponse<String> response) {
    return JsonParser.parseString(response.body()).getAsJsonObject();
  }

  /** The keys of the notices that a search finds. */
  public static List<String> search(StudentClient student, String query) {
    String path = "/api/notices?q=" + URLEncoder.encode(query, StandardCharsets.UTF_8);
    return json(get(student, path)).getAsJsonArray("notices").asList().stream()
        .map(notice -> notice.getAsJsonObject().get("key").getAsString())
        .toList();
  }
}
