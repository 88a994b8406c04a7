package org.asunani.image;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A JDK of the images' version: the one in JAVA_25_HOME, or else one beside the running JDK. */
final class ImageJdk {
  private ImageJdk() {}

  static Optional<Path> find() throws IOException {
    String named = System.getenv("JAVA_25_HOME");
    if (named != null) {
      return Optional.of(Path.of(named));
    }
    try (Stream<Path> siblings = Files.list(Path.of(System.getProperty("java.home")).getParent())) {
      for (Path jdk : siblings.sorted().toList()) {
        Path release = jdk.resolve("release");
        if (Files.exists(release) && Files.readString(release).contains("JAVA_VERSION=\"25")) {
          return Optional.of(jdk);
        }
      }
    }
    return Optional.empty();
  }
}
