package org.asunani.student.chat;

import org.asunani.student.classroom.ClassLink;
import org.asunani.text.Language;

/**
 * A question that has passed the read-only gates.
 *
 * @param text not yet masked
 * @param mayBeHelp whether it may be a call for help, whose text must not be kept
 * @param device a hash of the device's cookie
 * @param thread a hash that the turns of one conversation share
 */
public record Question(
    String text,
    boolean mayBeHelp,
    Language language,
    ClassLink link,
    String device,
    String thread) {
  public static final int MAX_CODE_POINTS = 500;

  /** Never the text, so that it cannot slip into a log. */
  @Override
  public String toString() {
    return "Question from " + link.school();
  }
}
