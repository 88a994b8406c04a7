package org.asunani.staff.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpRequest;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Optional;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.text.StaffLanguage;
import org.asunani.web.Cookies;

/** The console's cookies. None is trusted for anything but display. */
final class Preferences {
  private static final String LANGUAGE = "asunani_console_language";
  private static final String OUTCOME = "asunani_console_outcome";
  private static final String CLASS = "asunani_console_class_";
  private static final int MAX_OUTCOME_CHARS = 300;

  private Preferences() {}

  /** The one chosen, or else the browser's. */
  static StaffLanguage language(HttpRequest request) {
    String wanted =
        Cookies.find(request, LANGUAGE)
            .or(() -> request.getFirstHeader("Accept-Language"))
            .orElse("ja");
    return wanted.startsWith("ja") ? StaffLanguage.JA : StaffLanguage.EN;
  }

  static String remember(StaffLanguage language) {
    return cookie(LANGUAGE, language.tag(), Duration.ofDays(365));
  }

  /** {@code whose} keeps apart those who share a computer, and a teacher's schools and years. */
  static Optional<String> ownClass(HttpRequest request, Object whose) {
    return text(request, CLASS + Fingerprint.of(whose));
  }

  static String rememberClass(Object whose, String className) {
    return cookie(
        CLASS + Fingerprint.of(whose), URLEncoder.encode(className, UTF_8), Duration.ofDays(365));
  }

  /** What the last form did, carried over its redirect. */
  static Optional<String> outcome(HttpRequest request) {
    return text(request, OUTCOME);
  }

  private static Optional<String> text(HttpRequest request, String cookie) {
    try {
      return Cookies.find(request, cookie).map(text -> URLDecoder.decode(text, UTF_8));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  static String tell(String outcome) {
    String shortened = outcome.substring(0, Math.min(outcome.length(), MAX_OUTCOME_CHARS));
    return cookie(OUTCOME, URLEncoder.encode(shortened, UTF_8), Duration.ofMinutes(1));
  }

  static String forgetOutcome() {
    return cookie(OUTCOME, "", Duration.ZERO);
  }

  private static String cookie(String name, String value, Duration life) {
    return "%s=%s; Path=/; Max-Age=%s; HttpOnly; SameSite=Lax"
        .formatted(name, value, life.toSeconds());
  }
}
