package org.asunani.prompt;

import org.asunani.text.Folding;

/**
 * Double square brackets are ours alone: they frame the parts of a prompt, and carry the model's
 * signals. Text from anyone else passes through {@link #defuse} and cannot hold them.
 */
public final class Markers {
  /** Starts a notice in the prompt; its number follows. */
  public static final String NOTICE = "[[notice ";

  /** In the heading of a correction, before the number of its original. */
  public static final String CORRECTS = "; corrects ";

  /** The same, where the tie is only a guess. */
  public static final String LIKELY_CORRECTS = "; likely, not certainly, corrects ";

  /** The numbers of the notices that match the question follow, best first, between spaces. */
  public static final String BEST = "[[best matches]] ";

  /** Stands in place of {@link #BEST} where no notice has the question's words or days. */
  public static final String NO_MATCH = "[[search found no match; any notice may still tell]]\n";

  /** The question follows, and runs to the end of its message. */
  public static final String QUESTION = "[[question]]\n";

  /** From the model: the notices do not tell. */
  public static final String UNANSWERED = "[[none]]";

  private static final String BRACKETS = "[]［］";

  private Markers() {}

  /** From the model: the answer used this notice. */
  public static String citation(int notice) {
    return "[[" + notice + "]]";
  }

  /** The text with its wide letters, digits, commas and square brackets in ASCII, char for char. */
  public static String plain(String text) {
    return Folding.map(
        text,
        c ->
            switch (c) {
              case '【', '〔', '〖', '〚', '⟦' -> '[';
              case '】', '〕', '〗', '〛', '⟧' -> ']';
              case '、' -> ',';
              case '\u3000' -> ' ';
              default -> c >= '！' && c <= '～' ? c - '！' + '!' : c;
            });
  }

  /**
   * Makes the second of two opening or closing brackets round, in either width and whatever blank
   * or invisible characters lie between them. The size in bytes stays the same.
   */
  public static String defuse(String text) {
    char[] chars = text.toCharArray();
    if (!hasBracket(chars)) {
      return text;
    }
    int lastSide = -1;
    for (int i = 0; i < chars.length; i++) {
      int bracket = BRACKETS.indexOf(chars[i]);
      if (bracket >= 0) {
        chars[i] = bracket % 2 == lastSide ? "()（）".charAt(bracket) : chars[i];
        lastSide = bracket % 2;
      } else if (Character.isLetterOrDigit(chars[i])) {
        lastSide = -1;
      }
    }
    return new String(chars);
  }

  /** One plain pass, since every character of every prompt comes through here. */
  private static boolean hasBracket(char[] chars) {
    for (char c : chars) {
      if (c == '[' || c == ']' || c == '［' || c == '］') {
        return true;
      }
    }
    return false;
  }
}
