package org.asunani.host;

import static org.asunani.config.Setting.ASUNANI_HOST;
import static org.asunani.config.Setting.ASUNANI_REQUEST_SLOTS;
import static org.asunani.config.Setting.GOOGLE_CLOUD_PROJECT;
import static org.asunani.config.Setting.PORT;

import com.google.cloud.functions.HttpFunction;
import com.google.cloud.functions.HttpRequest;
import com.google.cloud.functions.HttpResponse;
import com.google.cloud.functions.invoker.HttpFunctionExecutor;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.zip.Deflater;
import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.log.Log;
import org.eclipse.jetty.compression.gzip.GzipCompression;
import org.eclipse.jetty.compression.server.CompressionConfig;
import org.eclipse.jetty.compression.server.CompressionHandler;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.compression.DeflaterPool;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/**
 * Runs a function through the Functions Framework invoker's handler.
 *
 * <p>The invoker's own main listens on every interface, shares a busy port without complaint,
 * buffers multipart bodies in memory before the function runs, and drops requests on SIGTERM. This
 * one does none of that. A function reads its body as a stream, and bounds it itself.
 */
public final class FunctionHost implements AutoCloseable {
  /** How long a client may stall a read or a write. */
  public static final Duration CLIENT_STALL = Duration.ofSeconds(5);

  /** Cloud Run allows ten seconds from SIGTERM to SIGKILL. */
  private static final Duration DRAIN = Duration.ofSeconds(9);

  /** Longer than Google's front end keeps a connection, so that it is never closed under it. */
  static final Duration KEEP_ALIVE = Duration.ofSeconds(620);

  // These threads take in every request, and on busy CPUs each gets only one thread's share. With
  // Jetty's one of each, requests pile up unread in a rush, and calls for help wait among them.
  private static final int SELECTORS = 12;
  // Jetty warns of more acceptors than CPUs.
  private static final int ACCEPTORS = Math.min(2, Runtime.getRuntime().availableProcessors());

  /** Cloud Run's highest concurrency, the threads above, and a few for Jetty's own tasks. */
  private static final int MAX_THREADS = 1000 + SELECTORS + ACCEPTORS + 10;

  private static final int BUFFER_BYTES = 8192;

  /** Each holds 256 KB outside the heap, and Jetty would keep one for every thread. */
  private static final int DEFLATERS_KEPT = 16;

  private final Server server;
  private final ServerConnector connector;

  private FunctionHost(Server server, ServerConnector connector) {
    this.server = server;
    this.connector = connector;
  }

  /**
   * Listens on {@code ASUNANI_HOST} and {@code PORT}; port 0 takes any free one. Nothing is
   * compressed: the size of a page that holds both a secret and a visitor's text would leak it.
   */
  public static FunctionHost start(HttpFunction function, Env env) {
    return start(() -> function, env, UnaryOperator.identity(), null);
  }

  /**
   * Starts the server first, and opens its port only once {@code function} has returned and served
   * the rehearsal. Every reply of text but an event stream is compressed for a client that accepts
   * gzip.
   */
  public static FunctionHost startCompressing(
      Supplier<? extends HttpFunction> function, Env env, Rehearsal rehearsal) {
    return start(function, env, FunctionHost::compressing, rehearsal);
  }

  private static FunctionHost start(
      Supplier<? extends HttpFunction> function,
      Env env,
      UnaryOperator<Handler> wrap,
      @Nullable Rehearsal rehearsal) {
    var threads = new QueuedThreadPool(MAX_THREADS);
    // Jetty reads no request while it starts a thread, so a rush must find its threads waiting.
    // Only a platform sets this. A developer's machine has no rush, and starts with few.
    int requestSlots = env.integer(ASUNANI_REQUEST_SLOTS, 0, 0, MAX_THREADS);
    threads.setMinThreads(Math.max(threads.getMinThreads(), requestSlots));
    threads.setStopTimeout(0);
    // With reserved threads, whichever finds a request serves it, and wakes another to look for the
    // next. On busy CPUs each of those waits to be run, and requests pile up unread, help's too.
    threads.setReservedThreads(0);
    var server = new Server(threads);
    var http = new HttpConfiguration();
    http.setSendServerVersion(false);
    // StallWatch relies on this: only with it does Jetty restore the long timeout after a request.
    http.setIdleTimeout(CLIENT_STALL.toMillis());
    http.setOutputBufferSize(BUFFER_BYTES);
    var connector =
        new ServerConnector(server, ACCEPTORS, SELECTORS, new HttpConnectionFactory(http));
    connector.setHost(env.optional(ASUNANI_HOST).orElse("0.0.0.0"));
    connector.setPort(env.integer(PORT, 8080, 0, 65535));
    connector.setAcceptQueueSize(MAX_THREADS);
    connector.setIdleTimeout(KEEP_ALIVE.toMillis());
    var errors = new ErrorHandler();
    errors.setShowStacks(false);
    errors.setShowCauses(false);
    server.setErrorHandler(errors);
    var mounted = new CompletableFuture<HttpFunction>();
    server.setHandler(
        new GracefulHandler(
            new RequestScope(
                new StallWatch(wrap.apply(Mounted.handlerFor(mounted))),
                env.optional(GOOGLE_CLOUD_PROJECT))));
    var host = new FunctionHost(server, connector);
    try {
      server.start();
      mounted.complete(function.get());
      if (rehearsal != null) {
        rehearsal.perform(server, http);
      }
      host.listen();
      return host;
    } catch (Exception e) {
      host.close();
      Throwables.throwIfUnchecked(e);
      throw new IllegalStateException("The HTTP server did not start", e);
    }
  }

  private static Handler compressing(Handler function) {
    var gzip = new GzipCompression();
    gzip.getDefaultEncoderConfig().setBufferSize(BUFFER_BYTES);
    gzip.setDeflaterPool(new DeflaterPool(DEFLATERS_KEPT, Deflater.DEFAULT_COMPRESSION, true));
    gzip.addBean(gzip.getDeflaterPool());
    var handler = new CompressionHandler(function);
    handler.putCompression(gzip);
    handler.putConfiguration(
        "/",
        CompressionConfig.builder()
            .compressExcludeMimeType("text/event-stream")
            .compressExcludeMimeType("image/jpeg")
            .compressExcludeMimeType("application/pdf")
            // A request's body reaches the function as it was sent.
            .decompressExcludeEncoding("gzip")
            .build());
    return handler;
  }

  private void listen() throws Exception {
    try {
      connector.open();
    } catch (IOException e) {
      throw new SetupException(
          "Cannot listen on port %d of %s: %s."
              .formatted(
                  connector.getPort(),
                  connector.getHost(),
                  Throwables.getRootCause(e).getMessage()),
          e);
    }
    server.addConnector(connector);
    connector.start();
  }

  public int port() {
    return connector.getLocalPort();
  }

  /** Takes no new request, and waits for those in flight for as long as Cloud Run allows. */
  @Override
  public void close() {
    // Not the server's own graceful stop, whose short idle timeout can cut an answer.
    connector.close();
    try {
      try {
        ((GracefulHandler) server.getHandler())
            .shutdown()
            .get(DRAIN.toMillis(), TimeUnit.MILLISECONDS);
      } finally {
        server.stop();
      }
    } catch (Exception e) {
      Log.warning("drain_incomplete").with("cause", e.toString()).write();
    }
  }

  /** The invoker builds its function from a class. This is that class, for one that we build. */
  public static final class Mounted implements HttpFunction {
    private static final ThreadLocal<CompletableFuture<HttpFunction>> MOUNTING =
        new ThreadLocal<>();

    private final CompletableFuture<HttpFunction> function = Objects.requireNonNull(MOUNTING.get());

    static Handler handlerFor(CompletableFuture<HttpFunction> function) {
      MOUNTING.set(function);
      try {
        return HttpFunctionExecutor.forClass(Mounted.class);
      } finally {
        MOUNTING.remove();
      }
    }

    @Override
    public void service(HttpRequest request, HttpResponse response) throws Exception {
      function.join().service(request, response);
    }
  }
}
