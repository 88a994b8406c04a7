package org.asunani.student.search;

import java.util.Arrays;

/** Picks the highest scores without sorting them all. */
final class Best {
  private Best() {}

  /**
   * The indexes of at most {@code limit} scores above zero, highest first; ties keep their order.
   */
  static int[] of(float[] scores, int limit) {
    int[] best = new int[limit + 1];
    int size = 0;
    float floor = 0;
    for (int candidate = 0; candidate < scores.length; candidate++) {
      if (scores[candidate] > floor) {
        int at = size;
        for (; at > 0 && scores[best[at - 1]] < scores[candidate]; at--) {
          best[at] = best[at - 1];
        }
        best[at] = candidate;
        size = Math.min(size + 1, limit);
        floor = size == limit ? scores[best[limit - 1]] : 0;
      }
    }
    return Arrays.copyOf(best, size);
  }
}
