package org.asunani.student.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import com.google.common.hash.Hashing;
import java.time.Duration;
import java.util.UUID;
import org.asunani.student.classroom.ClassLink;
import org.asunani.web.Cookies;

/**
 * A browser, known by a random cookie. It is for fairness and follow-ups; only hashes are stored.
 */
final class Device {
  private static final String COOKIE = "asunani_device";
  private static final Duration LIFETIME = Duration.ofDays(30);

  private final String secret;

  private Device(String secret) {
    this.secret = secret;
  }

  /** Sets the cookie where it is missing. */
  static Device of(HttpRequest request, HttpResponse response) {
    return new Device(
        Cookies.find(request, COOKIE)
            .filter(value -> !value.isEmpty())
            .orElseGet(() -> issue(request, response)));
  }

  private static String issue(HttpRequest request, HttpResponse response) {
    String secret = UUID.randomUUID().toString();
    boolean https = request.getFirstHeader("X-Forwarded-Proto").orElse("").equals("https");
    response.appendHeader(
        "Set-Cookie",
        COOKIE
            + "="
            + secret
            + "; Path=/; HttpOnly; SameSite=Lax; Max-Age="
            + LIFETIME.toSeconds()
            + (https ? "; Secure" : ""));
    return secret;
  }

  String key() {
    return hash("device\n" + secret);
  }

  String thread(ClassLink link, String conversation) {
    return hash(link.id() + "\n" + secret + "\n" + conversation);
  }

  private static String hash(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, 32);
  }
}
