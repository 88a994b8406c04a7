package org.asunani.testing;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.asunani.text.Bundled;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/**
 * A headless Firefox at a phone's size, driven over WebDriver BiDi, so that it needs no
 * geckodriver. The program is found on PATH, or in {@code ASUNANI_TEST_FIREFOX}.
 */
public final class Firefox implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Pattern LISTENING = Pattern.compile("BiDi listening on (ws://\\S+)\\s");
  private static final Gson GSON = new Gson();

  private final Map<Integer, CompletableFuture<JsonObject>> awaited = new ConcurrentHashMap<>();
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private final Process process;
  private WebSocket socket;
  private String context;
  private int lastId;

  /** {@code profile} is an empty folder. */
  public Firefox(Path profile) throws IOException {
    Files.writeString(profile.resolve("user.js"), Bundled.text("page/firefox-preferences.txt"));
    Path log = profile.resolve("output.log");
    var command =
        new ProcessBuilder(
                Browser.program("ASUNANI_TEST_FIREFOX", "firefox-esr", "firefox").getPath(),
                "--headless",
                "--no-remote",
                "--profile",
                profile.toString(),
                "--remote-debugging-port=0",
                "about:blank")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    command.environment().put("HOME", profile.toString());
    command.environment().put("MOZ_CRASHREPORTER_DISABLE", "1");
    // Without this, a release ignores the preference that turns its remote settings off.
    command.environment().put("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1");
    process = command.start();
    try {
      connect(log);
    } catch (RuntimeException | IOException e) {
      close();
      throw e;
    }
  }

  private void connect(Path log) throws IOException {
    patiently().untilAsserted(() -> assertThat(Files.readString(log)).containsPattern(LISTENING));
    Matcher address = LISTENING.matcher(Files.readString(log));
    assertThat(address.find()).isTrue();
    socket =
        HttpClient.newHttpClient()
            .newWebSocketBuilder()
            .connectTimeout(PATIENCE)
            .buildAsync(URI.create(address.group(1) + "/session"), new Messages())
            .join();
    send("session.new", Map.of("capabilities", Map.of()));
    send("session.subscribe", Map.of("events", List.of("log.entryAdded")));
    context = send("browsingContext.create", Map.of("type", "tab")).get("context").getAsString();
    send(
        "browsingContext.setViewport",
        Map.of("context", context, "viewport", Map.of("width", 390, "height", 844)));
  }

  public void open(String url) {
    send("browsingContext.navigate", Map.of("context", context, "url", url, "wait", "complete"));
  }

  /** Waits until something that matches shows this text. */
  public void awaitText(String css, String text) {
    String shown = shown(css) + ".map(e => e.innerText).join('\\n')";
    patiently().untilAsserted(() -> assertThat(evaluate(shown)).as(css).contains(text));
  }

  /** Waits until this expression is truthy. */
  public void await(String expression) {
    patiently().untilAsserted(() -> assertThat(evaluate("!!" + expression)).isEqualTo("true"));
  }

  /** With the pointer, on the first that is shown, so it misses one that something covers. */
  public void click(String css) {
    patiently().until(() -> !evaluate(shown(css) + ".length").equals("0"));
    String[] middle =
        evaluate(
                """
                (e => {
                  e.scrollIntoView({block: "center"});
                  const {x, y, width, height} = e.getBoundingClientRect();
                  return [x + width / 2, y + height / 2].map(Math.round);
                })(%s[0])
                """
                    .formatted(shown(css)))
            .split(",");
    int x = Integer.parseInt(middle[0]);
    int y = Integer.parseInt(middle[1]);
    perform(
        "pointer",
        List.of(
            Map.of("type", "pointerMove", "x", x, "y", y),
            Map.of("type", "pointerDown", "button", 0),
            Map.of("type", "pointerUp", "button", 0)));
  }

  /** Presses a key for each character. */
  public void type(String css, String keys) {
    click(css);
    perform(
        "key",
        keys.codePoints()
            .mapToObj(Character::toString)
            .flatMap(
                key -> Stream.of("keyDown", "keyUp").map(way -> Map.of("type", way, "value", key)))
            .toList());
  }

  /** An expression's value in the page, as a string. */
  public String evaluate(String expression) {
    JsonObject outcome =
        send(
            "script.evaluate",
            Map.of(
                "expression",
                "String(" + expression + ")",
                "target",
                Map.of("context", context),
                "awaitPromise",
                false));
    assertThat(outcome.get("exceptionDetails")).as(expression).isNull();
    return outcome.getAsJsonObject("result").get("value").getAsString();
  }

  /** Uncaught script errors, and whatever was logged as an error. */
  public List<String> consoleErrors() {
    return List.copyOf(errors);
  }

  private static String shown(String css) {
    return "[...document.querySelectorAll(%s)].filter(e => e.checkVisibility({visibilityProperty: true}))"
        .formatted(GSON.toJson(css));
  }

  private static ConditionFactory patiently() {
    return Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50))
        .atMost(PATIENCE);
  }

  private void perform(String device, List<?> actions) {
    var source = Map.of("type", device, "id", device, "actions", actions);
    send("input.performActions", Map.of("context", context, "actions", List.of(source)));
  }

  private JsonObject send(String method, Map<String, ?> parameters) {
    var reply = new CompletableFuture<JsonObject>();
    awaited.put(++lastId, reply);
    String command = GSON.toJson(Map.of("id", lastId, "method", method, "params", parameters));
    JsonObject message =
        socket
            .sendText(command, true)
            .thenCompose(sent -> reply)
            .orTimeout(PATIENCE.toSeconds(), SECONDS)
            .join();
    if (message.has("error")) {
      throw new IllegalStateException(method + ": " + message);
    }
    return message.getAsJsonObject("result");
  }

  private final class Messages implements WebSocket.Listener {
    private final StringBuilder unfinished = new StringBuilder();

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
      unfinished.append(part);
      if (last) {
        JsonObject message = JsonParser.parseString(unfinished.toString()).getAsJsonObject();
        unfinished.setLength(0);
        if (message.has("id")) {
          awaited.remove(message.get("id").getAsInt()).complete(message);
        } else if (message.getAsJsonObject("params").get("level").getAsString().equals("error")) {
          errors.add(message.getAsJsonObject("params").get("text").toString());
        }
      }
      from.request(1);
      return null;
    }
  }

  @Override
  public void close() {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    process.onExit().orTimeout(PATIENCE.toSeconds(), SECONDS).join();
  }
}
