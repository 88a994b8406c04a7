package org.asunani.privacy;

import com.google.common.primitives.ImmutableIntArray;
import java.util.function.IntUnaryOperator;
import org.asunani.text.Folding;

/** A text in a plainer spelling, which knows where each of its characters was typed. */
final class Respelled {
  /** What a respelling answers for a character that it leaves out. */
  static final int DROP = -1;

  private final String text;
  private final ImmutableIntArray starts;
  private final ImmutableIntArray ends;

  /** Evens out width and drops invisible characters, then passes each one to {@code respell}. */
  Respelled(String typed, IntUnaryOperator respell) {
    var spelling = new StringBuilder();
    var typedStarts = ImmutableIntArray.builder(typed.length());
    var typedEnds = ImmutableIntArray.builder(typed.length());
    for (int start = 0, end; start < typed.length(); start = end) {
      end = typed.offsetByCodePoints(start, 1);
      if (end < typed.length() && joinsTheOneBefore(typed.charAt(end))) {
        end++;
      }
      for (char plain : Folding.evenWidth(typed.substring(start, end)).toCharArray()) {
        int character =
            Character.getType(plain) == Character.FORMAT ? DROP : respell.applyAsInt(plain);
        if (character != DROP) {
          spelling.append((char) character);
          typedStarts.add(start);
          typedEnds.add(end);
        }
      }
    }
    text = spelling.toString();
    starts = typedStarts.build();
    ends = typedEnds.build();
  }

  private static boolean joinsTheOneBefore(char character) {
    return character == 'ﾞ'
        || character == 'ﾟ'
        || Character.getType(character) == Character.NON_SPACING_MARK;
  }

  String text() {
    return text;
  }

  /** The typed characters behind {@code start} to {@code end} of this spelling. */
  Detail asTyped(Detail.Kind kind, int start, int end) {
    return new Detail(kind, starts.get(start), ends.get(end - 1));
  }
}
