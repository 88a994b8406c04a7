package org.asunani.emulator;

import com.google.common.base.Utf8;
import java.util.List;
import org.asunani.prompt.Prompt;

/**
 * A request, as an emulator received it.
 *
 * @param number counts the emulator's calls from 1
 * @param model the id alone, without project or location
 * @param school the billing label, or empty
 * @param safetySettings each as {@code CATEGORY=THRESHOLD}
 * @param thinkingLevel as Vertex AI numbers it, where 1 is low; 0 if none was sent
 */
public record Call(
    long number,
    String model,
    String school,
    Prompt prompt,
    int maxOutputTokens,
    List<String> safetySettings,
    long thinkingLevel) {

  /** The size in UTF-8 of all of the prompt's text. */
  public int promptBytes() {
    int bytes = Utf8.encodedLength(prompt.instructions()) + Utf8.encodedLength(prompt.message());
    for (Prompt.Turn turn : prompt.history()) {
      bytes += Utf8.encodedLength(turn.question()) + Utf8.encodedLength(turn.answer());
    }
    return bytes;
  }
}
