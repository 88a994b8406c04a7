package org.asunani.model;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * An HTTP response whose every read obeys the call's deadline. The JDK's own timeout ends with the
 * headers, so a stalled body would block for good.
 */
final class TimedResponse extends InputStream {
  private sealed interface Arrival {}

  private record Head(int status) implements Arrival {}

  private record Bytes(List<ByteBuffer> buffers) implements Arrival {}

  private record End() implements Arrival {}

  private record Failure(IOException cause) implements Arrival {}

  private final RunningCall call;

  /** Short, since the next bytes are asked for only when the last have been read. */
  private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();

  private final Queue<ByteBuffer> unread = new ArrayDeque<>();
  private final CompletableFuture<Flow.Subscription> body = new CompletableFuture<>();
  private final CompletableFuture<?> exchange;
  private int status;
  private boolean ended;

  /** Sends the request, without waiting. */
  TimedResponse(HttpClient http, HttpRequest request, RunningCall call) {
    this.call = call;
    this.exchange =
        http.sendAsync(
            request,
            head -> {
              arrivals.add(new Head(head.statusCode()));
              return HttpResponse.BodySubscribers.fromSubscriber(new Receiver());
            });
    var unused =
        exchange.whenComplete(
            (response, failure) -> {
              if (failure != null) {
                arrivals.add(new Failure(asIoException(failure)));
              }
            });
    call.onCut(() -> arrivals.add(new Failure(new BrokenStream("it was cut"))));
  }

  private static IOException asIoException(Throwable failure) {
    return failure.getCause() instanceof IOException io ? io : new IOException(failure);
  }

  int status() throws IOException {
    while (status == 0) {
      awaitArrival();
    }
    return status;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (length > 0) {
      ByteBuffer next = unread.peek();
      if (next == null && ended) {
        return -1;
      } else if (next == null) {
        awaitArrival();
      } else if (next.hasRemaining()) {
        int count = Math.min(length, next.remaining());
        next.get(into, offset, count);
        return count;
      } else {
        unread.remove();
      }
    }
    return 0;
  }

  @Override
  public int read() throws IOException {
    var one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  private void awaitArrival() throws IOException {
    long nanos = call.timeLeft().toNanos();
    Arrival arrival;
    try {
      arrival = nanos > 0 ? arrivals.poll(nanos, NANOSECONDS) : null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new BrokenStream("it was interrupted");
    }
    if (arrival instanceof Head head) {
      status = head.status();
    } else if (arrival instanceof Bytes bytes) {
      unread.addAll(bytes.buffers());
      body.join().request(1);
    } else if (arrival instanceof End) {
      ended = true;
    } else if (arrival instanceof Failure failure) {
      throw failure.cause();
    } else {
      throw new BrokenStream("DEADLINE_EXCEEDED");
    }
  }

  /** Closes the connection, unless the whole body has arrived and it can be used again. */
  @Override
  public void close() {
    exchange.cancel(true);
  }

  private final class Receiver implements Flow.Subscriber<List<ByteBuffer>> {
    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      body.complete(subscription);
      subscription.request(1);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
      arrivals.add(new Bytes(buffers));
    }

    @Override
    public void onError(Throwable failure) {
      arrivals.add(new Failure(new BrokenStream("the connection was lost")));
    }

    @Override
    public void onComplete() {
      arrivals.add(new End());
    }
  }
}
