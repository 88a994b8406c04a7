package org.asunani.staff.money.invoice;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import org.asunani.staff.base.text.Message;

/** Where a provider's month begins and ends. */
public enum BillingZone {
  /** Google Cloud's, with its daylight saving time. */
  PACIFIC("America/Los_Angeles"),
  UTC("UTC");

  private final String id;

  BillingZone(String id) {
    this.id = id;
  }

  public Instant startOf(YearMonth month) {
    return month.atDay(1).atStartOfDay(ZoneId.of(id)).toInstant();
  }

  public Instant endOf(YearMonth month) {
    return startOf(month.plusMonths(1));
  }

  public Message label() {
    return Message.naming("invoice.zone", this);
  }
}
