package org.asunani.testing;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Stands still until a test moves it. It starts on a Tuesday evening in Tokyo. */
public final class TestClock extends Clock {
  private volatile Instant now = OffsetDateTime.parse("2027-01-19T20:00:00+09:00").toInstant();

  public void set(String offsetDateTime) {
    now = OffsetDateTime.parse(offsetDateTime).toInstant();
  }

  public synchronized void advance(Duration duration) {
    now = now.plus(duration);
  }

  @Override
  public Instant instant() {
    return now;
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return Clock.fixed(now, zone);
  }
}
