package org.asunani.model;

import org.jspecify.annotations.Nullable;

/** How a model call ended, which decides its charge. A cause is for logs and quotes no text. */
public sealed interface Ending {
  /** Whether the provider erred or timed out. */
  default boolean providerFailed() {
    return !(this instanceof Finished);
  }

  /** Why the model stopped. */
  enum Stop {
    COMPLETE,
    OUTPUT_CAP,
    BLOCKED,
    /** A finish reason that makes the text unusable, though the usage is known. */
    FAILED
  }

  /** The provider said why it stopped. Without usage, the hold is charged as an estimate. */
  record Finished(Stop stop, @Nullable Usage usage) implements Ending {}

  /** Never sent, or rejected outright: not billed. */
  record Rejected(String cause) implements Ending {}

  /** Cut, timed out or ended with no finish reason: it may have been billed in full. */
  record Unknown(String cause) implements Ending {}
}
