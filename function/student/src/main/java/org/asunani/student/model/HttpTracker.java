package org.asunani.student.model;

import java.io.IOException;
import okhttp3.Call;
import okhttp3.EventListener;
import okhttp3.Response;
import org.asunani.student.model.Client.Attempt;

/** How far one HTTP request got, which decides whether its failure is billed. */
final class HttpTracker extends EventListener {
  private volatile boolean mayHaveLeft;
  private volatile int status;

  @Override
  public void requestHeadersStart(Call call) {
    mayHaveLeft = true;
  }

  @Override
  public void responseHeadersEnd(Call call, Response response) {
    status = response.code();
  }

  /** 0 until the server has answered. */
  int status() {
    return status;
  }

  /** Names only the kind of failure, since its message can quote what the server sent. */
  Attempt judge(IOException failure, String model, RunningCall call) {
    String kind =
        failure instanceof Events.TooLong
            ? failure.getMessage()
            : call.timeLeft().isNegative()
                ? "DEADLINE_EXCEEDED"
                : failure.getClass().getSimpleName();
    return mayHaveLeft
        ? Attempt.unknown("the stream of %s broke off: %s".formatted(model, kind))
        : Attempt.rejected("%s could not be reached: %s".formatted(model, kind), true);
  }
}
