package org.asunani.student.chat;

import org.asunani.student.classroom.ClassLink;
import org.asunani.text.Language;

/**
 * A question that has passed the checks that need no database.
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
  private static final int MAX_CODE_POINTS = 500;

  public static boolean isTooLong(String text) {
    return text.codePointCount(0, text.length()) > MAX_CODE_POINTS;
  }

  /** Never the text, so that it cannot slip into a log. */
  @Override
  public String toString() {
    return "Question from " + link.school();
  }
}
