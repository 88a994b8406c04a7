package org.asunani.emulator;

import org.asunani.prompt.Markers;
import org.asunani.words.Bytes;
import org.asunani.words.Folding;

/**
 * The emulator's default answer. It understands nothing: the prompt has the best match first, so it
 * quotes that notice, unless the prompt says that search found no match.
 */
public final class NoticeQuoter {
  private static final int MAX_QUOTED_BYTES = 900;

  private NoticeQuoter() {}

  /** The instructions are not read: the notices and the question are in the last message. */
  public static String reply(String instructions, String lastUserMessage) {
    int questionAt = lastUserMessage.lastIndexOf(Markers.QUESTION);
    String question =
        lastUserMessage.substring(questionAt < 0 ? 0 : questionAt + Markers.QUESTION.length());
    int heading = lastUserMessage.indexOf(Markers.NOTICE);
    if (heading < 0
        || questionAt < heading
        || lastUserMessage.startsWith(Markers.NO_MATCH, heading - Markers.NO_MATCH.length())) {
      boolean japanese =
          question
              .chars()
              .anyMatch(
                  c ->
                      Folding.isHiragana(Folding.toHiragana((char) c))
                          || Folding.isKanji((char) c));
      return (japanese
              ? "お知らせには書かれていません。先生に聞いてみてください。"
              : "The notices do not say. Please ask your teacher.")
          + Markers.UNANSWERED;
    }
    int start = lastUserMessage.indexOf("]]", heading) + "]]".length();
    String notice = lastUserMessage.substring(start, lastUserMessage.indexOf("\n[[", start));
    return Bytes.cut(notice.strip(), MAX_QUOTED_BYTES) + " " + Markers.citation(1);
  }
}
