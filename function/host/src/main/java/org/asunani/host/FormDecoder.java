package org.asunani.host;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.eclipse.jetty.http.MultiPartConfig;
import org.eclipse.jetty.http.MultiPartFormData;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.Attributes;
import org.eclipse.jetty.util.UrlEncoded;
import org.jspecify.annotations.Nullable;

/** Decodes a form that the function has already read and bounded. A malformed one throws. */
public final class FormDecoder {
  @SuppressWarnings("ArrayRecordComponent") // Parts are never compared.
  public record Part(String name, @Nullable String fileName, byte[] bytes) {}

  private FormDecoder() {}

  public static void urlEncoded(String encoded, BiConsumer<String, String> field) {
    UrlEncoded.decodeUtf8To(encoded, 0, encoded.length(), field, false, false, false);
  }

  public static List<Part> multipart(String type, byte[] body, int maxParts) throws IOException {
    var inMemory =
        new MultiPartConfig.Builder()
            .maxParts(maxParts)
            .maxPartSize(body.length)
            .maxMemoryPartSize(body.length)
            .build();
    var source = Content.Source.from(ByteBuffer.wrap(body));
    List<Part> decoded = new ArrayList<>();
    try (var parts = MultiPartFormData.getParts(source, new Attributes.Mapped(), type, inMemory)) {
      for (var part : parts) {
        byte[] bytes = Content.Source.asInputStream(part.createContentSource()).readAllBytes();
        decoded.add(new Part(part.getName(), part.getFileName(), bytes));
      }
    }
    return decoded;
  }
}
