package org.asunani.staff.shared.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;

/**
 * Keeps two people who edit one thing from overwriting each other. A form carries the fingerprint
 * of what it showed, and is refused if that is no longer what is stored.
 */
public final class Fingerprint {
  public static final String OVERTAKEN = "teaching.changed_meanwhile";

  private Fingerprint() {}

  /** For records, and lists or sorted maps of them. */
  public static String of(Object stored) {
    return Hashing.sha256().hashString(stored.toString(), UTF_8).toString().substring(0, 16);
  }

  public static void require(String shown, Object stored) {
    if (!of(stored).equals(shown)) {
      throw Refusal.of(Refusal.Code.CONFLICT, OVERTAKEN);
    }
  }
}
