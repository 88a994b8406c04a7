package org.asunani.student.page;

import static java.util.Objects.requireNonNull;

import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.web.Asset;

/** Serves the student page and its files, which are read from the jar at the first visit. */
public final class StudentPage {
  /** The one Trusted Types policy only names the worker, so no string can become markup. */
  private static final String CONTENT_SECURITY_POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src 'self'",
          "style-src 'self'",
          "img-src 'self' blob:",
          "connect-src 'self'",
          "manifest-src 'self'",
          "base-uri 'none'",
          "form-action 'none'",
          "frame-ancestors 'none'",
          "require-trusted-types-for 'script'",
          "trusted-types worker");

  private static final Set<String> METHODS = Set.of("GET", "HEAD");

  private static final Set<String> AT_THE_ROOT = Set.of("/", "/manifest.json", "/worker.js");
  private static final Pattern FILE = Pattern.compile("/page/(?:(\\p{XDigit}{16})/)?(.+)");

  private final Supplier<PageFiles> files;

  /** The page carries the default helplines of this country. */
  public StudentPage(String country) {
    files = Suppliers.memoize(() -> PageFiles.read(country));
  }

  /** Returns false, having written nothing, if the request is not for one of the page's files. */
  public boolean serve(HttpRequest request, HttpResponse response) throws IOException {
    if (!METHODS.contains(request.getMethod())) {
      return false;
    }
    if (AT_THE_ROOT.contains(request.getPath())) {
      response.appendHeader("Content-Security-Policy", CONTENT_SECURITY_POLICY);
      Asset file = requireNonNull(files.get().atTheRoot().get(request.getPath()));
      return send(file, "no-cache", request, response);
    }
    Matcher path = FILE.matcher(request.getPath());
    Asset file = path.matches() ? files.get().byName().get(path.group(2)) : null;
    if (file == null) {
      return false;
    }
    String release = path.group(1);
    if (release == null) {
      return send(file, "no-cache", request, response);
    }
    if (release.equals(files.get().release())) {
      return send(file, "max-age=31536000, immutable", request, response);
    }
    return suitsAnyRelease(path.group(2)) && send(file, "no-store", request, response);
  }

  /** Two releases' scripts may not fit together. start.js reloads a page that is refused one. */
  private static boolean suitsAnyRelease(String name) {
    return name.equals("start.js") || !name.endsWith(".js");
  }

  private static boolean send(
      Asset file, String cacheControl, HttpRequest request, HttpResponse response)
      throws IOException {
    file.serve(request, response, cacheControl);
    return true;
  }
}
