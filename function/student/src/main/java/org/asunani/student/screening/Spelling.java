package org.asunani.student.screening;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import org.asunani.text.Bundled;
import org.asunani.text.RuleLine;

/** The scorer's spelling: {@link Folded}, in one kana and one form of each Chinese character. */
final class Spelling {
  private static final char LAST_LATIN = 'ỹ';
  private static final Map<Character, Character> SIMPLIFIED =
      simplified("screening/traditional.txt");
  private static final char[] TONELESS = tonelessLetters();

  private Spelling() {}

  static String of(String text) {
    String folded = Folded.inHiragana(Folded.of(text));
    StringBuilder spelled = new StringBuilder(folded.length());
    for (int start = 0, end = 0; start < folded.length(); start = end) {
      char character = folded.charAt(start);
      while (end < folded.length() && folded.charAt(end) == character) {
        end++;
      }
      // しにたいいい is しにたい.
      int times = end - start > 2 && Character.isLetter(character) ? 1 : end - start;
      for (int i = 0; i < times; i++) {
        spelled.append(SIMPLIFIED.getOrDefault(character, character).charValue());
      }
    }
    return spelled.toString();
  }

  /** As Vietnamese is often typed. The length stays the same. */
  static String toneless(String spelled) {
    char[] letters = spelled.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] <= LAST_LATIN && TONELESS[letters[i]] != 0) {
        letters[i] = TONELESS[letters[i]];
      }
    }
    return new String(letters);
  }

  private static char[] tonelessLetters() {
    char[] toneless = new char[LAST_LATIN + 1];
    for (char letter : "ăĩũơư".toCharArray()) {
      toneless[letter] = baseOf(letter);
    }
    for (char letter = 'Ạ'; letter <= LAST_LATIN; letter++) {
      toneless[letter] = baseOf(letter);
    }
    toneless['đ'] = 'd';
    toneless['ý'] = 'y';
    return toneless;
  }

  private static char baseOf(char letter) {
    return Normalizer.normalize(String.valueOf(letter), Normalizer.Form.NFD).charAt(0);
  }

  private static Map<Character, Character> simplified(String file) {
    Map<Character, Character> simplified = new HashMap<>();
    for (RuleLine line : RuleLine.read(file, Bundled.text(file))) {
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
