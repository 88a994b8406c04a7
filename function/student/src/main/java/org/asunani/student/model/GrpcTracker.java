package org.asunani.student.model;

import com.google.common.base.Throwables;
import io.grpc.Attributes;
import io.grpc.ClientStreamTracer;
import io.grpc.Metadata;
import io.grpc.Status;
import org.asunani.student.model.Client.Attempt;

/**
 * How far one gRPC request got, which decides whether its failure is billed.
 *
 * <p>The status alone cannot tell: UNAVAILABLE stands for a refused connection, for the provider's
 * own "overloaded", and for a connection cut while the model was at work.
 */
final class GrpcTracker extends ClientStreamTracer.Factory {
  private volatile boolean mayHaveLeft;
  private volatile boolean outputBegan;
  private volatile boolean providerGaveStatus;

  @Override
  public ClientStreamTracer newClientStreamTracer(
      ClientStreamTracer.StreamInfo info, Metadata headers) {
    return new ClientStreamTracer() {
      @Override
      public void streamCreated(Attributes connection, Metadata headers) {
        mayHaveLeft = true;
      }

      @Override
      public void inboundMessage(int number) {
        outputBegan = true;
      }

      @Override
      public void inboundTrailers(Metadata trailers) {
        providerGaveStatus = true;
      }
    };
  }

  Attempt judge(RuntimeException failure, String model, RunningCall call) {
    Status.Code code = Status.fromThrowable(failure).getCode();
    String cause = code + " from " + model;
    if (!mayHaveLeft) {
      // The provider has seen no text, so this message cannot echo any.
      return Attempt.rejected(
          "%s could not be reached: %s".formatted(model, Throwables.getRootCause(failure)),
          code == Status.Code.UNAVAILABLE);
    }
    if (providerGaveStatus
        && (code == Status.Code.INVALID_ARGUMENT || code == Status.Code.OUT_OF_RANGE)) {
      return outputBegan ? Attempt.promptRejectedLate(cause) : Attempt.promptRejected(cause);
    }
    if (outputBegan || !providerGaveStatus) {
      return Attempt.unknown("the stream of %s broke off: %s".formatted(model, code));
    }
    return switch (code) {
      case RESOURCE_EXHAUSTED -> Attempt.throttled(cause);
      case UNAVAILABLE -> Attempt.rejected(cause, true);
      case NOT_FOUND ->
          Attempt.rejected(cause + ": it is retired, misspelt or not served there", false);
      case PERMISSION_DENIED, UNAUTHENTICATED ->
          Attempt.rejected(cause + ": check the API, billing and roles/aiplatform.user", false);
      // Google does not bill its own server errors.
      case FAILED_PRECONDITION, UNIMPLEMENTED, INTERNAL, UNKNOWN, DATA_LOSS ->
          Attempt.rejected(cause, false);
      // If the deadline was ours, the call was cancelled while the model worked.
      case DEADLINE_EXCEEDED ->
          call.timeIsNearlyUp() ? Attempt.unknown(cause) : Attempt.rejected(cause, false);
      default -> Attempt.unknown(cause);
    };
  }
}
