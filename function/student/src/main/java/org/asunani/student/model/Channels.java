package org.asunani.student.model;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.grpc.ConnectivityState;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.TlsChannelCredentials;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Enough gRPC connections that no call queues behind another. */
final class Channels implements AutoCloseable {
  /** Google allows about 100 streams on a connection, and gRPC silently queues the rest. */
  private static final int STREAMS_EACH = 80;

  private static final int MAX_MESSAGE_BYTES = 1024 * 1024;

  private final List<ManagedChannel> channels;

  /** Each channel, once for each call that is running on it. */
  private final Multiset<ManagedChannel> streams = ConcurrentHashMultiset.create();

  Channels(VertexEndpoint endpoint, int concurrency) {
    int count = 1 + (concurrency - 1) / STREAMS_EACH;
    channels = Stream.generate(() -> connect(endpoint)).limit(count).toList();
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
    return channels.get(0);
  }

  <T> T onLeastBusy(Function<ManagedChannel, T> call) {
    ManagedChannel channel = take();
    try {
      // After a long outage gRPC would wait up to two minutes before it tried again.
      if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
        channel.enterIdle();
      }
      return call.apply(channel);
    } finally {
      streams.remove(channel);
    }
  }

  private synchronized ManagedChannel take() {
    ManagedChannel least = Collections.min(channels, Comparator.comparingInt(streams::count));
    streams.add(least);
    return least;
  }

  @Override
  public void close() {
    channels.forEach(ManagedChannel::shutdownNow);
  }
}
