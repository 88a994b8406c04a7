package org.asunani.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.nio.ByteBuffer;
import java.time.Duration;
import org.asunani.log.Log;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.LocalConnector;
import org.eclipse.jetty.server.Server;

/**
 * A POST that the host sends itself, in memory, before it opens its port. It must change nothing.
 *
 * <p>A JVM's first request loads hundreds of classes. A new instance is started because the others
 * are full, so that request comes in a crowd, where the loading takes seconds.
 */
public record Rehearsal(String path, String json) {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** The server's function must be ready. */
  void perform(Server server, HttpConfiguration http) throws Exception {
    var connector = new LocalConnector(server, new HttpConnectionFactory(http));
    connector.start();
    try {
      ByteBuffer request = ByteBuffer.wrap(request().getBytes(UTF_8));
      if (connector.getResponse(request, TIMEOUT.toSeconds(), SECONDS) == null) {
        Log.warning("rehearsal_unanswered").with("path", path).write();
      }
    } finally {
      connector.stop();
    }
  }

  private String request() {
    return String.join(
        "\r\n",
        "POST " + path + " HTTP/1.1",
        "Host: localhost",
        "Accept-Encoding: gzip",
        "Content-Type: application/json",
        "Content-Length: " + json.getBytes(UTF_8).length,
        "",
        json);
  }
}
