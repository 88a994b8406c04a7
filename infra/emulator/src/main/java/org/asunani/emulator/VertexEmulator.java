package org.asunani.emulator;

import com.google.cloud.vertexai.api.GenerateContentRequest;
import com.google.cloud.vertexai.api.GenerateContentResponse;
import com.google.common.base.Throwables;
import com.google.common.net.InetAddresses;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.asunani.config.SetupException;

/** Vertex AI's streaming call over real gRPC on loopback, so the production client is what runs. */
public final class VertexEmulator extends Emulator {
  private static final String HOST = "127.0.0.1";
  private static final String SERVICE = "google.cloud.aiplatform.v1.PredictionService";
  private static final Metadata.Key<String> ROUTING =
      Metadata.Key.of("x-goog-request-params", Metadata.ASCII_STRING_MARSHALLER);

  /** As at Google, so that a client with too few connections queues here too. */
  private static final int STREAMS_PER_CONNECTION = 100;

  private final Server server;
  private final int port;

  private VertexEmulator(int wantedPort) {
    var method =
        MethodDescriptor.newBuilder(
                ProtoUtils.marshaller(GenerateContentRequest.getDefaultInstance()),
                ProtoUtils.marshaller(GenerateContentResponse.getDefaultInstance()))
            .setType(MethodDescriptor.MethodType.SERVER_STREAMING)
            .setFullMethodName(SERVICE + "/StreamGenerateContent")
            .build();
    server =
        NettyServerBuilder.forAddress(
                new InetSocketAddress(InetAddresses.forString(HOST), wantedPort))
            .executor(workers)
            .maxConcurrentCallsPerConnection(STREAMS_PER_CONNECTION)
            .permitKeepAliveTime(10, TimeUnit.SECONDS)
            .addService(
                ServerServiceDefinition.builder(SERVICE).addMethod(method, this::open).build())
            .build();
    try {
      port = server.start().getPort();
    } catch (IOException e) {
      throw new SetupException(
          "The emulator cannot listen on port %d: %s."
              .formatted(wantedPort, Throwables.getRootCause(e).getMessage()),
          e);
    }
  }

  /** On any free port. */
  public static VertexEmulator start() {
    return start(0);
  }

  public static VertexEmulator start(int port) {
    return new VertexEmulator(port);
  }

  public int port() {
    return port;
  }

  /** The value for {@code VERTEX_EMULATOR_HOST}. */
  public String address() {
    return HOST + ":" + port;
  }

  private ServerCall.Listener<GenerateContentRequest> open(
      ServerCall<GenerateContentRequest, GenerateContentResponse> call, Metadata headers) {
    return ServerCalls.<GenerateContentRequest, GenerateContentResponse>asyncServerStreamingCall(
            (request, out) -> serve(request, headers, out))
        .startCall(call, headers);
  }

  private void serve(
      GenerateContentRequest request,
      Metadata headers,
      StreamObserver<GenerateContentResponse> out) {
    // With a handler set, a write to a client that has left is dropped, and does not throw.
    ((ServerCallStreamObserver<?>) out).setOnCancelHandler(() -> {});
    String route = "model=" + URLEncoder.encode(request.getModel(), StandardCharsets.UTF_8);
    if (!route.equals(headers.get(ROUTING)) || !VertexMessages.isValid(request)) {
      out.onError(Status.INVALID_ARGUMENT.asException());
      return;
    }
    answer(
        number -> VertexMessages.call(number, request),
        new Wire() {
          @Override
          public void send(Script.Chunk chunk) {
            out.onNext(VertexMessages.response(chunk));
          }

          @Override
          public void end(Status.Code code) {
            if (code == Status.Code.OK) {
              out.onCompleted();
            } else {
              out.onError(code.toStatus().asException());
            }
          }
        });
  }

  @Override
  public void close() {
    try {
      server.shutdownNow().awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    super.close();
  }
}
