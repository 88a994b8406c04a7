package org.asunani.text;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A list of phrases and what they mean, to be looked for in folded text. Hiragana and katakana
 * match each other, and a phrase in a spaced script matches only whole words.
 */
public final class Phrases<T> {
  /** One phrase of the list. */
  public record Phrase<T>(String text, T meaning) {}

  private static final int BUCKETS = 2048;
  private static final Splitter COMMA = Splitter.on(',').trimResults().omitEmptyStrings();

  /** By first letter, longest first. */
  private final List<List<Phrase<T>>> buckets = new ArrayList<>();

  private Phrases() {
    for (int i = 0; i < BUCKETS; i++) {
      buckets.add(new ArrayList<>(0));
    }
  }

  /** Reads a bundled file of lines such as {@code label: phrase, phrase}; # starts a comment. */
  public static <T> Phrases<T> load(String path, Function<String, T> meaningOfLabel) {
    var phrases = new Phrases<T>();
    for (String line : Splitter.on('\n').trimResults().split(Bundled.text(path))) {
      if (!line.isEmpty() && !line.startsWith("#")) {
        int colon = line.indexOf(':');
        T meaning = meaningOfLabel.apply(line.substring(0, colon));
        for (String text : COMMA.split(Folding.fold(line.substring(colon + 1)))) {
          phrases.bucket(text.charAt(0)).add(new Phrase<>(text, meaning));
        }
      }
    }
    Comparator<Phrase<T>> longestFirst = Comparator.comparingInt(p -> -p.text().length());
    phrases.buckets.forEach(bucket -> bucket.sort(longestFirst));
    return phrases;
  }

  /** The longest phrase that starts at this place. */
  public @Nullable Phrase<T> at(String folded, int start) {
    if (start >= folded.length() || insideWord(folded, start)) {
      return null;
    }
    List<Phrase<T>> bucket = bucket(folded.charAt(start));
    for (int i = 0; i < bucket.size(); i++) {
      if (matches(bucket.get(i).text(), folded, start)) {
        return bucket.get(i);
      }
    }
    return null;
  }

  private List<Phrase<T>> bucket(char first) {
    return buckets.get(Folding.toHiragana(first) % BUCKETS);
  }

  private static boolean matches(String phrase, String text, int start) {
    int end = start + phrase.length();
    if (end > text.length()) {
      return false;
    }
    for (int i = phrase.length() - 1; i >= 0; i--) {
      if (Folding.toHiragana(phrase.charAt(i)) != Folding.toHiragana(text.charAt(start + i))) {
        return false;
      }
    }
    return !insideWord(text, end);
  }

  private static boolean insideWord(String text, int at) {
    return at > 0
        && at < text.length()
        && Folding.isSpacedLetter(text.charAt(at))
        && Folding.isSpacedLetter(text.charAt(at - 1));
  }
}
