package org.asunani.staff.notice;

import java.util.HashSet;
import java.util.Set;

/**
 * Cuts a text into its character n-grams, called runs here: the runs of two in "trip" are "tr",
 * "ri" and "ip". Two texts are similar if they share many. Words would not serve, since Japanese
 * has no spaces between them.
 */
public final class LetterRuns {
  private LetterRuns() {}

  /** A text that is shorter than a run is its own only run. */
  public static Set<String> of(String text, int length) {
    Set<String> runs = new HashSet<>();
    for (int at = 0; at == 0 || at + length <= text.length(); at++) {
      runs.add(text.substring(at, Math.min(text.length(), at + length)));
    }
    return runs;
  }
}
