package org.asunani.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.testbed.ChatResult;
import org.asunani.testbed.StudentClient;
import org.jspecify.annotations.Nullable;

/** A function in a JVM of its own, and the board that it serves. */
final class Instance implements AutoCloseable {
  private static final Pattern LISTENING = Pattern.compile("\"port\":(\\d+)");
  private static final Pattern PEAK_RESIDENT = Pattern.compile("VmHWM:\\s*(\\d+) kB");
  private static final Duration START_TIME = Duration.ofSeconds(60);

  private final Process process;
  private final Path java;
  private final Path log;
  private final Board board;
  private final NewQuestions newQuestions;
  private final int port;

  /** Returns once it listens. Its log goes to a file, as costly to write as in the cloud. */
  Instance(List<String> command, Env settings, Board board, NewQuestions newQuestions, Path log)
      throws IOException {
    this.process = launch(command, settings, log);
    this.java = Path.of(command.get(0));
    this.log = log;
    this.board = board;
    this.newQuestions = newQuestions;
    this.port = awaitPort();
  }

  static Process launch(List<String> command, Env settings, Path log) throws IOException {
    var builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("ASUNANI_"));
    builder.environment().putAll(settings.asMap());
    return builder.start();
  }

  private int awaitPort() throws IOException {
    long deadline = System.nanoTime() + START_TIME.toNanos();
    while (process.isAlive() && System.nanoTime() - deadline < 0) {
      Matcher listening = LISTENING.matcher(Files.readString(log));
      if (listening.find()) {
        return Integer.parseInt(listening.group(1));
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
    }
    process.destroyForcibly();
    throw new SetupException("A function did not start: " + Files.readString(log));
  }

  /** A new device, at each school in turn. */
  private StudentClient student(int n) {
    return StudentClient.of(port, board.codes().get(n % board.codes().size()));
  }

  ChatResult ask(int n) {
    return ask(n, Workload.newQuestion());
  }

  ChatResult ask(int n, String question) {
    ChatResult result = student(n).ask(question);
    if (Workload.isNew(question) && result.outcome().equals("done")) {
      newQuestions.wasAnswered();
    }
    return result;
  }

  /** Such as "HTTP 200", once the whole response has come. With {@code json}, it is a POST. */
  String status(int n, String path, @Nullable String json) {
    return status(n, path, json, null, tag -> {});
  }

  /** The same for a page that has a tag. {@code newTag} is given the response's, if it has one. */
  String status(
      int n, String path, @Nullable String json, @Nullable String tag, Consumer<String> newTag) {
    try {
      HttpURLConnection http = student(n).open(path, json);
      if (json == null) {
        http.setRequestProperty("Accept-Encoding", "gzip");
      }
      if (tag != null) {
        http.setRequestProperty("If-None-Match", tag);
      } else if (path.equals("/api/class")) {
        http.setRequestProperty("X-First-Load", "1");
      }
      int status = http.getResponseCode();
      try (var body = status < 400 ? http.getInputStream() : http.getErrorStream()) {
        ByteStreams.exhaust(body);
      }
      Optional.ofNullable(http.getHeaderField("ETag")).ifPresent(newTag);
      return "HTTP " + status;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String openPage(int n) {
    String first = status(n, "/api/class", null);
    return first.equals("HTTP 200") ? status(n, "/api/digest", null) : first;
  }

  /** Milliseconds for one search, which must succeed. */
  double search(int n) {
    Ended search = Ended.timing(() -> status(n, "/api/search", Workload.SEARCH));
    if (!search.outcome().equals("HTTP 200")) {
      throw new SetupException("A search failed: " + search.outcome());
    }
    return search.millis();
  }

  long logged(String event) throws IOException {
    try (Stream<String> lines = Files.lines(log)) {
      return lines.filter(line -> line.contains("\"event\":\"" + event + "\"")).count();
    }
  }

  /** Nanoseconds to the first word. A refusal is quick, and so must not count as an answer. */
  long answer(int n) {
    return answer(n, Workload.newQuestion());
  }

  long answer(int n, String question) {
    ChatResult result = ask(n, question);
    if (!result.outcome().equals("done")) {
      throw new SetupException("A question was not answered: " + result.outcome());
    }
    return result.firstWordNanos();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Linux only; elsewhere NaN. */
  double peakResidentMiB() throws IOException {
    Path status = Path.of("/proc", Long.toString(process.pid()), "status");
    Matcher peak = PEAK_RESIDENT.matcher(Files.exists(status) ? Files.readString(status) : "");
    return peak.find() ? Long.parseLong(peak.group(1)) / 1024.0 : Double.NaN;
  }

  /** What is still reachable after a full collection. */
  double liveHeapMiB() throws IOException {
    Process jcmd =
        new ProcessBuilder(
                java.resolveSibling("jcmd").toString(),
                Long.toString(process.pid()),
                "GC.class_histogram")
            .start();
    String histogram = new String(jcmd.getInputStream().readAllBytes(), UTF_8).strip();
    return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1)) / 1024.0 / 1024.0;
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().orTimeout(1, TimeUnit.MINUTES).join();
  }
}
