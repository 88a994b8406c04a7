package org.asunani.text;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/**
 * Finds which of many phrases begin at a place in a text. It is a sorted array walked as a trie, so
 * it is quick to build, and a look-up reads no further than the longest phrase.
 */
public final class PhraseIndex<V> {
  private final String[] phrases;
  private final List<V> values;

  public PhraseIndex(Map<String, V> byPhrase) {
    phrases = byPhrase.keySet().toArray(new String[0]);
    Arrays.sort(phrases);
    values = Arrays.stream(phrases).map(byPhrase::get).toList();
  }

  /** Reports the value and the end of each phrase that begins at {@code start}, shortest first. */
  public void findAt(String text, int start, ObjIntConsumer<V> found) {
    int low = 0;
    int high = phrases.length;
    for (int depth = 0; low < high && start + depth < text.length(); depth++) {
      char next = text.charAt(start + depth);
      low = firstAtLeast(next, depth, low, high);
      high = firstAtLeast(next + 1, depth, low, high);
      if (low < high && phrases[low].length() == depth + 1) {
        found.accept(values.get(low), start + depth + 1);
      }
    }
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
