package org.asunani.staff.teaching.source;

import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.asunani.staff.shared.file.FileText;

/** Tells a mended text from another text, within a bound on the work for one file. */
final class Likeness {
  /** From here on, two texts count as one that was revised. */
  static final double ALIKE = 0.6;

  private static final int SHORT_CHARS = 200;

  /** Any two long texts share most pairs of letters, so they are compared by longer runs. */
  private static final int LONG_RUN = 8;

  private static final long MAX_CHARS_COMPARED = 5_000_000;

  private final Map<Wording, String> texts = new HashMap<>();
  private long compared;

  /** Whether the bound is reached, after which nothing more is alike. */
  boolean isSpent() {
    return compared > MAX_CHARS_COMPARED;
  }

  /** The share of their runs of letters that the two have in common, from 0 to 1. */
  double of(Wording one, Wording other) {
    if (isSpent()) {
      return 0;
    }
    String a = text(one);
    String b = text(other);
    compared += a.length() + b.length() + 1;
    int run = Math.min(a.length(), b.length()) < SHORT_CHARS ? 2 : LONG_RUN;
    Set<String> first = runs(a, run);
    Set<String> second = runs(b, run);
    return 2.0 * Sets.intersection(first, second).size() / (first.size() + second.size());
  }

  /** Without a day, a title such as "Reminder" or a file's name says too little. */
  private String text(Wording wording) {
    return texts.computeIfAbsent(
        wording,
        it ->
            FileText.plain(
                    it.firstDay() == null && !it.body().isEmpty()
                        ? it.body()
                        : it.title() + it.body())
                .replaceAll("\\s", ""));
  }

  private static Set<String> runs(String text, int length) {
    Set<String> runs = new HashSet<>();
    for (int at = 0; at == 0 || at + length <= text.length(); at++) {
      runs.add(text.substring(at, Math.min(text.length(), at + length)));
    }
    return runs;
  }
}
