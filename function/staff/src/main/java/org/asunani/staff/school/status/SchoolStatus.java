package org.asunani.staff.school.status;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.asunani.staff.base.text.Message;

/**
 * What a student who asks a new question would get now. It holds no amounts, so all staff may see
 * it.
 *
 * @param causes never empty. A student meets the first, and would meet the next once it is mended
 */
public record SchoolStatus(List<Cause> causes) {
  /** In the order in which a student meets them. {@code school list} prints these names. */
  public enum Cause {
    CLOSED,
    NO_LINK,
    NO_MODEL_DEPLOYED,
    NO_MODEL,
    NO_PRICE,
    OTHER_CURRENCY,
    ALL_PAUSED,
    PAUSED,
    ZERO_DEVICE_PER_MINUTE,
    ZERO_LINK_PER_MINUTE,
    ZERO_LINK_PER_DAY,
    LINKS_USED_UP,
    ZERO_DAILY_QUESTIONS,
    DAY_USED_UP,
    ZERO_MONTHLY,
    MONEY_USED_UP,
    MONEY_HELD,
    TAKING_QUESTIONS;

    public Message label() {
      return Message.naming("status.label", this);
    }

    /** What students get, and who can mend it. */
    public Message explanation() {
      return Message.naming("status.why", this);
    }

    /** The school is meant to take no questions, so nothing after this is worth mending. */
    public boolean isIntended() {
      return this == CLOSED || this == NO_MODEL_DEPLOYED || this == NO_MODEL;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static SchoolStatus of(Collection<Cause> obstacles) {
    Cause last =
        obstacles.stream()
            .filter(Cause::isIntended)
            .min(Cause::compareTo)
            .orElse(Cause.TAKING_QUESTIONS);
    return new SchoolStatus(
        obstacles.isEmpty()
            ? List.of(Cause.TAKING_QUESTIONS)
            : obstacles.stream().filter(cause -> cause.compareTo(last) <= 0).sorted().toList());
  }

  public Cause first() {
    return causes.get(0);
  }

  public boolean has(Cause cause) {
    return causes.contains(cause);
  }

  /** Whether staff have stopped the school's spending, until they start it again. */
  public boolean isSwitchedOff() {
    return has(Cause.PAUSED)
        || has(Cause.ALL_PAUSED)
        || causes.stream().anyMatch(Cause::isIntended);
  }
}
