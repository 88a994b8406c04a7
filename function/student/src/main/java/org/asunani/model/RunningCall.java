package org.asunani.model;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One question's call while it runs: the time that it has left, and where its text goes. */
final class RunningCall {
  /** A reader is slow once it has taken more than one part in this many of the deadline. */
  private static final int READERS_SHARE = 20;

  private final long allowedNanos;
  private final long deadlineNanos;
  private final Consumer<String> reader;
  private final CompletableFuture<String> cut = new CompletableFuture<>();
  private long charsLeft;
  private long readerNanos;
  private long lastTextNanos = System.nanoTime();

  RunningCall(ModelSettings settings, Consumer<String> reader) {
    this.allowedNanos = settings.deadline().toNanos();
    this.deadlineNanos = System.nanoTime() + allowedNanos;
    this.reader = reader;
    // Far more than the cap allows: only a provider that ignores the cap gets here.
    this.charsLeft = 65_536 + 16L * settings.maxOutputTokens();
  }

  Duration timeLeft() {
    return Duration.ofNanos(deadlineNanos - System.nanoTime());
  }

  /** The provider knows the deadline too, and may give up a moment before we do. */
  boolean timeIsNearlyUp() {
    return timeLeft().toNanos() < allowedNanos / 10;
  }

  void emit(String text) {
    charsLeft -= text.length();
    if (charsLeft < 0) {
      cut("the answer ran far past the output cap");
    } else if (!text.isEmpty()) {
      long start = System.nanoTime();
      reader.accept(text);
      lastTextNanos = System.nanoTime();
      readerNanos += lastTextNanos - start;
    }
  }

  /** Ends the call for a reason that is not the provider's failure. Any thread may do so. */
  void cut(String cause) {
    cut.complete(cause);
  }

  /** Runs {@code cancel} when the call is cut, or at once if it has been. */
  void onCut(Runnable cancel) {
    var unused = cut.thenRun(cancel);
  }

  /** To a client, our own cut or a slow student looks like a stream that ended or broke. */
  Ending overrule(Ending seen) {
    if (cut.isDone()) {
      return seen instanceof Ending.Rejected
          ? new Ending.Rejected(cut.join(), false)
          : new Ending.Unknown(cut.join(), false);
    }
    return seen.providerFailed() && readerUsedUpTheTime()
        ? new Ending.Unknown("the deadline passed while the student was slow to read", false)
        : seen;
  }

  /**
   * A provider that has been silent for longer than the reader ever kept it waiting is to blame.
   */
  private boolean readerUsedUpTheTime() {
    long silence = System.nanoTime() - lastTextNanos;
    return timeIsNearlyUp() && readerNanos > Math.max(allowedNanos / READERS_SHARE, silence);
  }
}
