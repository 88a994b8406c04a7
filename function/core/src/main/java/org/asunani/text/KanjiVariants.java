package org.asunani.text;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Writes the old and variant forms of a kanji, which names keep, as the form that people type. */
final class KanjiVariants {
  private static final Map<Integer, Integer> USUAL = new HashMap<>();

  /** Every letter of every notice is looked up, and few are variants. */
  private static final BitSet VARIANTS = new BitSet();

  static {
    for (RuleLine line : RuleLine.bundled("text/kanji-variants.txt")) {
      for (String forms : RuleLine.items(line.text())) {
        forms.codePoints().skip(1).forEach(variant -> USUAL.put(variant, forms.codePointAt(0)));
      }
    }
    USUAL.keySet().forEach(VARIANTS::set);
  }

  private KanjiVariants() {}

  static String toUsual(String text) {
    var usual = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      at += Character.charCount(c);
      if (!isVariationSelector(c)) {
        usual.appendCodePoint(VARIANTS.get(c) ? USUAL.getOrDefault(c, c) : c);
      }
    }
    return usual.toString();
  }

  /** It only chooses the shape of the letter before it, and would part that from the next. */
  private static boolean isVariationSelector(int c) {
    return (c >= 0xFE00 && c <= 0xFE0F) || (c >= 0xE0100 && c <= 0xE01EF);
  }
}
