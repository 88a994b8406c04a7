package org.asunani.student.page;

import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.asunani.web.Asset;

/** Serves the student page and its files, each read from the jar when it is first asked for. */
public final class StudentPage {
  /** With no Trusted Types policy allowed, no script can turn a string into markup. */
  private static final String CONTENT_SECURITY_POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src 'self'",
          "style-src 'self'",
          "img-src 'self'",
          "connect-src 'self'",
          "base-uri 'none'",
          "form-action 'none'",
          "frame-ancestors 'none'",
          "require-trusted-types-for 'script'",
          "trusted-types 'none'");

  private static final Set<String> METHODS = Set.of("GET", "HEAD");

  /** A name has one dot, so no path leads out of the folder. */
  private static final Pattern FILE =
      Pattern.compile("/page/(texts/)?[a-z-]{1,40}\\.(css|js|json|svg)");

  private final Map<String, Asset> loaded = new ConcurrentHashMap<>();
  private final String country;

  /** The page carries the default helplines of this country. */
  public StudentPage(String country) {
    this.country = country;
  }

  /** Returns false, having written nothing, if the request is not for one of the page's files. */
  public boolean serve(HttpRequest request, HttpResponse response) throws IOException {
    String path = request.getPath();
    boolean home = path.equals("/");
    if (!METHODS.contains(request.getMethod()) || !(home || isFile(path))) {
      return false;
    }
    response.appendHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY);
    loaded
        .computeIfAbsent(path, key -> home ? HomePage.of(country) : new Asset(key.substring(1)))
        .serve(request, response);
    return true;
  }

  private static boolean isFile(String path) {
    return FILE.matcher(path).matches() && StudentPage.class.getResource(path) != null;
  }
}
