package org.asunani.staff.files;

import com.google.common.base.CharMatcher;
import java.util.Collection;
import org.asunani.notice.Notice;

/**
 * A notice as a file gives it.
 *
 * @param line where the file has it; for a document, the part
 * @param notice its key is empty where the file has none. Its class is set later, from the audience
 * @param identity without a key, what tells it from the other notices of its audience
 * @param audience a class or a year group, as typed; empty where the file names none
 * @param hasUid whether its identity is a calendar's own, and not made of its words
 */
public record Draft(int line, Notice notice, String identity, String audience, boolean hasUid) {
  public static String oneLine(String text) {
    return CharMatcher.anyOf("\n\t").trimAndCollapseFrom(text, ' ');
  }

  public static String shorten(String text, int maxChars) {
    return text.length() <= maxChars
        ? text
        : text.substring(0, text.offsetByCodePoints(maxChars, -1)) + "…";
  }

  /** Line numbers for a remark. */
  public static String someOf(Collection<Integer> lines) {
    return shorten(String.join(", ", lines.stream().map(String::valueOf).toList()), 200);
  }

  public static boolean isJapanese(String text) {
    return text.codePoints().anyMatch(c -> Character.isIdeographic(c) || (c >= 'ぁ' && c <= 'ヺ'));
  }
}
