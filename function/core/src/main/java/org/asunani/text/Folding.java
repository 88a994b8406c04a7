package org.asunani.text;

import java.text.Normalizer;

/** Brings the ways of typing one word to one form, so that notices and questions compare equal. */
public final class Folding {
  private Folding() {}

  /** Evens out width, letter case and accents. Katakana stays: it marks words that matter. */
  public static String fold(String text) {
    char[] typed = text.toCharArray();
    for (int i = 0; i < typed.length; i++) {
      // As plain digits, list numbers would join their neighbours: ①1/20 is not 11/20.
      if (typed[i] >= '①' && typed[i] <= '⑳') {
        typed[i] = ' ';
      }
    }
    char[] folded = Normalizer.normalize(new String(typed), Normalizer.Form.NFKC).toCharArray();
    for (int i = 0; i < folded.length; i++) {
      if (folded[i] < '\u2000') {
        folded[i] = withoutAccent(Character.toLowerCase(folded[i]));
      }
    }
    return new String(folded);
  }

  private static char withoutAccent(char c) {
    if (c == 'đ') {
      return 'd';
    }
    boolean accented = (c >= 'à' && c <= '\u024f') || (c >= '\u1e00' && c <= '\u1eff');
    return accented ? Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFD).charAt(0) : c;
  }

  /** The hiragana for a katakana letter; any other character is unchanged. */
  public static char toHiragana(char c) {
    return c >= 'ァ' && c <= 'ヶ' ? (char) (c - 'ァ' + 'ぁ') : c;
  }

  /** Whether this is kana or a kanji. */
  public static boolean isJapanese(char c) {
    return isHiragana(c) || isKatakana(c) || isKanji(c);
  }

  /** Whether this is a letter of a script that puts spaces between its words. */
  public static boolean isSpacedLetter(char c) {
    boolean thaiToBurmese = c >= '\u0e00' && c <= '\u109f';
    return c < '\u2000' && !thaiToBurmese && Character.isLetter(c);
  }

  public static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  public static boolean isHiragana(char c) {
    return c >= 'ぁ' && c <= 'ゟ';
  }

  public static boolean isKatakana(char c) {
    return (c >= 'ァ' && c <= 'ヺ') || c == 'ー';
  }

  public static boolean isKanji(char c) {
    return c >= '\u3400' && c <= '\u9fff';
  }
}
