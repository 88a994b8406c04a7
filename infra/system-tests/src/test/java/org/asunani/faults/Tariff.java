package org.asunani.faults;

import org.asunani.emulator.Tokens;

/**
 * The default model's price in millionths of a yen, worked out apart from the product's own sums.
 */
final class Tariff {
  static final Tokens CAPS = Tokens.of(16_384, 1024);
  static final long HOLD = cost(CAPS);

  private Tariff() {}

  /** $0.30, $0.03 and $2.50 a million tokens, at 150 yen to the dollar, rounded up. */
  static long cost(Tokens tokens) {
    long halves =
        90 * (tokens.prompt() - tokens.cached()) + 9 * tokens.cached() + 750 * tokens.output();
    return (halves + 1) / 2;
  }
}
