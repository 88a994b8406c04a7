package org.asunani.link;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.Locale;
import java.util.Optional;
import org.asunani.text.Folding;

/** The secret in a class link: 80 random bits, as 16 characters of Crockford's base 32. */
public final class LinkCode {
  private static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  private static final int LENGTH = 16;
  private static final int MAX_TYPED_LENGTH = 100;
  private static final CharMatcher SYMBOL = CharMatcher.anyOf(ALPHABET);
  private static final CharMatcher SEPARATOR =
      CharMatcher.whitespace().or(CharMatcher.anyOf("-‐‑‒–—―−ー"));
  private static final SecureRandom RANDOM = new SecureRandom();

  private final String symbols;

  private LinkCode(String symbols) {
    this.symbols = symbols;
  }

  public static LinkCode random() {
    byte[] secret = new byte[LENGTH];
    RANDOM.nextBytes(secret);
    return from(secret);
  }

  /** From at least 16 bytes that nobody can guess. */
  public static LinkCode from(byte[] secret) {
    var symbols = new StringBuilder();
    for (int i = 0; i < LENGTH; i++) {
      symbols.append(ALPHABET.charAt(Byte.toUnsignedInt(secret[i]) % ALPHABET.length()));
    }
    return new LinkCode(symbols.toString());
  }

  /** Case, width and hyphens do not matter, nor does typing O for 0, or I or L for 1. */
  public static Optional<LinkCode> parse(String typed) {
    if (typed.length() > MAX_TYPED_LENGTH) {
      return Optional.empty();
    }
    String symbols =
        SEPARATOR
            .removeFrom(Folding.evenWidth(typed))
            .toUpperCase(Locale.ROOT)
            .replace('O', '0')
            .replace('I', '1')
            .replace('L', '1');
    return symbols.length() == LENGTH && SYMBOL.matchesAllOf(symbols)
        ? Optional.of(new LinkCode(symbols))
        : Optional.empty();
  }

  /** All that is stored. The code is random and long, so a fast hash is enough. */
  public HashCode hash() {
    return Hashing.sha256().hashString(symbols, US_ASCII);
  }

  /** The code as it is printed: XXXX-XXXX-XXXX-XXXX. */
  public String printed() {
    return String.join("-", Splitter.fixedLength(4).split(symbols));
  }

  /** Never the code, so that it cannot slip into a log. */
  @Override
  public String toString() {
    return "LinkCode";
  }
}
