package org.asunani.web;

import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import com.google.common.hash.Hashing;
import com.google.common.io.Files;
import java.io.IOException;
import org.asunani.text.Bundled;

/** A bundled file, served from memory. */
public final class Asset {
  private final String contentType;
  private final byte[] content;
  private final String etag;

  public Asset(String resourcePath) {
    this(resourcePath, Bundled.bytes(resourcePath));
  }

  /** For a file that has been filled in. Its path still gives its type. */
  public Asset(String resourcePath, byte[] content) {
    this.contentType =
        switch (Files.getFileExtension(resourcePath)) {
          case "html" -> "text/html; charset=utf-8";
          case "css" -> "text/css; charset=utf-8";
          case "js" -> "text/javascript; charset=utf-8";
          case "json" -> "application/json; charset=utf-8";
          case "png" -> "image/png";
          case "svg" -> "image/svg+xml";
          case "txt" -> "text/plain; charset=utf-8";
          default -> throw new IllegalArgumentException("No content type for " + resourcePath);
        };
    this.content = content.clone();
    this.etag = "\"" + Hashing.farmHashFingerprint64().hashBytes(content) + "\"";
  }

  /** Browsers revalidate it, so a release shows at once. */
  public void serve(HttpRequest request, HttpResponse response) throws IOException {
    serve(request, response, "no-cache");
  }

  public void serve(HttpRequest request, HttpResponse response, String cacheControl)
      throws IOException {
    response.appendHeader("ETag", etag);
    response.appendHeader("Cache-Control", cacheControl);
    if (request.getFirstHeader("If-None-Match").filter(etag::equals).isPresent()) {
      response.setStatusCode(304);
      return;
    }
    response.setContentType(contentType);
    response.getOutputStream().write(content);
  }
}
