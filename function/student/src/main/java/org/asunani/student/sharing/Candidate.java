package org.asunani.student.sharing;

import java.util.Map;
import java.util.UUID;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.Masking;

/**
 * A question that may be shared, as far as this instance can tell. Admission decides the rest.
 *
 * @param key a hash of the question's spelling, its language and the model
 * @param text as the student typed it, for their own message
 * @param spelling all that search and the model may see of it, so that equal keys mean equal
 *     prompts
 * @param masking what found nothing to mask in it
 * @param streaming the answers to it that this instance is streaming, by their classes' views
 */
public record Candidate(
    SchoolId school,
    String key,
    String text,
    String spelling,
    Masking masking,
    Map<String, Streaming> streaming) {

  /** An answer on its way, and the hold of the question that made the call. */
  public record Streaming(Broadcast broadcast, UUID hold) {}

  /** Never the text, so that it cannot slip into a log. */
  @Override
  public String toString() {
    return "Candidate from " + school;
  }
}
