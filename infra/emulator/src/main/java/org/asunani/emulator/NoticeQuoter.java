package org.asunani.emulator;

import java.util.StringJoiner;
import org.asunani.prompt.Markers;
import org.asunani.text.Bytes;
import org.asunani.text.Folding;

/**
 * The emulator's default answer. It understands nothing: a prompt has the best match first, so it
 * quotes that notice, and after a correction what it corrects. Where the prompt says that search
 * found no match, it says that the notices do not tell.
 */
public final class NoticeQuoter {
  private static final int MAX_QUOTES = 2;
  private static final int MAX_QUOTE_BYTES = 1400;

  private NoticeQuoter() {}

  /** Takes a prompt's last message, which holds the notices and the question. */
  public static String reply(String message) {
    int heading = message.indexOf(Markers.NOTICE);
    if (heading < 0 || message.startsWith(Markers.NO_MATCH, heading - Markers.NO_MATCH.length())) {
      return notTold(message.substring(Math.max(0, message.lastIndexOf(Markers.QUESTION))));
    }
    var quotes = new StringJoiner("\n\n");
    for (int number = 1; number <= MAX_QUOTES; number++) {
      int start = message.indexOf("]]", heading) + "]]".length();
      int end = message.indexOf("\n[[", start);
      String notice = message.substring(start, end < 0 ? message.length() : end).strip();
      quotes.add(Bytes.cut(notice, MAX_QUOTE_BYTES) + " " + Markers.citation(number));
      if (!message.substring(heading, start).contains(Markers.CORRECTS)) {
        break;
      }
      heading = end + 1;
    }
    return quotes.toString();
  }

  private static String notTold(String question) {
    boolean japanese = question.chars().anyMatch(c -> Folding.isJapanese((char) c));
    return (japanese
            ? "お知らせには書かれていません。先生に聞いてみてください。"
            : "The notices do not say. Please ask your teacher.")
        + Markers.UNANSWERED;
  }
}
