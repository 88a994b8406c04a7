package org.asunani.student.chat;

import org.asunani.student.prompt.GroundedPrompt;
import org.asunani.student.reply.ErrorReply;

/** What the tenant transaction's reads made of an admitted question. */
public sealed interface Reading {
  /** It is ready for the model. */
  record Grounded(Question question, String maskedText, GroundedPrompt prompt) implements Reading {}

  /** It ends here, and the model is not called. */
  record Stopped(ErrorReply refusal) implements Reading {}
}
