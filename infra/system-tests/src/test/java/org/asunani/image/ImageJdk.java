package org.asunani.image;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A JDK of the images' version: the one in JAVA_25_HOME, or else one beside the running JDK. */
final class ImageJdk {
  private ImageJdk() {}

  /** Skips the test where there is none. */
  static Path assume() throws IOException {
    return find().orElseGet(() -> abort("Set JAVA_25_HOME to run the images' entry points"));
  }

  /** Runs the command in that environment alone, and on any free port of this machine's own. */
  static Process start(List<String> command, Map<String, String> environment, Path log)
      throws IOException {
    var builder = new ProcessBuilder(command);
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder
        .environment()
        .putAll(Map.of("ASUNANI_HOST", "127.0.0.1", "PORT", "0", "NO_GCE_CHECK", "true"));
    return builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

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
