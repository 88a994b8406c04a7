package org.asunani.student.model;

import java.time.Duration;
import java.util.UUID;
import java.util.function.Consumer;
import org.asunani.prompt.Prompt;
import org.asunani.school.SchoolId;

/** A language model that streams its answer and reports what it cost. */
public interface Model extends AutoCloseable {
  /** A chunk of its own, which says that the text before it has turned out to be reasoning. */
  String THAT_WAS_REASONING = "</think>";

  /**
   * Makes one billable call, and hands its answer, without reasoning, to {@code text} on the
   * calling thread. A fault of the provider is an {@link Ending}, never an exception. Returns
   * within the model deadline, retries included.
   *
   * @param link the class link that the question came by
   */
  Ending stream(Prompt prompt, SchoolId school, UUID link, Consumer<String> text);

  /** For a call that is no student's. */
  Ending stream(Prompt prompt, SchoolId school, Consumer<String> text);

  /** Ends the calls still running after {@code grace} as {@link Ending.Unknown}, for shutdown. */
  void cutCallsAfter(Duration grace);

  @Override
  void close();
}
