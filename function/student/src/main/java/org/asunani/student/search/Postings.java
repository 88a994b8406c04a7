package org.asunani.student.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * For each int key, the passages that have it and a byte about each.
 *
 * <p>It is built and kept in parts, each for a run of passages. Sorting a part takes several times
 * the memory that it keeps, which a small instance could not spare for a large school at once.
 */
final class Postings {
  static final int MAX_VALUE = 255;

  /** Makes one byte of the values that were added for one key and passage. */
  interface Merger {
    int merge(int passage, int count, int highestValue);
  }

  private static final class Part {
    final int[] keys;

    /** Key i has the entries from {@code starts[i]} up to {@code starts[i + 1]}. */
    final int[] starts;

    /** The passage's number, then the byte. */
    final int[] entries;

    Part(int keyCount, int entryCount) {
      keys = new int[keyCount];
      starts = new int[keyCount + 1];
      entries = new int[entryCount];
    }
  }

  private final Part[] parts;

  private Postings(List<Part> parts) {
    this.parts = parts.toArray(Part[]::new);
  }

  /** The number of passages that have the key. */
  int count(int key) {
    int count = 0;
    for (Part part : parts) {
      int i = Arrays.binarySearch(part.keys, key);
      count += i < 0 ? 0 : part.starts[i + 1] - part.starts[i];
    }
    return count;
  }

  /** Adds each passage's byte, times the factor, to its score. */
  void addTo(float[] scores, int key, float factor) {
    for (Part part : parts) {
      int i = Arrays.binarySearch(part.keys, key);
      if (i >= 0) {
        int[] entries = part.entries;
        for (int at = part.starts[i], end = part.starts[i + 1]; at < end; at++) {
          scores[entries[at] >>> 8] += factor * (entries[at] & MAX_VALUE);
        }
      }
    }
  }

  /** Raises each passage's score to its byte times the factor. */
  void raise(float[] scores, int key, float factor) {
    for (Part part : parts) {
      int i = Arrays.binarySearch(part.keys, key);
      if (i >= 0) {
        for (int at = part.starts[i]; at < part.starts[i + 1]; at++) {
          int passage = part.entries[at] >>> 8;
          scores[passage] = Math.max(scores[passage], factor * (part.entries[at] & MAX_VALUE));
        }
      }
    }
  }

  /** Gives each passage that has the key. */
  void forEach(int key, IntConsumer passage) {
    for (Part part : parts) {
      int i = Arrays.binarySearch(part.keys, key);
      if (i >= 0) {
        for (int at = part.starts[i]; at < part.starts[i + 1]; at++) {
          passage.accept(part.entries[at] >>> 8);
        }
      }
    }
  }

  long bytes() {
    return Arrays.stream(parts)
        .mapToLong(part -> (long) Integer.BYTES * (2 * part.keys.length + part.entries.length))
        .sum();
  }

  /** Takes the passages in order. */
  static final class Builder {
    /** A part ends with the passage that takes it past this many values: 8 MB while it is built. */
    private static final int PART_SIZE = 1_000_000;

    private final Merger merger;
    private final List<Part> parts = new ArrayList<>();

    /** The key in the high half, so that sorting groups by key and then by passage. */
    private long[] added = new long[1024];

    private int size;
    private int lastPassage;

    /** {@code merger} is asked about a passage only once all of its values have been added. */
    Builder(Merger merger) {
      this.merger = merger;
    }

    void add(int key, int passage, int value) {
      if (size >= PART_SIZE && passage != lastPassage) {
        endPart();
      } else if (size == added.length) {
        added = Arrays.copyOf(added, 2 * size);
      }
      lastPassage = passage;
      added[size++] = (long) key << 32 | (long) passage << 8 | value;
    }

    Postings build() {
      endPart();
      return new Postings(parts);
    }

    private void endPart() {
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
      var part = new Part(keyCount, merged);
      for (int i = 0, key = 0; i < merged; i++) {
        if (startsKey(i)) {
          part.keys[key] = (int) (added[i] >> 32);
          part.starts[key++] = i;
        }
        part.entries[i] = (int) added[i];
      }
      part.starts[keyCount] = merged;
      parts.add(part);
      size = 0;
    }

    private boolean startsKey(int i) {
      return i == 0 || added[i] >> 32 != added[i - 1] >> 32;
    }
  }
}
