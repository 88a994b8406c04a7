package org.asunani.web;

import com.google.cloud.functions.HttpRequest;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads a request's cookies. */
public final class Cookies {
  private Cookies() {}

  public static Optional<String> find(HttpRequest request, String name) {
    return request.getHeaders().getOrDefault("Cookie", List.of()).stream()
        .flatMap(header -> Arrays.stream(header.split(";")))
        .map(String::strip)
        .filter(cookie -> cookie.startsWith(name + "="))
        .map(cookie -> cookie.substring(name.length() + 1))
        .findFirst();
  }
}
