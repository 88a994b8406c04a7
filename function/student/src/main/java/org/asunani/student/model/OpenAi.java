package org.asunani.student.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.asunani.prompt.Prompt;
import org.asunani.school.SchoolId;
import org.asunani.student.model.Client.Attempt;
import org.asunani.student.model.Ending.Blame;
import org.asunani.student.model.Ending.Stop;

/** Any server that speaks OpenAI's streamed chat completions. */
final class OpenAi implements Client {
  private static final int MAX_ERROR_BYTES = 8 * 1024;
  private static final MediaType JSON = MediaType.get("application/json");
  private static final String NEWER_CAP_NAME = "max_completion_tokens";

  private final ModelSettings settings;
  private final String name;
  private final OkHttpClient http;
  private final Request template;

  /**
   * Some servers silently ignore the cap's newer name, which would let a call outspend its hold.
   * Those that lack the older one say so, and are then sent the newer.
   */
  private volatile String capName = "max_tokens";

  OpenAi(ModelSettings settings, OpenAiEndpoint endpoint) {
    this.settings = settings;
    this.name = "model %s at %s".formatted(settings.model(), endpoint);
    this.http = client(settings.deadline());
    var request =
        new Request.Builder()
            .url(endpoint.chatCompletions().toASCIIString())
            .header("Accept", "text/event-stream")
            // A server that compresses holds text back.
            .header("Accept-Encoding", "identity");
    endpoint.key().ifPresent(key -> request.header("Authorization", "Bearer " + key));
    this.template = request.build();
  }

  /**
   * Each call runs on its caller's thread, so the library's limits on queued calls do not apply.
   */
  private static OkHttpClient client(Duration deadline) {
    return new OkHttpClient.Builder()
        // A new connection for each call. A request written to one that the server had just closed
        // looks the same as one cut while the model worked, so it could be neither free nor resent.
        .connectionPool(new ConnectionPool(0, 1, SECONDS))
        .protocols(List.of(Protocol.HTTP_1_1))
        .retryOnConnectionFailure(false)
        .followRedirects(false)
        // Even with its retries off, the library would resend after a 503 that says "at once".
        .addNetworkInterceptor(
            chain ->
                chain.proceed(chain.request()).newBuilder().removeHeader("Retry-After").build())
        // Well inside the deadline, which alone bounds the rest, so that there is time to retry.
        .connectTimeout(Duration.ofMillis(Math.min(5000, deadline.toMillis() / 4)))
        .readTimeout(Duration.ZERO)
        .writeTimeout(Duration.ZERO)
        .build();
  }

  @Override
  public Attempt attempt(Prompt prompt, SchoolId school, RunningCall call) {
    String json = OpenAiJson.request(settings, capName, prompt, school);
    var body = RequestBody.create(json.getBytes(UTF_8), JSON);
    var tracker = new HttpTracker();
    Call exchange =
        http.newBuilder()
            .eventListener(tracker)
            .build()
            .newCall(template.newBuilder().post(body).build());
    exchange.timeout().timeout(Math.max(1, call.timeLeft().toNanos()), NANOSECONDS);
    call.onCut(exchange::cancel);
    var progress = new Progress();
    try (Response response = exchange.execute()) {
      if (response.code() != 200) {
        return refusal(response.code(), errorBody(response), json);
      }
      Events.read(response, data -> read(data, progress, call));
      return progress.atEnd();
    } catch (IOException failure) {
      // The library throws on some statuses, such as a 407 from a server that is no proxy.
      if (tracker.status() >= 300) {
        return refusal(tracker.status(), "", json);
      }
      return progress.brokenOff(tracker.judge(failure, name, call));
    }
  }

  private boolean read(String data, Progress progress, RunningCall call) {
    if (data.equals("[DONE]")) {
      return false;
    }
    call.emit(OpenAiJson.readChunk(data, name, progress));
    return !progress.hasFailed();
  }

  private Attempt refusal(int status, String body, String sent) {
    String cause = "HTTP %d from %s".formatted(status, name);
    // An error that only echoes a student's words must not change what everyone sends.
    if (status == 400 && body.contains(NEWER_CAP_NAME) && !sent.contains(NEWER_CAP_NAME)) {
      capName = NEWER_CAP_NAME;
      return new Attempt(
          new Ending.Rejected(cause + ": it refuses the output cap", Blame.OTHER), true);
    }
    return switch (OpenAiError.of(status, body)) {
      case FILTER -> Attempt.finished(new Ending.Finished(Stop.BLOCKED, TokenUsage.NONE));
      case PROMPT -> Attempt.promptRejected(cause);
      case NO_CREDIT -> Attempt.rejected(cause + ": the account is out of credit", false);
      case PROVIDER -> failure(status, cause);
    };
  }

  private static Attempt failure(int status, String cause) {
    return switch (status) {
      case 429 -> Attempt.throttled(cause);
      case 503, 529 -> Attempt.rejected(cause, true);
      case 401, 403 -> Attempt.rejected(cause + ": check ASUNANI_MODEL_KEY", false);
      case 404, 410 ->
          Attempt.rejected(cause + ": it is retired, or its id or URL is wrong", false);
      // A timeout, or a gateway's error, can come while the model behind it is at work.
      case 408, 499 -> Attempt.unknown(cause);
      default ->
          status >= 300 && status < 500 ? Attempt.rejected(cause, false) : Attempt.unknown(cause);
    };
  }

  private static String errorBody(Response response) {
    try {
      return response.peekBody(MAX_ERROR_BYTES).string();
    } catch (IOException e) {
      return "";
    }
  }

  /** No connection outlives its call. */
  @Override
  public void close() {}
}
