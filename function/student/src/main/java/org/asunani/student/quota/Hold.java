package org.asunani.student.quota;

import java.security.SecureRandom;
import java.time.Instant;
import java.util.UUID;
import org.asunani.school.SchoolId;

/** Names one question's hold, and later its ledger row and its message. */
public record Hold(SchoolId school, UUID id, Instant askedAt) {
  private static final SecureRandom RANDOM = new SecureRandom();

  /** A version 7 UUID: ordered by time, so a large ledger's index is written at its end. */
  public static Hold fresh(SchoolId school, Instant now) {
    long high = now.toEpochMilli() << 16 | 0x7000 | RANDOM.nextInt(0x1000);
    long low = RANDOM.nextLong() >>> 2 | Long.MIN_VALUE;
    return new Hold(school, new UUID(high, low), now);
  }
}
