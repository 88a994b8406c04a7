package org.asunani.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A publisher of one calendar or sheet, on this machine. */
public final class TestFeed implements AutoCloseable {
  public static final String SECRET = "private-5ec2e7";

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger requests = new AtomicInteger();
  private volatile HttpHandler handler = exchange -> send(exchange, 404, "");

  public TestFeed() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          try (exchange) {
            handler.handle(exchange);
          }
        });
    server.setExecutor(threads);
    server.start();
  }

  /** As ASUNANI_SOURCE_HOSTS lists it. */
  public String host() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  public String url() {
    return "http://" + host() + "/" + SECRET + "/basic.ics";
  }

  public int requests() {
    return requests.get();
  }

  public void answer(HttpHandler next) {
    handler = next;
  }

  public void answer(int status, String body) {
    answer(exchange -> send(exchange, status, body));
  }

  public void redirectTo(String location) {
    answer(
        exchange -> {
          exchange.getResponseHeaders().add("Location", location);
          send(exchange, 302, "");
        });
  }

  /** Publishes a calendar that, like Google's, has a new DTSTAMP at every reading. */
  public void publish(String... events) {
    answer(exchange -> send(exchange, 200, calendar(requests.get(), events)));
  }

  /** An event of a whole day, such as 20270120. */
  public static String event(String uid, String day, String title) {
    return "UID:%s\r\nDTSTART;VALUE=DATE:%s\r\nSUMMARY:%s\r\n".formatted(uid, day, title);
  }

  public static String calendar(int stamp, String... events) {
    var text = new StringBuilder("BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:test\r\n");
    for (String event : events) {
      text.append("BEGIN:VEVENT\r\nDTSTAMP:20270101T0000%02dZ\r\n".formatted(stamp % 60));
      text.append(event).append("END:VEVENT\r\n");
    }
    return text + "END:VCALENDAR\r\n";
  }

  public static void send(HttpExchange exchange, int status, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
