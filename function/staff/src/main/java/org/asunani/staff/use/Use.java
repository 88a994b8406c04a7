package org.asunani.staff.use;

import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.db.Tx;
import org.asunani.link.LiveLink;
import org.asunani.money.Money;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;

/** The counts and the spending of some classes over some days, added up as they are read. */
public final class Use {
  /** The {@code kind} of a count, as count_use.sql writes it. */
  public enum Kind {
    ANSWERED,
    SHARED,
    NOT_IN_NOTICES,
    MARKED_WRONG,
    TOO_FAST,
    DAILY_LIMIT,
    SPEND_LIMIT,
    PAUSED,
    LINK_GONE,
    OUT_OF_SCOPE,
    BUSY,
    FAILED,
    OPENED;

    public static final List<Kind> OF_ANSWERS =
        List.of(ANSWERED, SHARED, NOT_IN_NOTICES, MARKED_WRONG);
    public static final List<Kind> REFUSALS = List.copyOf(EnumSet.range(TOO_FAST, FAILED));

    public Message label() {
      return Message.naming("use.kind", this);
    }
  }

  private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
  private Money spent = Money.ZERO;

  /** By class, today included. Last year's ended links were other children's, so are left out. */
  static Map<String, Long> openedInSevenDays(Tx tx, School school, Instant now) {
    return tx.map(
        """
        SELECT class_name, sum(times)::bigint AS times FROM use_day
        JOIN class_link link ON (link.school_id, link.id) = (use_day.school_id, link_id)
        WHERE link.school_id = ? AND kind = 'opened' AND day > ?
          AND (coalesce(school_year = ?, true) OR %s)
        GROUP BY class_name
        """
            .formatted(LiveLink.NOT_ENDED),
        row -> row.text("class_name"),
        row -> row.number("times"),
        school.id(),
        school.today(now).minusDays(7),
        school.yearInForce(now).firstDay(),
        now);
  }

  void add(Kind kind, long times) {
    counts.merge(kind, times, Long::sum);
  }

  void add(Money amount) {
    spent = spent.plus(amount);
  }

  void add(Use other) {
    other.counts.forEach(this::add);
    add(other.spent);
  }

  public long count(Kind kind) {
    return counts.getOrDefault(kind, 0L);
  }

  public long refused() {
    return Kind.REFUSALS.stream().mapToLong(this::count).sum();
  }

  public Money spent() {
    return spent;
  }

  /** All that was spent, renderings too, over the answers that students got. */
  public Optional<Money> perAnswer() {
    long answers = count(Kind.ANSWERED);
    return answers == 0 ? Optional.empty() : Optional.of(new Money(spent.micros() / answers));
  }
}
