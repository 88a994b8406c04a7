package org.asunani.prompt;

import java.util.List;

/**
 * All that is sent to the model.
 *
 * @param instructions the system instruction
 * @param history earlier turns, oldest first
 * @param message the last user turn
 */
public record Prompt(String instructions, List<Turn> history, String message) {
  /** An earlier question and its answer. */
  public record Turn(String question, String answer) {}
}
