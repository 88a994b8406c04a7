package org.asunani.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Files that ship inside the jars. */
public final class Bundled {
  private Bundled() {}

  public static byte[] bytes(String path) {
    try {
      return Resources.toByteArray(Resources.getResource(Bundled.class, "/" + path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String text(String path) {
    return new String(bytes(path), UTF_8);
  }
}
