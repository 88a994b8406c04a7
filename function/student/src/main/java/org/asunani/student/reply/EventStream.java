package org.asunani.student.reply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.functions.HttpResponse;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.asunani.host.FunctionHost;

/**
 * The frames of one answer. A student who leaves, or stops reading, is not an error: the rest is
 * dropped, and the call runs on to its usage.
 */
public final class EventStream {
  private final OutputStream out;
  private long nanosSpentWriting;
  private boolean studentLeft;
  private OptionalLong firstWordNanos = OptionalLong.empty();
  private long lastWordNanos;

  public EventStream(HttpResponse response) throws IOException {
    response.setContentType("text/event-stream; charset=utf-8");
    response.appendHeader("Cache-Control", "no-store");
    out = response.getOutputStream();
  }

  public void delta(String text) {
    var json = new JsonObject();
    json.addProperty("text", text);
    write("delta", json, true);
    lastWordNanos = System.nanoTime();
    firstWordNanos = OptionalLong.of(firstWordNanos.orElse(lastWordNanos));
  }

  /** {@link System#nanoTime} when the first delta had been sent. */
  public OptionalLong firstWordNanos() {
    return firstWordNanos;
  }

  /**
   * From the first delta to the latest. A client that gets them closer together is behind a buffer.
   */
  public long sendingMillis() {
    return TimeUnit.NANOSECONDS.toMillis(lastWordNanos - firstWordNanos.orElse(lastWordNanos));
  }

  /** The frame leaves with the end of the response, so nothing is left to do once it is seen. */
  public void end(String event, JsonObject data) {
    write(event, data, false);
  }

  /** For a request that stays open after its last frame. */
  public void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      studentLeft = true;
    }
  }

  private void write(String event, JsonObject data, boolean flush) {
    if (studentLeft) {
      return;
    }
    long start = System.nanoTime();
    try {
      // JSON escapes every line break, so the data stays on its one line.
      out.write(("event: " + event + "\ndata: " + data + "\n\n").getBytes(UTF_8));
      if (flush) {
        out.flush();
      }
      // The host bounds each write; this bounds a client that reads just enough to pass that.
      nanosSpentWriting += System.nanoTime() - start;
      studentLeft = nanosSpentWriting > FunctionHost.CLIENT_STALL.toNanos();
    } catch (IOException e) {
      studentLeft = true;
    }
  }
}
