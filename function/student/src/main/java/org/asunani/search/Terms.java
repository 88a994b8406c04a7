package org.asunani.search;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.asunani.words.Folding;
import org.asunani.words.Phrases;
import org.asunani.words.Phrases.Phrase;

/**
 * Cuts folded text into terms, with no dictionary: stemmed words where a script has spaces, pairs
 * of letters and single kanji where it has none, and the topics of search/vocabulary.txt. A term is
 * an int, so an index holds no strings.
 */
final class Terms {
  /** How much a term says about a text's subject. */
  enum Kind {
    /** Pairs of hiragana, and words such as "the". */
    GRAMMAR(0.3f),
    /** One kanji, or a pair that is half hiragana. */
    FRAGMENT(0.6f),
    WORD(1f),
    TOPIC(1f);

    final float weight;

    Kind(float weight) {
      this.weight = weight;
    }

    boolean namesSubject() {
      return this == WORD || this == TOPIC;
    }
  }

  interface Sink {
    void term(int term, Kind kind);
  }

  private static final String FILLER = "filler";
  private static final Phrases<String> VOCABULARY =
      Phrases.load("search/vocabulary.txt", label -> label);
  private static final List<String> ENDINGS = List.of("ing", "ed", "ly", "e", "y", "i");
  private static final int STEM_CHARS = 6;

  private Terms() {}

  static void read(String folded, Sink sink) {
    for (int at = 0; at < folded.length(); ) {
      char c = folded.charAt(at);
      Phrase<String> known = VOCABULARY.at(folded, at);
      boolean filler = known != null && known.meaning().equals(FILLER);
      if (known != null && !filler) {
        sink.term(~spread(known.meaning().hashCode()), Kind.TOPIC);
      }
      int end = at + 1;
      if (Folding.isDigit(c)) {
        while (end < folded.length() && Folding.isDigit(folded.charAt(end))) {
          end++;
        }
        sink.term(hash(folded, at, end), end - at > 1 ? Kind.WORD : Kind.FRAGMENT);
      } else if (Folding.isSpacedLetter(c)) {
        while (end < folded.length() && Folding.isSpacedLetter(folded.charAt(end))) {
          end++;
        }
        sink.term(hash(folded, at, stemEnd(folded, at, end)), filler ? Kind.GRAMMAR : Kind.WORD);
      } else if (Folding.isKanji(c)) {
        sink.term(c, Kind.FRAGMENT);
      }
      if (end < folded.length()) {
        pair(folded.charAt(end - 1), folded.charAt(end), sink);
      }
      at = end;
    }
  }

  /** Each term once. */
  static Map<Integer, Kind> of(String folded) {
    var terms = new HashMap<Integer, Kind>();
    read(folded, terms::put);
    return terms;
  }

  /** A digit pairs with its neighbour too, as in 2級 and 準2. */
  private static void pair(char first, char second, Sink sink) {
    boolean letters = isUnspaced(first) && isUnspaced(second);
    if (letters
        || (Folding.isDigit(first) && Folding.isKanji(second))
        || (Folding.isKanji(first) && Folding.isDigit(second))) {
      int hiragana = (Folding.isHiragana(first) ? 1 : 0) + (Folding.isHiragana(second) ? 1 : 0);
      Kind kind =
          hiragana == 2 ? Kind.GRAMMAR : hiragana == 1 || !letters ? Kind.FRAGMENT : Kind.WORD;
      sink.term(Folding.toHiragana(first) << 16 | Folding.toHiragana(second), kind);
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

  private static int hash(String text, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = spread(hash + text.charAt(i));
    }
    return hash;
  }

  private static int spread(int value) {
    return Integer.rotateLeft(value * 0x9E3779B1, 15);
  }
}
