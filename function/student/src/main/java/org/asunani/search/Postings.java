package org.asunani.search;

import java.util.Arrays;

/** For each int key, the passages that have it and a byte about each: three flat arrays. */
final class Postings {
  static final int MAX_VALUE = 255;

  /** Makes one byte of the values that were added for one key and passage. */
  interface Merger {
    int merge(int passage, int count, int highestValue);
  }

  private final int[] keys;

  /** Key i has the entries from {@code starts[i]} up to {@code starts[i + 1]}. */
  private final int[] starts;

  /** The passage's number, then the byte. */
  private final int[] entries;

  private Postings(int[] keys, int[] starts, int[] entries) {
    this.keys = keys;
    this.starts = starts;
    this.entries = entries;
  }

  /** The number of passages that have the key. */
  int count(int key) {
    int i = Arrays.binarySearch(keys, key);
    return i < 0 ? 0 : starts[i + 1] - starts[i];
  }

  /** Adds each passage's byte, times the factor, to its score. */
  void addTo(float[] scores, int key, float factor) {
    int i = Arrays.binarySearch(keys, key);
    if (i >= 0) {
      for (int at = starts[i]; at < starts[i + 1]; at++) {
        scores[entries[at] >>> 8] += factor * (entries[at] & MAX_VALUE);
      }
    }
  }

  /** Raises each passage's score to its byte times the factor. */
  void raise(float[] scores, int key, float factor) {
    int i = Arrays.binarySearch(keys, key);
    if (i >= 0) {
      for (int at = starts[i]; at < starts[i + 1]; at++) {
        int passage = entries[at] >>> 8;
        scores[passage] = Math.max(scores[passage], factor * (entries[at] & MAX_VALUE));
      }
    }
  }

  long bytes() {
    return (long) Integer.BYTES * (keys.length + starts.length + entries.length);
  }

  static final class Builder {
    /** The key in the high half, so that sorting groups by key and then by passage. */
    private long[] added;

    private int size;

    /** Growing needs the old array and the new at once, so a large index is sized ahead. */
    Builder(int expectedEntries) {
      added = new long[Math.max(256, expectedEntries)];
    }

    void add(int key, int passage, int value) {
      if (size == added.length) {
        added = Arrays.copyOf(added, size + size / 2);
      }
      added[size++] = (long) key << 32 | (long) passage << 8 | value;
    }

    Postings build(Merger merger) {
      Arrays.sort(added, 0, size);
      // Merged in place, so that the lasting arrays can be made at their exact size.
      int merged = 0;
      int keyCount = 0;
      for (int from = 0, to = 0; from < size; from = to) {
        while (to < size && added[to] >> 8 == added[from] >> 8) {
          to++;
        }
        int highest = (int) added[to - 1] & MAX_VALUE;
        int value = merger.merge((int) added[from] >>> 8, to - from, highest);
        added[merged] = (added[from] & ~MAX_VALUE) | value;
        keyCount += startsKey(merged++) ? 1 : 0;
      }
      var postings = new Postings(new int[keyCount], new int[keyCount + 1], new int[merged]);
      for (int i = 0, key = 0; i < merged; i++) {
        if (startsKey(i)) {
          postings.keys[key] = (int) (added[i] >> 32);
          postings.starts[key++] = i;
        }
        postings.entries[i] = (int) added[i];
      }
      postings.starts[keyCount] = merged;
      return postings;
    }

    private boolean startsKey(int i) {
      return i == 0 || added[i] >> 32 != added[i - 1] >> 32;
    }
  }
}
