package org.asunani.student.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A reply that many pages will want. It is cached compressed, since compressing it for each would
 * cost several times the rest of their requests.
 */
final class CachedReply {
  private static final Pattern ACCEPTS_GZIP = Pattern.compile(".*gzip\\s*(,.*)?");

  private final String type;
  private final byte[] gzipped;

  CachedReply(String type, String text) {
    this.type = type;
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    gzipped = bytes.toByteArray();
  }

  int bytes() {
    return gzipped.length;
  }

  void write(HttpRequest request, HttpResponse response) throws IOException {
    response.setContentType(type);
    if (ACCEPTS_GZIP.matcher(request.getFirstHeader("Accept-Encoding").orElse("")).matches()) {
      response.appendHeader("Content-Encoding", "gzip");
      response.getOutputStream().write(gzipped);
    } else {
      try (var plain = new GZIPInputStream(new ByteArrayInputStream(gzipped))) {
        response.getOutputStream().write(plain.readAllBytes());
      }
    }
  }
}
