package org.asunani.student.screening;

import java.util.Locale;
import java.util.regex.Pattern;
import org.asunani.text.Folding;

/**
 * The one spelling in which messages and rules meet. Width, case, common accents, drawn-out letters
 * and punctuation are evened out. Each word of an alphabet is followed by one space; scripts that
 * do not space their words have none, so that 「し に た い」 reads as 「しにたい」.
 */
final class RuleSpelling {
  // Vietnamese tone marks stay: without them "tự tử" (suicide) is "từ từ" (slowly).
  private static final String ACCENTED = "áàâãäéèêëíìîïóòôõöúùûüçñ";

  private static final String SMALL_KANA = "ぁぃぅぇぉゎァィゥェォヮ";
  private static final String LOOKALIKES = "0134@$!";
  private static final String LOOKED_LIKE = "oieaasi";
  private static final int LETTERS_SPELLED_OUT = 3;
  // Normalizing sorts the marks on a letter in quadratic time, and no language piles up so many.
  private static final Pattern PILED_MARKS = Pattern.compile("[\\p{M}ﾞﾟ]{8,}");

  private final StringBuilder folded = new StringBuilder();
  private final StringBuilder word = new StringBuilder();
  private final StringBuilder loneLetters = new StringBuilder();

  private RuleSpelling() {}

  static String of(String text) {
    String unpiled = PILED_MARKS.matcher(text).replaceAll("");
    return new RuleSpelling().fold(Folding.evenWidth(unpiled).toLowerCase(Locale.ROOT));
  }

  /** No word has a letter three times running, so "dieee" is "die". */
  static String undrawn(CharSequence text) {
    StringBuilder kept = new StringBuilder(text.length());
    for (int start = 0, end = 0; start < text.length(); start = end) {
      while (end < text.length() && text.charAt(end) == text.charAt(start)) {
        end++;
      }
      boolean drawnOut = end - start > 2 && Character.isLetter(text.charAt(start));
      kept.append(text, start, drawnOut ? start + 1 : end);
    }
    return kept.toString();
  }

  /** Whether the character belongs to a word that a space ends. */
  static boolean isSpaced(char character) {
    return character < '\u2e80' && Character.isLetterOrDigit(character);
  }

  /** Whether a word, or a character of a script with no spaces, begins here. */
  static boolean beginsAt(String folded, int at) {
    return at == 0 || !isSpaced(folded.charAt(at - 1));
  }

  private String fold(String text) {
    for (int i = 0; i < text.length(); i++) {
      char character = plain(text, i);
      if (isSpaced(character)) {
        word.append(character);
      } else if (!isSilent(character)) {
        endWord();
        if (Character.isLetter(character)) {
          endLoneLetters();
          folded.append(character);
        }
      }
    }
    endWord();
    endLoneLetters();
    return folded.toString();
  }

  private static char plain(String text, int at) {
    char character = text.charAt(at);
    if (character >= 'a' && character <= 'z') {
      return character;
    } else if (character > 'ÿ') {
      return SMALL_KANA.indexOf(character) < 0 ? character : (char) (character + 1);
    } else if (ACCENTED.indexOf(character) >= 0) {
      return Folding.baseLetter(character);
    }
    int lookalike = LOOKALIKES.indexOf(character);
    return lookalike >= 0 && isLatin(text, at - 1) && isLatin(text, at + 1)
        ? LOOKED_LIKE.charAt(lookalike)
        : character;
  }

  private static boolean isLatin(String text, int at) {
    return at >= 0 && at < text.length() && text.charAt(at) >= 'a' && text.charAt(at) <= 'z';
  }

  /** Characters that neither count nor end a word: "can't" is "cant", and しにたーい is しにたい. */
  private static boolean isSilent(char character) {
    int type = Character.getType(character);
    return "'’‘`*ー".indexOf(character) >= 0
        || type == Character.FORMAT
        || type == Character.NON_SPACING_MARK;
  }

  private void endWord() {
    if (word.length() == 1 && Character.isLetter(word.charAt(0))) {
      loneLetters.append(word.charAt(0));
    } else if (!word.isEmpty()) {
      endLoneLetters();
      folded.append(undrawn(word)).append(' ');
    }
    word.setLength(0);
  }

  /** Letters in a row, as in "k m s", are a word spelled out. */
  private void endLoneLetters() {
    for (int i = 0; i < loneLetters.length(); i++) {
      folded.append(loneLetters.charAt(i));
      if (loneLetters.length() < LETTERS_SPELLED_OUT || i == loneLetters.length() - 1) {
        folded.append(' ');
      }
    }
    loneLetters.setLength(0);
  }
}
