package org.asunani.staff.admin;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.Audience;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.write.Change;

/**
 * The notices, subscriptions and closures that end with a class or with a school year. To apply it,
 * find it in the same transaction and behind the school's lock.
 */
public final class Retirement {
  /** IS TRUE keeps it a hashed filter, however stale the planner's figures are. */
  private static final String AMONG = "(%s IN (SELECT unnest(?::text[]))) IS TRUE";

  /** A source with an address. */
  public record Subscription(UUID id, String name, boolean ends) {}

  private record Going(String key, boolean live) {}

  /** A condition with one parameter on a source's stored words, which stand for {@code %1$s}. */
  private record Words(String condition, Object parameter) {
    String in(String column) {
      return "(" + condition.formatted(column) + ")";
    }
  }

  /** A condition with one parameter on closures. */
  private record Closures(String condition, Object parameter) {}

  private final List<Going> notices;
  private final List<Subscription> subscriptions;
  private final Words words;
  private final Closures endingClosures;

  private Retirement(
      List<Going> notices, List<Subscription> subscriptions, Words words, Closures endingClosures) {
    this.endingClosures = endingClosures;
    this.notices = notices;
    this.subscriptions = subscriptions;
    this.words = words;
  }

  static Retirement ofClass(Tx tx, School school, LocalDate today, String name) {
    return new Retirement(
        notices(tx, school, today, "class_name = ?", name),
        subscriptions(tx, school.id(), audience -> name.equals(audience.className())),
        new Words("%1$s ->> 'className' = ?", name),
        new Closures("class_name = ?", name));
  }

  /**
   * Of every class and year group, but for the notices that are dated or shown from {@code
   * firstDay} on, and the undated ones written since. Their corrections stay with them, or students
   * would be left with the mistake.
   */
  public static Retirement before(Tx tx, School school, LocalDate today, LocalDate firstDay) {
    Instant start = firstDay.atStartOfDay(school.zone()).toInstant();
    String lastYears =
        """
        coalesce(class_name, year_group) IS NOT NULL AND (key IN (
          WITH RECURSIVE staying AS (
            SELECT key FROM notice WHERE school_id = ? AND (last_day >= ? OR shown_from >= ?
              OR (last_day IS NULL AND withdrawn_at IS NULL AND updated_at >= ?))
            UNION SELECT notice.key FROM staying JOIN notice ON corrects = staying.key
            WHERE school_id = ?)
          SELECT key FROM staying)) IS NOT TRUE
        """;
    return new Retirement(
        notices(tx, school, today, lastYears, school.id(), firstDay, start, start, school.id()),
        subscriptions(tx, school.id(), audience -> !audience.isEveryone()),
        new Words(
            """
            coalesce(%1$s ->> 'className', %1$s ->> 'yearGroup') IS NOT NULL
              AND coalesce((%1$s ->> 'lastDay')::date < ?, true)
            """,
            firstDay),
        new Closures("coalesce(class_name, year_group) IS NOT NULL AND last_day < ?", firstDay));
  }

  /** The keys of those that end and that students still had, or had yet to get. */
  public List<String> liveNotices() {
    return notices.stream().filter(Going::live).map(Going::key).toList();
  }

  /** All of the school's own, by name. */
  public List<Subscription> subscriptions() {
    return subscriptions;
  }

  public List<String> endingSubscriptions() {
    return subscriptions.stream().filter(Subscription::ends).map(Subscription::name).toList();
  }

  public void apply(Change change) {
    Tx tx = change.tx();
    SchoolId school = change.school().id();
    String[] keys = notices.stream().map(Going::key).toArray(String[]::new);
    endClosures(tx, school, keys);
    withdraw(change, keys);
    forgetEarlierWords(tx, school);
    // The source stays, for its notices that stay. A reading in flight finds no feed, and is
    // dropped.
    tx.batch(
        "DELETE FROM feed WHERE school_id = ? AND id = ?",
        subscriptions.stream().filter(Subscription::ends).toList(),
        ending -> new Object[] {school, ending.id()});
  }

  /** A closure that stays must outlive its notices, and one that ends must not be made again. */
  private void endClosures(Tx tx, SchoolId school, String[] going) {
    String loose =
        "school_id = ? AND notice_key IS NOT NULL AND (all_notice_keys && ?::text[] OR %s)"
            .formatted(endingClosures.condition());
    Object parameter = endingClosures.parameter();
    tx.update(
        """
        UPDATE notice SET makes_closure = false
        WHERE school_id = ? AND key IN (SELECT unnest(all_notice_keys) FROM closure WHERE %s)
        """
            .formatted(loose),
        school,
        school,
        going,
        parameter);
    tx.update(
        "UPDATE closure SET notice_key = NULL, all_notice_keys = NULL WHERE " + loose,
        school,
        going,
        parameter);
    tx.update(
        "DELETE FROM closure WHERE school_id = ? AND " + endingClosures.condition(),
        school,
        parameter);
  }

  /** How many closures end. */
  public long endingClosures(Tx tx, SchoolId school) {
    return tx.one(
        "SELECT count(*) FROM closure WHERE school_id = ? AND " + endingClosures.condition(),
        row -> row.number("count"),
        school,
        endingClosures.parameter());
  }

  private static void withdraw(Change change, String[] keys) {
    Tx tx = change.tx();
    SchoolId school = change.school().id();
    String going = AMONG.formatted("key");
    // Tied notices are withdrawn together, so one class's correction would take the school's
    // notice.
    tx.update(
        """
        UPDATE notice SET corrects = NULL, revision = revision + 1
        WHERE school_id = ? AND corrects IS NOT NULL AND (%s) <> (%s)
        """
            .formatted(going, AMONG.formatted("corrects")),
        school,
        keys,
        keys);
    tx.update(
        """
        UPDATE notice SET withdrawn_at = coalesce(withdrawn_at, ?), retired = true, dropped = false,
          revision = revision + 1
        WHERE school_id = ? AND
        """
            + going,
        change.now(),
        school,
        keys);
    tx.update(
        "UPDATE source_notice SET clash_from = NULL WHERE school_id = ? AND clash_from IS NOT NULL AND "
            + going,
        school,
        keys);
  }

  /** Or an undo would put them back into a notice that has since moved to another day or class. */
  private void forgetEarlierWords(Tx tx, SchoolId school) {
    tx.update(
        """
        DELETE FROM source_item item WHERE school_id = ? AND %s AND version <
          (SELECT version FROM notice_source WHERE (school_id, id) = (item.school_id, item.source_id))
        """
            .formatted(words.in("said")),
        school,
        words.parameter());
    tx.update(
        "UPDATE source_item SET taken = NULL, taken_from = NULL WHERE school_id = ? AND "
            + words.in("taken"),
        school,
        words.parameter());
  }

  private static List<Going> notices(
      Tx tx, School school, LocalDate today, String condition, Object... parameters) {
    return tx.list(
        "SELECT key, %s AS live FROM notice WHERE school_id = ? AND NOT retired AND %s ORDER BY key"
            .formatted(Notice.LIVE, condition),
        row -> new Going(row.text("key"), row.bool("live")),
        Stream.concat(Stream.of(today, school.id()), Stream.of(parameters)).toArray());
  }

  /**
   * One ends if it was added for an audience that goes, or if all that it says is for such. One
   * that also speaks to others stays.
   */
  private static List<Subscription> subscriptions(
      Tx tx, SchoolId school, Predicate<Audience> goes) {
    var names = new Audiences(tx, school);
    ListMultimap<UUID, Audience> spokenTo = ArrayListMultimap.create();
    tx.forEach(
        """
        SELECT DISTINCT id, said ->> 'className' AS class_name, said ->> 'yearGroup' AS year_group
        FROM notice_source source JOIN feed USING (school_id, id) JOIN source_item item
          ON (item.school_id, source_id, item.version) = (source.school_id, id, source.version)
        WHERE source.school_id = ? AND said IS NOT NULL
        """,
        row ->
            spokenTo.put(
                row.uuid("id"),
                new Audience(row.textOrNull("class_name"), row.textOrNull("year_group"))),
        school);
    return tx.list(
        """
        SELECT id, name, coalesce(choices ->> 'audience', '') AS audience
        FROM notice_source JOIN feed USING (school_id, id) WHERE school_id = ? ORDER BY name
        """,
        row -> {
          List<Audience> all = spokenTo.get(row.uuid("id"));
          boolean ends =
              names.named(row.text("audience")).filter(goes).isPresent()
                  || (!all.isEmpty() && all.stream().allMatch(goes));
          return new Subscription(row.uuid("id"), row.text("name"), ends);
        },
        school);
  }
}
