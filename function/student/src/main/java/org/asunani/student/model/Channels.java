package org.asunani.student.model;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.grpc.ConnectivityState;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import java.util.Arrays;
import java.util.function.Function;

/** Enough gRPC connections that no call queues behind another. */
final class Channels implements AutoCloseable {
  /** Google allows about 100 streams on a connection, and gRPC silently queues the rest. */
  private static final int STREAMS_EACH = 80;

  private static final int MAX_MESSAGE_BYTES = 1024 * 1024;

  private final ManagedChannel[] channels;
  private final int[] streams;

  Channels(VertexEndpoint endpoint, int concurrency) {
    channels = new ManagedChannel[1 + (concurrency - 1) / STREAMS_EACH];
    streams = new int[channels.length];
    Arrays.setAll(channels, i -> connect(endpoint));
  }

  private static ManagedChannel connect(VertexEndpoint endpoint) {
    ManagedChannel channel =
        Grpc.newChannelBuilder(
                "dns:///" + endpoint.address(),
                endpoint.emulated()
                    ? InsecureChannelCredentials.create()
                    : TlsChannelCredentials.create())
            .disableRetry()
            .disableServiceConfigLookUp()
            // Callbacks only hand a message to the waiting request thread.
            .directExecutor()
            .maxInboundMessageSize(MAX_MESSAGE_BYTES)
            // A connection that died silently would otherwise cost every question its hold.
            .keepAliveTime(30, SECONDS)
            .keepAliveTimeout(10, SECONDS)
            .idleTimeout(5, MINUTES)
            .build();
    channel.getState(/* requestConnection= */ true);
    return channel;
  }

  ManagedChannel first() {
    return channels[0];
  }

  <T> T onLeastBusy(Function<ManagedChannel, T> call) {
    int index = take();
    try {
      ManagedChannel channel = channels[index];
      // After a long outage gRPC would wait up to two minutes before it tried again.
      if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
        channel.enterIdle();
      }
      return call.apply(channel);
    } finally {
      giveBack(index);
    }
  }

  private synchronized int take() {
    int least = 0;
    for (int i = 1; i < streams.length; i++) {
      if (streams[i] < streams[least]) {
        least = i;
      }
    }
    streams[least]++;
    return least;
  }

  private synchronized void giveBack(int index) {
    streams[index]--;
  }

  @Override
  public void close() {
    Arrays.stream(channels).forEach(ManagedChannel::shutdownNow);
  }
}
