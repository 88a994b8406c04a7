package org.asunani.student.model;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** One question's call while it runs: the time that it has left, and where its text goes. */
final class RunningCall {
  /** A reader is slow once it has taken more than one part in this many of the deadline. */
  private static final int READERS_SHARE = 20;

  /** More than an ordinary answer has: the length is then the prompt's doing. */
  private static final int LONG_ANSWER_CHARS = 400;

  private final long allowedNanos;
  private final long deadlineNanos;
  private final Consumer<String> reader;
  private final CompletableFuture<String> cut = new CompletableFuture<>();
  private final long mostChars;
  private long chars;
  private long readerNanos;
  private long lastTextNanos = System.nanoTime();

  RunningCall(ModelSettings settings, Consumer<String> reader) {
    this.allowedNanos = settings.deadline().toNanos();
    this.deadlineNanos = System.nanoTime() + allowedNanos;
    this.reader = reader;
    // Far more than the cap allows: only a provider that ignores the cap gets here.
    this.mostChars = 65_536 + 16L * settings.maxOutputTokens();
  }

  Duration timeLeft() {
    return Duration.ofNanos(deadlineNanos - System.nanoTime());
  }

  /** The provider knows the deadline too, and may give up a moment before we do. */
  boolean timeIsNearlyUp() {
    return timeLeft().toNanos() < allowedNanos / 10;
  }

  void emit(String text) {
    chars += text.length();
    if (chars > mostChars) {
      cut("the answer ran far past the output cap");
    } else if (!text.isEmpty()) {
      long start = System.nanoTime();
      reader.accept(text);
      lastTextNanos = System.nanoTime();
      readerNanos += lastTextNanos - start;
    }
  }

  /** Reasoning is never shown, but a model that sends it has not fallen silent. */
  void thought(String text) {
    if (!text.isEmpty()) {
      chars += text.length();
      lastTextNanos = System.nanoTime();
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

  /**
   * To a client, our own cut, a slow student or a long answer looks like a stream that ended or
   * broke.
   */
  Ending overrule(Ending seen) {
    if (cut.isDone()) {
      return seen instanceof Ending.Rejected
          ? new Ending.Rejected(cut.join(), false)
          : new Ending.Unknown(cut.join(), false);
    }
    if (!seen.providerFailed() || !timeIsNearlyUp()) {
      return seen;
    }
    // A provider that has fallen silent is to blame, whatever went before.
    long silence = System.nanoTime() - lastTextNanos;
    if (readerNanos > Math.max(allowedNanos / READERS_SHARE, silence)) {
      return new Ending.Unknown("the deadline passed while the student was slow to read", false);
    }
    return chars > LONG_ANSWER_CHARS && silence < allowedNanos / 4
        ? new Ending.Unknown("the deadline passed while a long answer was being written", false)
        : seen;
  }
}
