package org.asunani.student.screening;

import java.util.Arrays;
import java.util.Set;
import org.asunani.text.Language;

/**
 * What the scorer weighs in a short passage: its runs of one to four characters, and its kinds of
 * word, alone and in pairs. Each is packed into a long, 16 bits to a character or a kind.
 */
final class Features {
  private static final int LONGEST_RUN = 4;

  /** In the place of a first character, which it cannot be. */
  private static final long KINDS = 0xffffL << 48;

  /** Keeps the few runs of a very short passage from weighing too much. */
  private static final int LEAST_RUNS = 30;

  private static final double USUAL_KINDS = 4;

  /** Each once, in ascending order. */
  final long[] all;

  private final double runStrength;
  private final double kindStrength;

  Features(String spelled, Set<Language> languages) {
    String marked = " " + spelled.strip() + " ";
    String toneless = ScorerSpelling.toneless(marked);
    int[] kinds = WordKinds.BUNDLED.in(marked, languages).stream().toArray();
    int kindFeatures = kinds.length * (kinds.length + 1) / 2;
    long[] found = new long[kindFeatures + 2 * LONGEST_RUN * marked.length()];
    int count = 0;
    for (int i = 0; i < kinds.length; i++) {
      for (int j = i; j < kinds.length; j++) {
        found[count++] = KINDS | (long) kinds[i] << 16 | kinds[j];
      }
    }
    // Both spellings, so that "muon chet" meets "muốn chết", and "từ từ" still is not "tự tử".
    for (int start = 0; start < marked.length(); start++) {
      long run = 0;
      long tonelessRun = 0;
      for (int at = start; at < Math.min(start + LONGEST_RUN, marked.length()); at++) {
        run = run << 16 | marked.charAt(at);
        tonelessRun = tonelessRun << 16 | toneless.charAt(at);
        found[count++] = run;
        if (tonelessRun != run) {
          found[count++] = tonelessRun;
        }
      }
    }
    all = distinct(found, count);
    runStrength = 1 / Math.sqrt(all.length - kindFeatures + LEAST_RUNS);
    kindStrength = Math.sqrt(USUAL_KINDS / Math.max(1, kinds.length));
  }

  private static long[] distinct(long[] features, int count) {
    Arrays.sort(features, 0, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (kept == 0 || features[i] != features[kept - 1]) {
        features[kept++] = features[i];
      }
    }
    return Arrays.copyOf(features, kept);
  }

  /** A feature counts for less in a longer passage, which has more of them. */
  double strengthOf(long feature) {
    return isRun(feature) ? runStrength : kindStrength;
  }

  static boolean isRun(long feature) {
    return (feature & KINDS) != KINDS;
  }

  static boolean isPair(long feature) {
    return !isRun(feature) && (char) (feature >> 16) != (char) feature;
  }

  static String describe(long feature) {
    if (!isRun(feature)) {
      String first = "<" + WordKinds.BUNDLED.name((char) (feature >> 16)) + ">";
      return isPair(feature) ? first + "+<" + WordKinds.BUNDLED.name((char) feature) + ">" : first;
    }
    StringBuilder run = new StringBuilder();
    for (long rest = feature; rest != 0; rest >>>= 16) {
      run.insert(0, (char) rest);
    }
    return "\"" + run + "\"";
  }
}
