package org.asunani.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.LocalConnector;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.Test;

class StallWatchTest {
  @Test
  void theShortTimeoutDoesNotRunWhileAnAnswerWaitsForItsNextWords() throws Exception {
    List<Long> timeouts = new CopyOnWriteArrayList<>();
    var answer =
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response response, Callback callback)
              throws IOException {
            EndPoint client = request.getConnectionMetaData().getConnection().getEndPoint();
            timeouts.add(client.getIdleTimeout());
            Content.Sink.write(response, /* last= */ false, UTF_8.encode("Bring "));
            timeouts.add(client.getIdleTimeout());
            response.write(/* last= */ true, UTF_8.encode("an apron."), callback);
            return true;
          }
        };
    var http = new HttpConfiguration();
    http.setIdleTimeout(FunctionHost.CLIENT_STALL.toMillis());
    var server = new Server();
    var connector = new LocalConnector(server, new HttpConnectionFactory(http));
    server.addConnector(connector);
    server.setHandler(new StallWatch(answer));
    server.start();
    try {
      assertThat(connector.getResponse("GET / HTTP/1.0\r\n\r\n", 1, TimeUnit.MINUTES))
          .endsWith("Bring an apron.");
    } finally {
      server.stop();
    }

    assertThat(timeouts).hasSize(2).containsOnly(FunctionHost.KEEP_ALIVE.toMillis());
  }
}
