package org.asunani.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.time.Duration;
import javax.net.ssl.SSLHandshakeException;
import org.asunani.school.SchoolId;

/** Any server that speaks OpenAI's streamed chat completions. */
final class OpenAi implements Client {
  private static final int MAX_ERROR_BYTES = 8 * 1024;

  private final ModelSettings settings;
  private final OpenAiEndpoint endpoint;
  private final String name;
  private final HttpClient http;

  /**
   * Some servers silently ignore the cap's newer name, which would let a call outspend its hold.
   * Those that lack the older one say so, and are then sent the newer.
   */
  private volatile String capName = "max_tokens";

  OpenAi(ModelSettings settings, OpenAiEndpoint endpoint) {
    this.settings = settings;
    this.endpoint = endpoint;
    this.name = "model %s at %s".formatted(settings.model(), endpoint);
    this.http =
        HttpClient.newBuilder()
            // A connection for each call: HTTP/2 would bound the streams in flight.
            .version(HttpClient.Version.HTTP_1_1)
            // Well inside the deadline, so that "never connected" is known, and is not charged.
            .connectTimeout(Duration.ofMillis(Math.min(5000, settings.deadline().toMillis() / 4)))
            .build();
  }

  @Override
  public Attempt attempt(Prompt prompt, SchoolId school, RunningCall call) {
    var request =
        HttpRequest.newBuilder(endpoint.chatCompletions())
            .header("Content-Type", "application/json")
            .header("Accept", "text/event-stream")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    OpenAiJson.request(settings, capName, prompt, school), UTF_8));
    endpoint.key().ifPresent(key -> request.header("Authorization", "Bearer " + key));
    int status = 0;
    try (var response = new TimedResponse(http, request.build(), call)) {
      status = response.status();
      return status == 200 ? read(new EventReader(response), call) : refusal(status, response);
    } catch (IOException failure) {
      return status == 0 && neverConnected(failure)
          ? Attempt.rejected(name + " could not be reached: " + kind(failure), true)
          : Attempt.unknown("the stream of " + name + " broke off: " + kind(failure));
    }
  }

  private static Attempt read(EventReader events, RunningCall call) throws IOException {
    var progress = new Progress();
    for (String data = events.next();
        data != null && !data.equals("[DONE]");
        data = events.next()) {
      call.emit(OpenAiJson.readChunk(data, progress));
    }
    return progress.atEnd();
  }

  private Attempt refusal(int status, TimedResponse response) {
    String cause = "HTTP %d from %s".formatted(status, name);
    if (status == 400 && asksForNewerCapName(response)) {
      capName = "max_completion_tokens";
      return Attempt.rejected(cause + ": it refuses the output cap", true);
    }
    return switch (status) {
      case 429, 503, 529 -> Attempt.rejected(cause, true);
      case 401, 403 -> Attempt.rejected(cause + ": check ASUNANI_MODEL_KEY", false);
      case 404, 410 ->
          Attempt.rejected(cause + ": it is retired, or its id or URL is wrong", false);
      // A timeout, or a gateway's error, can come while the model behind it is at work.
      case 408, 499 -> Attempt.unknown(cause);
      default ->
          status >= 300 && status < 500 ? Attempt.rejected(cause, false) : Attempt.unknown(cause);
    };
  }

  private static boolean asksForNewerCapName(TimedResponse response) {
    try {
      return new String(response.readNBytes(MAX_ERROR_BYTES), UTF_8)
          .contains("max_completion_tokens");
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean neverConnected(IOException failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(
            cause ->
                cause instanceof ConnectException
                    || cause instanceof HttpConnectTimeoutException
                    || cause instanceof SSLHandshakeException);
  }

  /** The messages of the JDK's exceptions can quote what the server sent. */
  private static String kind(IOException failure) {
    return failure instanceof BrokenStream own ? own.reason() : failure.getClass().getSimpleName();
  }

  /** Java 17's client cannot be closed; its threads are daemons. */
  @Override
  public void close() {}
}
