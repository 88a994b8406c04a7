package org.asunani.student.model;

import org.jspecify.annotations.Nullable;

/** How a model call ended, which decides its charge. */
public sealed interface Ending {
  /** What kept a call from finishing. */
  enum Blame {
    /** An error that no prompt can cause. */
    PROVIDER,
    /** The provider is limiting the rate of calls, and may soon take this one. */
    THROTTLE,
    /**
     * A provider that hangs looks the same as a model that was asked to think or write at length.
     */
    TIMEOUT,
    /** The prompt or our own shutdown. Also for a call that finished. */
    OTHER
  }

  Blame blame();

  /** For logs. It quotes no text. */
  String cause();

  /** False for whatever a student can cause. */
  default boolean providerFailed() {
    return blame() == Blame.PROVIDER || blame() == Blame.THROTTLE;
  }

  /** Whether the model wrote all that it meant to. */
  default boolean isComplete() {
    return this instanceof Finished finished && finished.stop() == Stop.COMPLETE;
  }

  /** Why the model stopped. */
  enum Stop {
    COMPLETE,
    OUTPUT_CAP,
    BLOCKED,
    /** A finish reason that makes the text unusable, though the usage is known. */
    FAILED
  }

  /**
   * The provider said why it stopped. Without usage, the hold is charged as an estimate. A prompt
   * that a filter turned away before the model saw it has {@link TokenUsage#NONE}.
   */
  record Finished(Stop stop, @Nullable TokenUsage usage) implements Ending {
    @Override
    public Blame blame() {
      return Blame.OTHER;
    }

    @Override
    public String cause() {
      return "the model stopped with " + stop;
    }
  }

  /** Never sent, or rejected outright: not billed. */
  record Rejected(String cause, Blame blame) implements Ending {}

  /** Cut, timed out or ended with no finish reason: it may have been billed in full. */
  record Unknown(String cause, Blame blame) implements Ending {}
}
