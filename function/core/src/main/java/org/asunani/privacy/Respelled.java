package org.asunani.privacy;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.asunani.text.Folding;

/** A text in a plainer spelling, which knows where each of its characters was typed. */
final class Respelled {
  /** What a respelling answers for a character that it leaves out. */
  static final int DROP = -1;

  private final StringBuilder spelling = new StringBuilder();
  private int[] starts = new int[64];
  private int[] ends = new int[64];
  private final String text;

  /** Evens out width and drops invisible characters, then passes each one to {@code respell}. */
  Respelled(String typed, IntUnaryOperator respell) {
    for (int start = 0, end; start < typed.length(); start = end) {
      end = typed.offsetByCodePoints(start, 1);
      if (end < typed.length() && joinsTheOneBefore(typed.charAt(end))) {
        end++;
      }
      String plain = Folding.evenWidth(typed.substring(start, end));
      for (int i = 0; i < plain.length(); i++) {
        char character = plain.charAt(i);
        if (Character.getType(character) != Character.FORMAT) {
          add(respell.applyAsInt(character), start, end);
        }
      }
    }
    text = spelling.toString();
  }

  private static boolean joinsTheOneBefore(char character) {
    return character == 'ﾞ'
        || character == 'ﾟ'
        || Character.getType(character) == Character.NON_SPACING_MARK;
  }

  private void add(int character, int start, int end) {
    if (character == DROP) {
      return;
    }
    int at = spelling.length();
    if (at == starts.length) {
      starts = Arrays.copyOf(starts, at * 2);
      ends = Arrays.copyOf(ends, at * 2);
    }
    spelling.append((char) character);
    starts[at] = start;
    ends[at] = end;
  }

  String text() {
    return text;
  }

  /** The typed characters behind {@code start} to {@code end} of this spelling. */
  Detail asTyped(Detail.Kind kind, int start, int end) {
    return new Detail(kind, starts[start], ends[end - 1]);
  }
}
