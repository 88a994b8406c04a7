package org.asunani.student.screening;

import com.google.common.base.CharMatcher;
import java.util.HashMap;
import java.util.Map;
import org.asunani.text.Folding;
import org.asunani.text.RuleLine;

/**
 * The scorer's spelling: {@link RuleSpelling}, in one kana and one form of each Chinese character.
 */
final class ScorerSpelling {
  private static final CharMatcher VIETNAMESE =
      CharMatcher.inRange('Ạ', 'ỹ').or(CharMatcher.anyOf("ăĩũơưđý"));
  private static final Map<Character, Character> SIMPLIFIED =
      simplified("screening/traditional.txt");

  private ScorerSpelling() {}

  static String of(String text) {
    // しにたいいい is しにたい.
    String undrawn = RuleSpelling.undrawn(Folding.toHiragana(RuleSpelling.of(text)));
    return Folding.map(undrawn, c -> SIMPLIFIED.getOrDefault((char) c, (char) c));
  }

  /** As Vietnamese is often typed. The length stays the same. */
  static String toneless(String spelled) {
    return Folding.map(
        spelled, c -> VIETNAMESE.matches((char) c) ? Folding.withoutAccent((char) c) : c);
  }

  private static Map<Character, Character> simplified(String file) {
    Map<Character, Character> simplified = new HashMap<>();
    for (RuleLine line : RuleLine.bundled(file)) {
      for (String pair : line.text().split(" ")) {
        if (pair.length() != 2) {
          throw line.mistake(pair + " is not a pair of characters");
        }
        simplified.put(pair.charAt(0), pair.charAt(1));
      }
    }
    return simplified;
  }
}
