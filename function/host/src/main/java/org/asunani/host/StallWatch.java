package org.asunani.host;

import java.nio.ByteBuffer;
import org.eclipse.jetty.io.IdleTimeout;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.Invocable;

/**
 * Runs the short idle timeout only while a read or a write waits for the client. Left running while
 * a model thinks, it fails whichever write happens to begin as it expires, and so cuts an answer.
 */
final class StallWatch extends Handler.Wrapper {
  private record Timer(IdleTimeout connection) {
    void start() {
      connection.notIdle();
      connection.setIdleTimeout(FunctionHost.CLIENT_STALL.toMillis());
    }

    void stop() {
      connection.setIdleTimeout(FunctionHost.KEEP_ALIVE.toMillis());
    }
  }

  StallWatch(Handler function) {
    super(function);
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    var timer =
        new Timer((IdleTimeout) request.getConnectionMetaData().getConnection().getEndPoint());
    timer.stop();
    var reading =
        new Request.Wrapper(request) {
          @Override
          public void demand(Runnable onContent) {
            timer.start();
            super.demand(
                Invocable.from(
                    Invocable.getInvocationType(onContent),
                    () -> {
                      timer.stop();
                      onContent.run();
                    }));
          }
        };
    var writing =
        new Response.Wrapper(reading, response) {
          @Override
          public void write(boolean last, ByteBuffer bytes, Callback written) {
            timer.start();
            super.write(last, bytes, Callback.from(timer::stop, written));
          }
        };
    // Jetty may still have the response's end to write. After that it restores the long timeout.
    return super.handle(reading, writing, Callback.from(timer::start, callback));
  }
}
