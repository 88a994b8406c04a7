package org.asunani.student.screening;

import com.google.common.primitives.Shorts;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SortedMap;

/**
 * A trained linear model: for each feature that it knows, a weight for each of its outcomes. It is
 * stored as it is used, so reading it is two copies.
 */
final class Weights {
  /** A feature that every passage has. No run of characters packs to it. */
  static final long BIAS = 0;

  private static final double UNIT = 1.0 / 512;

  private final int outcomes;
  private final int[] keys;
  private final short[] weights;

  /** Reads what {@link #bytesOf} wrote, and leaves the buffer after it. */
  Weights(ByteBuffer bytes) {
    outcomes = bytes.getInt();
    keys = new int[bytes.getInt()];
    weights = new short[keys.length * outcomes];
    bytes.asIntBuffer().get(keys);
    bytes.position(bytes.position() + keys.length * Integer.BYTES);
    bytes.asShortBuffer().get(weights);
    bytes.position(bytes.position() + weights.length * Short.BYTES);
  }

  static byte[] bytesOf(int outcomes, SortedMap<Integer, double[]> byKey) {
    ByteBuffer bytes =
        ByteBuffer.allocate(
            2 * Integer.BYTES + byKey.size() * (Integer.BYTES + outcomes * Short.BYTES));
    bytes.putInt(outcomes).putInt(byKey.size());
    byKey.keySet().forEach(bytes::putInt);
    for (double[] row : byKey.values()) {
      for (double weight : row) {
        bytes.putShort(Shorts.checkedCast(Math.round(weight / UNIT)));
      }
    }
    return bytes.array();
  }

  /** Half the size of a feature. Two of a model's features share a key about once in a model. */
  static int keyOf(long feature) {
    return (int) ((feature * 0x9e3779b97f4a7c15L) >>> 32);
  }

  double of(long feature, int outcome) {
    int row = Arrays.binarySearch(keys, keyOf(feature));
    return row < 0 ? 0 : weights[row * outcomes + outcome] * UNIT;
  }

  /** The log-odds of the outcome. */
  double score(Features features, int outcome) {
    double score = of(BIAS, outcome);
    for (long feature : features.all) {
      score += of(feature, outcome) * features.strengthOf(feature);
    }
    return score;
  }
}
