package org.asunani.staff.money.limit;

import com.google.common.collect.Maps;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Change;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.money.ceiling.CeilingGate;
import org.asunani.staff.money.ceiling.CeilingGate.Move;

/** Reads and changes schools' limits. A change holds from the next question. */
public final class Limits {
  private Limits() {}

  /** One limit of one school, before and after. */
  public record Difference(SchoolId school, Limit limit, long before, long after) {
    @Override
    public String toString() {
      return limit.field() + ": " + limit.format(before) + " → " + limit.format(after);
    }
  }

  public static Map<Limit, Long> of(Tx tx, SchoolId school) {
    return Objects.requireNonNull(current(tx, Set.of(school)).get(school));
  }

  /** What {@link #setMany} would change. The transaction must see all of those schools. */
  public static List<Difference> differences(Tx tx, Map<SchoolId, Map<Limit, Long>> wanted) {
    List<Difference> differences = differences(current(tx, wanted.keySet()), wanted);
    requireOpen(tx, differences);
    return differences;
  }

  /** Those that concern a ceiling. */
  public static List<Move> moves(List<Difference> differences) {
    return differences.stream()
        .filter(d -> d.limit == Limit.MONTHLY)
        .map(d -> new Move(d.school, null, new Money(d.before), new Money(d.after)))
        .toList();
  }

  /** What a preview of them rests on. A difference's own text does not name its school. */
  public static List<String> versions(List<Difference> differences) {
    return differences.stream().map(d -> d.school() + " " + d).toList();
  }

  /** Each by its name in a form, and as the form shows it. */
  public static Map<String, String> fields(Map<Limit, Long> limits) {
    Map<String, String> fields = new LinkedHashMap<>();
    limits.forEach((limit, value) -> fields.put(limit.field(), limit.format(value)));
    return fields;
  }

  /**
   * The write's transaction, in which what is read of any school's limits and top-ups holds until
   * the commit. Only those who set them wait here.
   */
  public static Tx locked(Change change) {
    CeilingGate.lock(change.tx());
    return change.tx();
  }

  /** The same, for a write that concerns several schools. */
  public static Tx lockedAcrossSchools(Change change) {
    change.tx().call("SELECT set_config('asunani.across_schools', 'on', true)");
    return locked(change);
  }

  public static Money topUpOf(Tx tx, SchoolId school, YearMonth month) {
    return tx.find(
            "SELECT top_up_micros FROM month_spend WHERE school_id = ? AND month = ?",
            row -> row.money("top_up_micros"),
            school,
            month.atDay(1))
        .orElse(Money.ZERO);
  }

  /** Sets the limits that are given, and leaves the others. */
  public static Write<List<Difference>> set(SchoolId school, Map<Limit, Long> wanted) {
    return Write.atGate(
        Role.FINANCE,
        school,
        "limit.set",
        change -> apply(change, locked(change), Map.of(school, wanted)));
  }

  /** All of them or none, as one write. */
  public static Write<List<Difference>> setMany(Map<SchoolId, Map<Limit, Long>> wanted) {
    return Write.forBoard(
        Role.FINANCE,
        "limit.set_from_file",
        change -> apply(change, lockedAcrossSchools(change), wanted));
  }

  /**
   * Sets what is added to a school's limit for one month. It is a total and not an increment, so a
   * form that is sent twice does not top up twice.
   *
   * @param month must be the school's current one, which a form left open overnight may not be
   */
  public static Write<Money> topUp(SchoolId school, YearMonth month, Money total) {
    return Write.atGate(
        Role.FINANCE,
        school,
        "limit.topped_up",
        change -> {
          if (!month.equals(change.school().month(change.now()))) {
            throw Refusal.of(Refusal.Code.CONFLICT, "limit.other_month", month);
          }
          Money before = topUpOf(locked(change), school, month);
          CeilingGate.require(
              change.tx(), List.of(new Move(school, month, before, total)), change.now());
          change.audit(month + ": " + before + " → " + total);
          change
              .tx()
              .update(
                  """
                  INSERT INTO month_spend (school_id, month, monthly_micros, top_up_micros)
                  SELECT school_id, ?, monthly_micros, ? FROM lock_gate(?)
                  ON CONFLICT (school_id, month) DO UPDATE SET top_up_micros = excluded.top_up_micros
                  """,
                  month.atDay(1),
                  total,
                  school);
          return total;
        });
  }

  /** Whatever can be is done first, since questions wait at the gates from set_limits on. */
  private static List<Difference> apply(
      Change change, Tx tx, Map<SchoolId, Map<Limit, Long>> wanted) {
    Map<SchoolId, Map<Limit, Long>> current = current(tx, wanted.keySet());
    List<Difference> differences = differences(current, wanted);
    requireOpen(tx, differences);
    Map<SchoolId, String> details = new LinkedHashMap<>();
    differences.forEach(d -> details.merge(d.school(), d.toString(), (a, b) -> a + ", " + b));
    change.auditEach(details);

    var gates = new JsonArray();
    for (SchoolId school : details.keySet()) {
      var gate = new JsonObject();
      gate.addProperty("school_id", school.value());
      Stream.of(current, wanted)
          .flatMap(values -> values.getOrDefault(school, Map.of()).entrySet().stream())
          .forEach(value -> gate.addProperty(value.getKey().column(), value.getValue()));
      gates.add(gate);
    }
    List<Move> moves = moves(differences);
    boolean lowers = moves.stream().anyMatch(move -> move.after().compareTo(move.before()) < 0);
    if (!lowers) {
      CeilingGate.require(tx, moves, change.now());
    }
    tx.call("SELECT set_limits(?::jsonb, ?)", gates.toString(), change.now());
    if (lowers) {
      // Only behind their gates is it known how much the lowered schools give back.
      CeilingGate.require(tx, moves, change.now());
    }
    return differences;
  }

  private static void requireOpen(Tx tx, List<Difference> differences) {
    Set<SchoolId> open = School.all(tx).stream().map(School::id).collect(Collectors.toSet());
    for (Difference difference : differences) {
      if (!open.contains(difference.school())) {
        throw School.closed(difference.school());
      }
    }
  }

  private static List<Difference> differences(
      Map<SchoolId, Map<Limit, Long>> current, Map<SchoolId, Map<Limit, Long>> wanted) {
    List<Difference> differences = new ArrayList<>();
    wanted.forEach(
        (school, values) -> {
          Map<Limit, Long> old = current.get(school);
          if (old == null) {
            throw Refusal.of(Refusal.Code.NOT_FOUND, "school.unknown", school);
          }
          old.forEach(
              (limit, before) -> {
                long after = values.getOrDefault(limit, before);
                if (after != before) {
                  differences.add(new Difference(school, limit, before, after));
                }
              });
        });
    return differences;
  }

  static Map<SchoolId, Map<Limit, Long>> current(Tx tx, Set<SchoolId> schools) {
    Object ids = schools.stream().map(SchoolId::value).toArray(String[]::new);
    return tx.map(
        "SELECT * FROM school_gate WHERE school_id = ANY (?)",
        row -> row.school("school_id"),
        row -> Maps.toMap(List.of(Limit.values()), limit -> row.number(limit.column())),
        ids);
  }
}
