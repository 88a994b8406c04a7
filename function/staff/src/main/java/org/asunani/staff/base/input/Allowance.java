package org.asunani.staff.base.input;

import java.util.function.Supplier;

/** How much more of something, such as bytes or cells, the reading of one file may use. */
public final class Allowance {
  private final Supplier<Refusal> whenExceeded;
  private long left;

  public Allowance(long max, Supplier<Refusal> whenExceeded) {
    this.left = max;
    this.whenExceeded = whenExceeded;
  }

  /** Throws the refusal once more than the maximum has been taken. */
  public void take(long amount) {
    left -= amount;
    if (left < 0) {
      throw whenExceeded.get();
    }
  }

  public long left() {
    return left;
  }
}
