package org.asunani.staff.use;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.asunani.money.Money;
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
    FAILED;

    public static final List<Kind> OF_ANSWERS =
        List.of(ANSWERED, SHARED, NOT_IN_NOTICES, MARKED_WRONG);
    public static final List<Kind> REFUSALS =
        Arrays.stream(values()).filter(kind -> !OF_ANSWERS.contains(kind)).toList();

    public Message label() {
      return Message.naming("use.kind", this);
    }
  }

  private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
  private Money spent = Money.ZERO;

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
