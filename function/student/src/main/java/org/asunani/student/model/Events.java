package org.asunani.student.model;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.function.Predicate;
import okhttp3.MediaType;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okhttp3.sse.EventSource;
import okhttp3.sse.EventSourceListener;
import okhttp3.sse.EventSources;
import okio.Buffer;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;
import org.jspecify.annotations.Nullable;

/** Reads a response's server-sent events on the calling thread, each within a bound on its size. */
final class Events extends EventSourceListener {
  /** Its message is in our own words, and so is safe to log. */
  static final class TooLong extends IOException {
    private TooLong() {
      super("an event is longer than " + MAX_EVENT_BYTES + " bytes");
    }
  }

  private static final int MAX_EVENT_BYTES = 256 * 1024;
  private static final MediaType EVENT_STREAM = MediaType.get("text/event-stream");

  private final Predicate<String> reader;
  private long bytesSinceEvent;
  private boolean enough;
  private @Nullable Throwable failure;

  private Events(Predicate<String> reader) {
    this.reader = reader;
  }

  /**
   * Reads until {@code reader} gives false, and ignores the content type: not every server sets it.
   */
  static void read(Response response, Predicate<String> reader) throws IOException {
    var events = new Events(reader);
    var source = Okio.buffer(events.new Bounded(response.body().source()));
    EventSources.processResponse(
        response.newBuilder().body(ResponseBody.create(source, EVENT_STREAM, -1)).build(), events);
    if (events.failure != null && !events.enough) {
      Throwables.throwIfInstanceOf(events.failure, IOException.class);
      Throwables.throwIfUnchecked(events.failure);
      throw new IOException(events.failure);
    }
  }

  @Override
  public void onEvent(EventSource source, @Nullable String id, @Nullable String type, String data) {
    bytesSinceEvent = 0;
    if (!data.isBlank() && !reader.test(data.strip())) {
      enough = true;
      source.cancel();
    }
  }

  @Override
  public void onFailure(EventSource source, @Nullable Throwable cause, @Nullable Response unused) {
    failure = cause;
  }

  /** The library would buffer an event of any size, and needs a blank line after the last. */
  private final class Bounded extends ForwardingSource {
    private static final String BLANK_LINE = "\n\n";

    private boolean ended;

    Bounded(Source body) {
      super(body);
    }

    @Override
    public long read(Buffer sink, long most) throws IOException {
      if (ended) {
        return -1;
      }
      if (bytesSinceEvent > MAX_EVENT_BYTES) {
        throw new TooLong();
      }
      long count = super.read(sink, most);
      if (count < 0) {
        ended = true;
        sink.writeUtf8(BLANK_LINE);
        return BLANK_LINE.length();
      }
      bytesSinceEvent += count;
      return count;
    }
  }
}
