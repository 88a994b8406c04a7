package org.asunani.model;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One question's call while it runs: the time that it has left, and where its text goes. */
final class RunningCall {
  private final long deadlineNanos;
  private final Consumer<String> reader;
  private final CompletableFuture<String> cut = new CompletableFuture<>();
  private long charsLeft;

  RunningCall(ModelSettings settings, Consumer<String> reader) {
    this.deadlineNanos = System.nanoTime() + settings.deadline().toNanos();
    this.reader = reader;
    // Far more than the cap allows: only a provider that ignores the cap gets here.
    this.charsLeft = 65_536 + 16L * settings.maxOutputTokens();
  }

  Duration timeLeft() {
    return Duration.ofNanos(deadlineNanos - System.nanoTime());
  }

  void emit(String text) {
    charsLeft -= text.length();
    if (charsLeft < 0) {
      cut("the answer ran far past the output cap");
    } else if (!text.isEmpty()) {
      reader.accept(text);
    }
  }

  /** May be called from any thread. */
  void cut(String cause) {
    cut.complete(cause);
  }

  /** Runs {@code cancel} when the call is cut, or at once if it has been. */
  void onCut(Runnable cancel) {
    var unused = cut.thenRun(cancel);
  }

  /** A cut stream can look like one that ended, so the cut overrules what the client saw. */
  Ending overrule(Ending seen) {
    return cut.isDone() && !(seen instanceof Ending.Rejected)
        ? new Ending.Unknown(cut.join())
        : seen;
  }
}
