package org.asunani.testing;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.asunani.config.Env;

/** A main class in a JVM of its own, whose default charset is not UTF-8. */
public final class JavaProcess implements AutoCloseable {
  private final Process process;
  private final Path output;

  public JavaProcess(Class<?> main, Env env, String... args) {
    this(List.of(), main, env, args);
  }

  public JavaProcess(List<String> jvmFlags, Class<?> main, Env env, String... args) {
    this(
        jvmFlags, List.of("-cp", System.getProperty("java.class.path"), main.getName()), env, args);
  }

  /** Runs {@code java -jar}, with none of the tests' class path. */
  public static JavaProcess ofJar(Path jar, Env env, String... args) {
    return new JavaProcess(List.of(), List.of("-jar", jar.toString()), env, args);
  }

  private JavaProcess(List<String> jvmFlags, List<String> program, Env env, String... args) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow",
                "-Dfile.encoding=ISO-8859-1"));
    command.addAll(1, jvmFlags);
    command.addAll(program);
    command.addAll(List.of(args));
    try {
      output = Files.createTempFile("asunani", ".log");
      var builder =
          new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
      builder.environment().keySet().removeIf(name -> name.startsWith("ASUNANI_"));
      builder.environment().putAll(env.asMap());
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until the function listens. */
  public int port() {
    return Integer.parseInt(awaitOutput("\"port\":(\\d+)"));
  }

  /** Waits for the pattern to be printed, and returns its first group. */
  public String awaitOutput(String regex) {
    Pattern pattern = Pattern.compile(regex);
    await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> !process.isAlive() || pattern.matcher(output()).find());
    var found = pattern.matcher(output());
    if (!found.find()) {
      throw new AssertionError("The process ended, and had printed: " + output());
    }
    return found.group(1);
  }

  /** Standard output and standard error together. */
  public String output() {
    try {
      return new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void terminate() {
    process.destroy();
  }

  public void kill() {
    process.destroyForcibly();
    exitStatus();
  }

  public int exitStatus() {
    return process.onExit().orTimeout(2, TimeUnit.MINUTES).join().exitValue();
  }

  @Override
  public void close() throws IOException {
    terminate();
    exitStatus();
    Files.deleteIfExists(output);
  }
}
