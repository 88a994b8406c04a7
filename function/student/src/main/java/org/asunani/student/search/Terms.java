package org.asunani.student.search;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.asunani.text.Folding;
import org.asunani.text.PhraseIndex;
import org.asunani.text.PhraseIndex.Match;

/**
 * Cuts folded text into terms, with no dictionary: stemmed words where a script has spaces, pairs
 * of letters where it has none, and the topics of search/vocabulary.txt. A term is an int, so an
 * index holds no strings.
 */
final class Terms {
  /** How much a term says about a text's subject, in tenths. */
  enum Kind {
    /** A pair of hiragana. */
    GRAMMAR(3),
    /** A pair with one hiragana or digit. */
    FRAGMENT(4),
    /** Four letters of a word, which survive a typo. */
    LETTERS(4),
    /** A word such as "the", or one kanji of a longer word. */
    INCIDENTAL(8),
    /** A kanji by itself, a number, or a whole run of kanji or katakana. */
    MINOR(8),
    /** A pair of kanji or katakana. */
    PAIR(10),
    TOPIC(20),
    /** As much as the several terms that a Japanese word gives. */
    WORD(25);

    final int tenths;

    Kind(int tenths) {
      this.tenths = tenths;
    }
  }

  interface Sink {
    void term(int term, Kind kind);
  }

  private static final String FILLER = "filler";
  private static final PhraseIndex<String> VOCABULARY =
      PhraseIndex.load("search/vocabulary.txt", label -> label);
  private static final List<String> ENDINGS = List.of("ing", "ed", "ly", "e", "y", "i");
  private static final int STEM_CHARS = 6;
  private static final int FRAGMENT_CHARS = 4;

  private Terms() {}

  static void read(String folded, Sink sink) {
    for (int at = 0; at < folded.length(); ) {
      char c = folded.charAt(at);
      Match<String> known = VOCABULARY.longestAt(folded, at);
      if (known != null && known.meaning().equals(FILLER)) {
        int end = known.end();
        if (Folding.isSpacedLetter(c)) {
          sink.term(hash(folded, at, end, Kind.WORD), Kind.INCIDENTAL);
        }
        at = end;
        continue;
      }
      if (known != null) {
        sink.term(hash(known.meaning(), 0, known.meaning().length(), Kind.TOPIC), Kind.TOPIC);
      }
      int end = Folding.isSpacedLetter(c) ? word(folded, at, sink) : other(folded, at, sink);
      if (end < folded.length()) {
        pair(folded.charAt(end - 1), folded.charAt(end), sink);
      }
      at = end;
    }
  }

  /** Each two words with one space between them: most Vietnamese words are two syllables. */
  static void readWordPairs(String folded, Sink sink) {
    int previous = -1;
    for (int at = 0; at < folded.length(); at++) {
      int start = at;
      while (at < folded.length() && Folding.isSpacedLetter(folded.charAt(at))) {
        at++;
      }
      if (at > start && previous >= 0) {
        sink.term(hash(folded, previous, at, Kind.WORD), Kind.WORD);
      }
      previous = at > start && folded.startsWith(" ", at) ? start : -1;
    }
  }

  /** Each three kana in a row. Pairs of kana are too common to tell one reading from another. */
  static void readKanaTriples(String folded, Sink sink) {
    String text = Folding.toHiragana(folded);
    for (int at = 0, run = 0; at < text.length(); at++) {
      run = Folding.isHiragana(text.charAt(at)) || text.charAt(at) == 'ー' ? run + 1 : 0;
      if (run >= 3) {
        sink.term(hash(text, at - 2, at + 1, Kind.PAIR), Kind.PAIR);
      }
    }
  }

  /** Each term once. */
  static Set<Integer> all(String folded) {
    return having(kind -> true, folded);
  }

  static Set<Integer> withoutIncidental(String folded) {
    return having(kind -> kind != Kind.INCIDENTAL, folded);
  }

  /** The telling terms: those that can name a subject by themselves. */
  static Set<Integer> telling(String folded) {
    return having(kind -> kind.tenths >= Kind.PAIR.tenths, folded);
  }

  /** The same, of text that has not been folded yet. */
  static Set<Integer> tellingAsWritten(String text) {
    return telling(Folding.fold(text));
  }

  private static Set<Integer> having(Predicate<Kind> wanted, String folded) {
    var terms = new HashSet<Integer>();
    read(
        folded,
        (term, kind) -> {
          if (wanted.test(kind)) {
            terms.add(term);
          }
        });
    return terms;
  }

  private static int word(String text, int start, Sink sink) {
    int end = start;
    while (end < text.length() && Folding.isSpacedLetter(text.charAt(end))) {
      end++;
    }
    sink.term(hash(text, start, stemEnd(text, start, end), Kind.WORD), Kind.WORD);
    for (int i = start; i + FRAGMENT_CHARS <= end; i++) {
      sink.term(hash(text, i, i + FRAGMENT_CHARS, Kind.LETTERS), Kind.LETTERS);
    }
    return end;
  }

  /** Reads a whole number, or one character. */
  private static int other(String text, int at, Sink sink) {
    char c = text.charAt(at);
    if (Folding.isKanji(c)) {
      boolean inWord =
          (at > 0 && Folding.isKanji(text.charAt(at - 1)))
              || (at + 1 < text.length() && Folding.isKanji(text.charAt(at + 1)));
      sink.term(c, inWord ? Kind.INCIDENTAL : Kind.MINOR);
    }
    boolean startsRun = sameRun(c, c) && (at == 0 || !sameRun(text.charAt(at - 1), c));
    if (!startsRun) {
      return at + 1;
    }
    int end = at + 1;
    while (end < text.length() && sameRun(c, text.charAt(end))) {
      end++;
    }
    sink.term(hash(text, at, end, Kind.MINOR), Kind.MINOR);
    return Folding.isDigit(c) ? end : at + 1;
  }

  private static boolean sameRun(char first, char second) {
    return (Folding.isKanji(first) && Folding.isKanji(second))
        || (Folding.isKatakana(first) && Folding.isKatakana(second))
        || (Folding.isDigit(first) && Folding.isDigit(second));
  }

  /** A digit pairs with a kanji too, as in 2級 and 準2. */
  private static void pair(char first, char second, Sink sink) {
    int term = Folding.toHiragana(first) << 16 | Folding.toHiragana(second);
    if (isUnspaced(first) && isUnspaced(second)) {
      int hiragana = (Folding.isHiragana(first) ? 1 : 0) + (Folding.isHiragana(second) ? 1 : 0);
      sink.term(term, hiragana == 2 ? Kind.GRAMMAR : hiragana == 1 ? Kind.FRAGMENT : Kind.PAIR);
    } else if (Folding.isDigit(first)
        ? Folding.isKanji(second)
        : Folding.isKanji(first) && Folding.isDigit(second)) {
      sink.term(term, Kind.FRAGMENT);
    }
  }

  private static boolean isUnspaced(char c) {
    return Character.isLetter(c) && !Folding.isSpacedLetter(c);
  }

  /** Drops common English endings, and keeps a word's first letters, which suits any language. */
  private static int stemEnd(String text, int start, int wordEnd) {
    int end = wordEnd;
    if (end - start > 3 && text.charAt(end - 1) == 's' && text.charAt(end - 2) != 's') {
      end--;
    }
    for (String ending : ENDINGS) {
      if (end - start - ending.length() >= 3 && text.startsWith(ending, end - ending.length())) {
        end -= ending.length();
      }
    }
    if (end - start > 3 && text.charAt(end - 1) == text.charAt(end - 2)) {
      end--;
    }
    return Math.min(end, start + STEM_CHARS);
  }

  /** The same letters are another term as a word than as a fragment. */
  private static int hash(String text, int start, int end, Kind role) {
    int hash = role.tenths << 24;
    for (int i = start; i < end; i++) {
      hash = Integer.rotateLeft((hash + text.charAt(i)) * 0x9E3779B1, 15);
    }
    return hash;
  }
}
