package org.asunani.student.search;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/**
 * For each int key, the passages that have it and a small value about each.
 *
 * <p>It is made of parts that never change. A part numbers its passages from zero, so it can serve
 * again after the school has changed: only the table from its numbers to the school's is new.
 *
 * @param numbers a table for each part
 */
record Postings(List<Postings.Part> parts, List<int[]> numbers) {
  /** In a table of numbers: the passage is no longer the school's. */
  static final int GONE = -1;

  private static final int VALUE_BITS = 12;

  interface Sink {
    void posting(int passage, int value);
  }

  /** Postings are most of an instance's memory, so each is packed into a byte or two. */
  static final class Part {
    private final int[] keys;

    /** Key i has the bytes from {@code starts[i]} up to {@code starts[i + 1]}. */
    private final int[] starts;

    /**
     * Varints. For each posting: twice the distance from the passage before, plus one if the value
     * differs from the one before, and in that case the value.
     */
    private final byte[] packed;

    private Part(int[] keys, int[] starts, byte[] packed) {
      this.keys = keys;
      this.starts = starts;
      this.packed = packed;
    }

    private int forEach(int key, int[] numbers, Sink sink) {
      int i = Arrays.binarySearch(keys, key);
      if (i < 0) {
        return 0;
      }
      int count = 0;
      int passage = 0;
      int value = 0;
      boolean valueIsNext = false;
      for (int at = starts[i], end = starts[i + 1]; at < end; ) {
        int read = packed[at] & 0x7f;
        for (int shift = 7; packed[at++] < 0; shift += 7) {
          read |= (packed[at] & 0x7f) << shift;
        }
        if (valueIsNext) {
          value = read;
        } else {
          passage += read >>> 1;
        }
        valueIsNext = !valueIsNext && (read & 1) == 1;
        if (!valueIsNext && numbers[passage] != GONE) {
          sink.posting(numbers[passage], value);
          count++;
        }
      }
      return count;
    }

    long bytes() {
      return 2L * Integer.BYTES * keys.length + packed.length;
    }
  }

  /** Gives each passage that has the key, and returns how many do. */
  @CanIgnoreReturnValue
  int forEach(int key, Sink sink) {
    int count = 0;
    for (int i = 0; i < parts.size(); i++) {
      count += parts.get(i).forEach(key, numbers.get(i), sink);
    }
    return count;
  }

  int count(int key) {
    return forEach(key, (passage, value) -> {});
  }

  /** Raises each passage's score to its value times the factor. */
  void raise(float[] scores, int key, float factor) {
    forEach(key, (passage, value) -> scores[passage] = Math.max(scores[passage], factor * value));
  }

  /** For each passage, the most passages that have any one of its keys. */
  int[] mostAlike(int passages) {
    int[] most = new int[passages];
    for (int i = 0; i < parts.size(); i++) {
      for (int key : parts.get(i).keys) {
        int count = count(key);
        var unused =
            parts
                .get(i)
                .forEach(key, numbers.get(i), (p, value) -> most[p] = Math.max(most[p], count));
      }
    }
    return most;
  }

  long bytes() {
    return parts.stream().mapToLong(Part::bytes).sum();
  }

  /** Makes one part. */
  static final class Builder {
    private final IntBinaryOperator merger;

    /** The key in the high half, so that sorting groups by key and then by passage. */
    private long[] added = new long[64];

    private int size;
    private byte[] packed = new byte[64];
    private int length;

    /**
     * {@code merger} makes one value for a key and passage, from the count and the highest added.
     */
    Builder(IntBinaryOperator merger) {
      this.merger = merger;
    }

    void add(int key, int passage, int value) {
      if (size == added.length) {
        added = Arrays.copyOf(added, 2 * size);
      }
      added[size++] = (long) key << 32 | (long) passage << VALUE_BITS | value;
    }

    int size() {
      return size;
    }

    Part build() {
      Arrays.sort(added, 0, size);
      int keyCount = (int) IntStream.range(0, size).filter(this::startsKey).count();
      int[] keys = new int[keyCount];
      int[] starts = new int[keyCount + 1];
      int lastPassage = 0;
      int lastValue = 0;
      for (int from = 0, to = 0, key = 0; from < size; from = to) {
        while (to < size && added[to] >> VALUE_BITS == added[from] >> VALUE_BITS) {
          to++;
        }
        if (startsKey(from)) {
          keys[key] = (int) (added[from] >> 32);
          starts[key++] = length;
          lastPassage = 0;
          lastValue = 0;
        }
        int passage = (int) added[from] >>> VALUE_BITS;
        int value = merger.applyAsInt(to - from, (int) added[to - 1] & ((1 << VALUE_BITS) - 1));
        write(2 * (passage - lastPassage) + (value == lastValue ? 0 : 1));
        if (value != lastValue) {
          write(value);
        }
        lastPassage = passage;
        lastValue = value;
      }
      starts[keyCount] = length;
      return new Part(keys, starts, Arrays.copyOf(packed, length));
    }

    private boolean startsKey(int i) {
      return i == 0 || added[i] >> 32 != added[i - 1] >> 32;
    }

    private void write(int number) {
      if (length + 5 > packed.length) {
        packed = Arrays.copyOf(packed, 2 * packed.length);
      }
      int rest = number;
      for (; rest > 0x7f; rest >>>= 7) {
        packed[length++] = (byte) (rest | 0x80);
      }
      packed[length++] = (byte) rest;
    }
  }
}
