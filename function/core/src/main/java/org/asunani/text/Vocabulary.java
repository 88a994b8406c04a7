package org.asunani.text;

import com.google.common.base.Splitter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Words that each stand for a number. */
public record Vocabulary(Map<String, Integer> values) {
  /**
   * Reads lists such as {@code one/first, two, 20=twenty}. Entries count up from 1, or from the
   * last number given, and slashes separate the words of one entry.
   */
  public static Vocabulary of(String... lists) {
    Map<String, Integer> values = new HashMap<>();
    for (String list : lists) {
      int value = 1;
      for (String entry : Splitter.on(',').trimResults().split(list)) {
        int sign = entry.indexOf('=');
        value = sign < 0 ? value : Integer.parseInt(entry.substring(0, sign));
        for (String word : Splitter.on('/').split(entry.substring(sign + 1))) {
          values.put(word, value);
        }
        value++;
      }
    }
    return new Vocabulary(Map.copyOf(values));
  }

  public Vocabulary and(Vocabulary other) {
    Map<String, Integer> both = new HashMap<>(values);
    both.putAll(other.values);
    return new Vocabulary(Map.copyOf(both));
  }

  /** A regular expression that matches any of the words, the longest first. */
  public String any() {
    return values.keySet().stream()
        .sorted(Comparator.comparing(String::length).reversed())
        .collect(Collectors.joining("|", "(?:", ")"));
  }

  /** Zero for a word that is not there. */
  public int valueOf(String word) {
    return values.getOrDefault(word.toLowerCase(Locale.ROOT), 0);
  }
}
