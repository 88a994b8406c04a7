package org.asunani.student.chat;

import org.asunani.student.prompt.GroundedPrompt;
import org.asunani.student.reply.ErrorReply;

/** What step 4, the tenant transaction's reads, gave for an admitted question. */
public sealed interface ReadResult {
  /** It is ready for the model. */
  record Ready(Question question, String maskedText, GroundedPrompt prompt) implements ReadResult {}

  /** It ends here, and the model is not called. */
  record Stopped(ErrorReply refusal) implements ReadResult {}
}
