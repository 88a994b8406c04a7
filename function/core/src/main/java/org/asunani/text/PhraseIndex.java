package org.asunani.text;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of many phrases begin at a place in a text. It is a sorted array walked as a trie, so
 * it is quick to build, and a look-up reads no further than the longest phrase.
 */
public final class PhraseIndex<V> {
  /** A phrase that was found: what it means, and where in the text it ends. */
  public record Match<V>(V meaning, int end) {}

  private final String[] phrases;
  private final List<V> meanings;
  private final boolean eitherKana;

  /** Where each bucket of first letters begins. Most places in a text meet an empty one. */
  private final int[] buckets;

  /** Finds the phrases, none of which may be empty, exactly as they are spelled. */
  public PhraseIndex(Map<String, V> byPhrase) {
    this(byPhrase, false);
  }

  private PhraseIndex(Map<String, V> byPhrase, boolean eitherKana) {
    this.eitherKana = eitherKana;
    buckets = new int[Integer.highestOneBit(2 * byPhrase.size() + 1) + 1];
    phrases = byPhrase.keySet().toArray(new String[0]);
    Comparator<String> byBucket = Comparator.comparingInt(phrase -> bucket(phrase.charAt(0)));
    Arrays.sort(phrases, byBucket.thenComparing(Comparator.naturalOrder()));
    meanings = Arrays.stream(phrases).map(byPhrase::get).toList();
    Arrays.stream(phrases).forEach(phrase -> buckets[bucket(phrase.charAt(0)) + 1]++);
    for (int i = 1; i < buckets.length; i++) {
      buckets[i] += buckets[i - 1];
    }
  }

  /**
   * Reads a bundled file of lines such as {@code label: phrase, phrase}, to be looked for in
   * {@linkplain Folding#fold folded} text. Hiragana and katakana match each other.
   */
  public static <V> PhraseIndex<V> load(String file, Function<String, V> meaningOfLabel) {
    return load(file, meaningOfLabel, Map.of());
  }

  /** The same, with further phrases that are not in the file. */
  public static <V> PhraseIndex<V> load(
      String file, Function<String, V> meaningOfLabel, Map<String, V> further) {
    Map<String, V> byPhrase = new HashMap<>();
    further.forEach(
        (phrase, meaning) -> byPhrase.put(Folding.toHiragana(Folding.fold(phrase)), meaning));
    for (RuleLine line : RuleLine.bundled(file)) {
      V meaning = meaningOfLabel.apply(line.label());
      RuleLine.items(Folding.toHiragana(Folding.fold(line.value())))
          .forEach(phrase -> byPhrase.putIfAbsent(phrase, meaning));
    }
    return new PhraseIndex<>(byPhrase, true);
  }

  /**
   * Reports the meaning and the end of each phrase that begins at {@code start}, shortest first.
   */
  public void findAt(String text, int start, ObjIntConsumer<V> found) {
    int bucket = bucket(letter(text, start));
    int low = buckets[bucket];
    int high = buckets[bucket + 1];
    for (int depth = 0; low < high && start + depth < text.length(); depth++) {
      char next = letter(text, start + depth);
      low = firstAtLeast(next, depth, low, high);
      high = firstAtLeast(next + 1, depth, low, high);
      if (low < high && phrases[low].length() == depth + 1) {
        found.accept(meanings.get(low), start + depth + 1);
      }
    }
  }

  /** The longest phrase that begins here. In a spaced script it must be whole words. */
  public @Nullable Match<V> longestAt(String text, int start) {
    if (start >= text.length() || insideWord(text, start)) {
      return null;
    }
    var longest =
        new ObjIntConsumer<V>() {
          @Nullable Match<V> match;

          @Override
          public void accept(V meaning, int end) {
            match = insideWord(text, end) ? match : new Match<>(meaning, end);
          }
        };
    findAt(text, start, longest);
    return longest.match;
  }

  private static boolean insideWord(String text, int at) {
    return at > 0
        && at < text.length()
        && Folding.isSpacedLetter(text.charAt(at))
        && Folding.isSpacedLetter(text.charAt(at - 1));
  }

  private char letter(String text, int at) {
    return eitherKana ? Folding.toHiragana(text.charAt(at)) : text.charAt(at);
  }

  private int bucket(char first) {
    return first & (buckets.length - 2);
  }

  private int firstAtLeast(int character, int depth, int low, int high) {
    while (low < high) {
      int middle = (low + high) >>> 1;
      String phrase = phrases[middle];
      if (phrase.length() > depth && phrase.charAt(depth) >= character) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
