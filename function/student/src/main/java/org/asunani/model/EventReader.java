package org.asunani.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** Reads server-sent events. {@link BufferedReader#readLine} would buffer a line of any length. */
final class EventReader {
  static final int MAX_EVENT_CHARS = 256 * 1024;

  private final Reader in;
  private boolean afterReturn;

  EventReader(InputStream in) {
    this.in = new BufferedReader(new InputStreamReader(in, UTF_8), 1024);
  }

  /** The data of the next event that has any, or null at the end. */
  @Nullable String next() throws IOException {
    var data = new StringBuilder();
    for (String line; (line = line(MAX_EVENT_CHARS - data.length())) != null; ) {
      if (line.startsWith("data:")) {
        data.append(line, "data:".length(), line.length()).append('\n');
      } else if (line.isEmpty()) {
        if (!data.toString().isBlank()) {
          break;
        }
        data.setLength(0);
      }
    }
    String event = data.toString().strip();
    return event.isEmpty() ? null : event;
  }

  /** A line ends in CR, LF or both. It is returned at the CR, with no wait for what follows. */
  private @Nullable String line(int maxChars) throws IOException {
    var line = new StringBuilder();
    for (int c = in.read(); c >= 0; c = in.read()) {
      boolean secondHalf = afterReturn && c == '\n';
      afterReturn = c == '\r';
      if (secondHalf) {
        continue;
      }
      if (c == '\r' || c == '\n') {
        return line.toString();
      }
      if (line.length() >= maxChars) {
        throw new BrokenStream("an event is longer than " + MAX_EVENT_CHARS + " characters");
      }
      line.append((char) c);
    }
    return line.isEmpty() ? null : line.toString();
  }
}
