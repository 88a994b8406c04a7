package org.asunani.model;

import java.time.Duration;
import java.util.function.Consumer;
import org.asunani.school.SchoolId;

/** A language model that streams its answer and reports what it cost. */
public interface Model extends AutoCloseable {
  /**
   * Makes one billable call, and hands its text to {@code text} on the calling thread. A fault of
   * the provider is an {@link Ending}, never an exception. Returns within the model deadline,
   * retries included.
   */
  Ending stream(Prompt prompt, SchoolId school, Consumer<String> text);

  /** Ends the calls still running after {@code grace} as {@link Ending.Unknown}, for shutdown. */
  void cutCallsAfter(Duration grace);

  @Override
  void close();
}
