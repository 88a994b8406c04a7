package org.asunani.student.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Stands where Cloud Run's front end does, and can fail as it does. */
final class FrontEnd implements AutoCloseable {
  record Reply(String path, boolean conditional, int status, String encoding) {}

  private static final Set<String> TAGS = Set.of("etag", "if-none-match");
  private static final Set<String> PER_CONNECTION =
      Set.of("connection", "content-length", "host", "transfer-encoding");

  /** The path and query of every request so far. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  /** Every reply that the function has given so far. */
  final List<Reply> replies = new CopyOnWriteArrayList<>();

  /** The bytes of their bodies, as they were sent. */
  final AtomicLong bytes = new AtomicLong();

  /** The bytes of their headers, which HTTP/2 would compress. */
  final AtomicLong headerBytes = new AtomicLong();

  /** Replies have no ETag and requests no If-None-Match, as with a release that knew neither. */
  volatile boolean dropsTags;

  /** How many more API requests get a plain-text 429, as when every instance is full. */
  final AtomicInteger toTurnAway = new AtomicInteger();

  /** Requests whose path has this in it get a plain-text 503, as when no instance starts. */
  volatile String unavailable = "nothing";

  /** A status and a body to give once in the function's place, by path. */
  final Map<String, Map.Entry<Integer, String>> nextReply = new ConcurrentHashMap<>();

  /** Answers end cleanly after their first frame, as at a request timeout. */
  volatile boolean endsStreamsEarly;

  /** Whether the page gets its worker, which takes a while to install. */
  volatile boolean servesWorker = true;

  /** Requests get no reply while this is set. */
  volatile boolean hangs;

  /** A file whose path has this in it is asked for under a hash that the function does not have. */
  volatile String fromAnotherRelease = "nothing";

  /** Every request's connection is closed with no response. */
  volatile boolean unreachable;

  private volatile Map.Entry<String, String> release;
  private final String function;
  private final HttpServer server;
  private final ExecutorService threads;
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  FrontEnd(String functionUrl) {
    function = functionUrl;
    threads = Executors.newCachedThreadPool();
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  /** A new one at another's address, so that the browser need not fetch the page's files again. */
  FrontEnd(FrontEnd before) {
    function = before.function;
    threads = before.threads;
    server = before.server;
    before.hangs = false;
    server.removeContext("/");
    server.createContext("/", this::handle);
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }

  /** From now on the page's files have this hash, as after a release that changed them. */
  void releaseInPlaceOf(String real, String hash) {
    release = Map.entry(real, hash);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String target = exchange.getRequestURI().toString();
      if (!servesWorker && target.equals("/worker.js")) {
        reply(exchange, 404, "");
        return;
      }
      requests.add(target);
      while (hangs) {
        Thread.sleep(50);
      }
      if (unreachable) {
        return;
      }
      var given = nextReply.remove(exchange.getRequestURI().getPath());
      if (given != null) {
        reply(exchange, given.getKey(), given.getValue());
      } else if (target.contains(unavailable)) {
        reply(exchange, 503, "Service Unavailable");
      } else if (target.startsWith("/api/") && toTurnAway.getAndDecrement() > 0) {
        reply(exchange, 429, "Rate exceeded.");
      } else if (release != null && !target.startsWith("/api/")) {
        replyAsAnotherRelease(exchange, target);
      } else {
        relay(
            CLIENT.send(forwarded(exchange), HttpResponse.BodyHandlers.ofInputStream()), exchange);
      }
    } catch (InterruptedException closing) {
      Thread.currentThread().interrupt();
    }
  }

  private void replyAsAnotherRelease(HttpExchange exchange, String target)
      throws IOException, InterruptedException {
    URI real = URI.create(function + target.replace(release.getValue(), release.getKey()));
    var file =
        CLIENT.send(HttpRequest.newBuilder(real).build(), HttpResponse.BodyHandlers.ofString());
    exchange.getResponseHeaders().put("Content-Type", file.headers().allValues("Content-Type"));
    reply(exchange, file.statusCode(), file.body().replace(release.getKey(), release.getValue()));
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    exchange.sendResponseHeaders(status, 0);
    exchange.getResponseBody().write(body.getBytes(UTF_8));
  }

  private HttpRequest forwarded(HttpExchange exchange) throws IOException {
    String target = exchange.getRequestURI().toString();
    if (target.contains(fromAnotherRelease)) {
      target = target.replaceFirst("\\p{XDigit}{16}", "0123456789abcdef");
    }
    var request =
        HttpRequest.newBuilder(URI.create(function + target))
            .method(
                exchange.getRequestMethod(),
                HttpRequest.BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()));
    exchange.getRequestHeaders().entrySet().stream()
        .filter(header -> passes(header.getKey()))
        .forEach(header -> request.header(header.getKey(), header.getValue().get(0)));
    return request.build();
  }

  private void relay(HttpResponse<InputStream> response, HttpExchange exchange) throws IOException {
    response.headers().map().entrySet().stream()
        .filter(header -> passes(header.getKey()))
        .forEach(header -> exchange.getResponseHeaders().put(header.getKey(), header.getValue()));
    headerBytes.addAndGet(response.headers().map().toString().length());
    int status = response.statusCode();
    replies.add(
        new Reply(
            response.uri().getPath(),
            exchange.getRequestHeaders().containsKey("If-None-Match"),
            status,
            response.headers().firstValue("Content-Encoding").orElse("")));
    exchange.sendResponseHeaders(status, status == 204 || status == 304 ? -1 : 0);
    var out = exchange.getResponseBody();
    try (InputStream in = response.body()) {
      if (!response.uri().getPath().equals("/api/chat")) {
        bytes.addAndGet(in.transferTo(out));
        return;
      }
      // A byte at a time, so that frames and characters arrive in pieces.
      for (int previous = 0, next; (next = in.read()) >= 0; previous = next) {
        out.write(next);
        out.flush();
        if (endsStreamsEarly && previous == '\n' && next == '\n') {
          return;
        }
      }
    }
  }

  private boolean passes(String header) {
    String name = header.toLowerCase(Locale.ROOT);
    return !PER_CONNECTION.contains(name) && !(dropsTags && TAGS.contains(name));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
