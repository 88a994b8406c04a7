package org.asunani.staff.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;

/** A whole response. It is sent only after the request's connection has been returned. */
public record PageResponse(int status, Map<String, String> headers, Body body) {
  /** Writes itself, so that a large one need not be in memory whole. */
  public interface Body {
    void writeTo(OutputStream out) throws IOException;
  }

  private PageResponse(int status, Map<String, String> headers, String text) {
    this(status, headers, out -> out.write(text.getBytes(UTF_8)));
  }

  static PageResponse html(String page) {
    return new PageResponse(200, Map.of("Content-Type", "text/html; charset=utf-8"), page);
  }

  static PageResponse text(String text) {
    return new PageResponse(200, Map.of("Content-Type", "text/plain; charset=utf-8"), text);
  }

  /** The file's name is ASCII with no quotes. */
  public static PageResponse csv(String fileName, String content) {
    return new PageResponse(200, Map.of("Content-Type", "text/csv; charset=utf-8"), content)
        .with("Content-Disposition", "attachment; filename=\"" + fileName + "\"");
  }

  /** The same of a ZIP file. */
  public static PageResponse zip(String fileName, Body content) {
    return new PageResponse(200, Map.of("Content-Type", "application/zip"), content)
        .with("Content-Disposition", "attachment; filename=\"" + fileName + "\"");
  }

  public static PageResponse redirect(String location) {
    return new PageResponse(303, Map.of("Location", location), "");
  }

  PageResponse withStatus(int newStatus) {
    return new PageResponse(newStatus, headers, body);
  }

  PageResponse with(String header, String value) {
    var all = new HashMap<>(headers);
    all.put(header, value);
    return new PageResponse(status, all, body);
  }

  void send(HttpResponse response) throws IOException {
    response.setStatusCode(status);
    headers.forEach(response::appendHeader);
    body.writeTo(response.getOutputStream());
  }
}
