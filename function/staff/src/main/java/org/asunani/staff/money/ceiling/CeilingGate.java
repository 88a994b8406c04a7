package org.asunani.staff.money.ceiling;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.jspecify.annotations.Nullable;

/**
 * Checks every raise of a school's limit or top-up against the board's ceilings. A question stays
 * within its school's limit, and so never adds to a {@link Claim}. Only raises do, so they alone
 * are checked, one after another.
 */
public final class CeilingGate {
  /**
   * A change of one school's money.
   *
   * @param topUpOf null where it is the monthly limit that changes
   */
  public record Move(SchoolId school, @Nullable YearMonth topUpOf, Money before, Money after) {
    private Account at(Account account, Money amount) {
      return topUpOf == null ? account.withMonthly(amount) : account.withTopUp(topUpOf, amount);
    }
  }

  /** What one ceiling says to some moves. */
  public record Verdict(boolean fits, Message message) {}

  /** The new schools that must start at zero, and the sum that the first of them would make. */
  public record Unfunded(List<SchoolId> schools, Message arithmetic) {
    private static final int NAMED = 10;

    public Message message() {
      List<String> ids = schools.stream().limit(NAMED).map(SchoolId::value).toList();
      String more = schools.size() > NAMED ? ", … (" + schools.size() + ")" : "";
      return Message.of("ceiling.starts_at_zero", String.join(", ", ids) + more, arithmetic);
    }
  }

  private CeilingGate() {}

  /**
   * Until the transaction ends, nobody else changes a ceiling, a limit or a top-up. It comes before
   * the lock of any school's row or gate, and questions do not wait for it.
   */
  public static void lock(Tx tx) {
    tx.call("SELECT pg_advisory_xact_lock(hashtextextended('limits', 0))");
  }

  /**
   * Refuses moves that pass a ceiling. The caller has the {@link #lock}, and the gate of each
   * school that it lowers: until then, that school's questions can still spend the old limit.
   */
  public static void require(Tx tx, List<Move> moves, Instant now) {
    List<Refusal.Problem> problems =
        judge(tx, moves, now).stream()
            .filter(verdict -> !verdict.fits)
            .map(verdict -> new Refusal.Problem(null, verdict.message))
            .toList();
    if (!problems.isEmpty()) {
      throw new Refusal(Refusal.Code.OVER_CEILING, problems);
    }
  }

  /**
   * A verdict for each ceiling of which some school would claim more. It is the same whether or not
   * the moves are stored yet. There is at most one move for each school.
   */
  public static List<Verdict> judge(Tx tx, List<Move> moves, Instant now) {
    if (moves.stream().allMatch(move -> move.after.compareTo(move.before) <= 0)) {
      return List.of();
    }
    List<Verdict> verdicts = new ArrayList<>();
    for (Ceiling ceiling : binding(tx, now)) {
      FiscalYear year = ceiling.year();
      Budget budget = Budget.of(tx, year, now);
      Map<SchoolId, Account> before = new HashMap<>();
      Map<SchoolId, Account> after = new HashMap<>();
      boolean claimsMore = false;
      for (Move move : moves) {
        Account old = move.at(budget.account(move.school), move.before);
        Account moved = move.at(old, move.after);
        before.put(move.school, old);
        after.put(move.school, moved);
        claimsMore |= moved.claim(year, now).total().compareTo(old.claim(year, now).total()) > 0;
      }
      if (claimsMore) {
        Claim claim = budget.claimWith(after);
        boolean fits = ceiling.covers(claim);
        verdicts.add(
            new Verdict(
                fits,
                Message.of(
                    fits ? "ceiling.fits" : "ceiling.does_not_fit",
                    ceiling.arithmetic(claim),
                    ceiling.shown(ceiling.free(budget.claimWith(before))))));
      }
    }
    return verdicts;
  }

  /** Gives each new school in turn this monthly limit, if every ceiling still has room for it. */
  public static Optional<Unfunded> fund(Tx tx, List<School> schools, Money monthly, Instant now) {
    if (schools.isEmpty()) {
      return Optional.empty();
    }
    Map<Ceiling, Claim> claims = new LinkedHashMap<>();
    binding(tx, now).forEach(each -> claims.put(each, Budget.of(tx, each.year(), now).claim()));
    List<SchoolId> unfunded = new ArrayList<>();
    Message firstSum = null;
    for (School school : schools) {
      var account = new Account(school.zone(), monthly, Map.of(), Map.of());
      Map<Ceiling, Claim> with = new LinkedHashMap<>();
      claims.forEach(
          (ceiling, claim) -> {
            Claim own = account.claim(ceiling.year(), now);
            if (!own.equals(Claim.NOTHING)) {
              with.put(ceiling, claim.plus(own));
            }
          });
      Optional<Message> over =
          with.entrySet().stream()
              .filter(each -> !each.getKey().covers(each.getValue()))
              .map(each -> each.getKey().arithmetic(each.getValue()))
              .findFirst();
      if (over.isEmpty()) {
        claims.putAll(with);
      } else {
        unfunded.add(school.id());
        firstSum = Objects.requireNonNullElse(firstSum, over.get());
      }
    }
    return Optional.ofNullable(firstSum).map(sum -> new Unfunded(unfunded, sum));
  }

  /** The ceilings whose years have not ended in every time zone. */
  public static List<Ceiling> binding(Tx tx, Instant now) {
    YearMonth open = Account.firstOpenMonth(ZoneOffset.MIN, now);
    return Ceiling.all(tx).stream().filter(each -> !each.year().last().isBefore(open)).toList();
  }
}
