package org.asunani.staff.teaching.notice;

import static java.util.stream.Collectors.toSet;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.asunani.day.Holidays;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.shared.input.Fingerprint;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.teaching.dayoff.DaysOff;
import org.asunani.staff.teaching.dayoff.PlanDaysOff;

/**
 * The closures that follow notices. What is decided is only whether a notice makes a closure. Its
 * days, audience and reason are worked out afresh from the notices whenever they change, so no
 * revision, undo or withdrawal can leave an old closure in force.
 */
public final class NoticeClosures {
  /** Each has two fields in a form, whose fields are bounded. */
  private static final int MAX_OFFERS = 200;

  /** Tidying away 冬季休業開始 once its day is over must not end the break. */
  private static final String COUNTS =
      "(withdrawn_at IS NULL OR (makes_closure AND NOT dropped AND NOT retired"
          + " AND last_day < (withdrawn_at AT TIME ZONE ?)::date))";

  public enum Decision {
    UNDECIDED,
    TAKEN,
    DECLINED
  }

  /** Days off that notices speak of, with those notices' keys. */
  public record Offer(DaysOff days, List<String> keys, Decision decision) {
    /** Names it in a form. One whose days have changed since is another offer. */
    public String id() {
      return Fingerprint.of(days);
    }
  }

  /** What a change of notices would do to the closures, and which new ones it offers. */
  public record Outlook(List<Offer> offers, List<DaysOff> ending, List<DaysOff> beginning) {}

  private final Tx tx;
  private final School school;
  private final Map<String, Notice> notices = new HashMap<>();
  private final Map<String, Decision> decisions = new HashMap<>();

  public NoticeClosures(Tx tx, School school) {
    this.tx = tx;
    this.school = school;
    tx.forEach(
        """
        SELECT key, title, left(body, 100) AS body, class_name, year_group, first_day, last_day,
               shown_from, shown_until, pinned, corrects, school_year, overtaken, makes_closure, %s IS TRUE AS counts
        FROM notice WHERE school_id = ?
          AND (makes_closure IS NOT NULL OR (first_day IS NOT NULL AND withdrawn_at IS NULL))
        """
            .formatted(COUNTS),
        row -> {
          if (row.bool("counts")) {
            notices.put(row.text("key"), Notice.read(row));
          }
          if (row.textOrNull("makes_closure") != null) {
            decisions.put(
                row.text("key"), row.bool("makes_closure") ? Decision.TAKEN : Decision.DECLINED);
          }
        },
        school.zone().getId(),
        school.id());
  }

  /** Whatever writes notices calls this afterwards, still behind the school's lock. */
  public static void follow(Tx tx, SchoolId school, Instant now) {
    String any =
        """
        SELECT WHERE EXISTS (SELECT FROM closure WHERE school_id = ? AND notice_key IS NOT NULL)
                  OR EXISTS (SELECT FROM notice WHERE school_id = ? AND makes_closure)
        """;
    if (tx.find(any, row -> true, school, school).isPresent()) {
      new NoticeClosures(tx, School.require(tx, school)).store(now);
    }
  }

  /** Records the decisions, and makes the closures. Returns those of the offers that were taken. */
  @CanIgnoreReturnValue
  public static List<DaysOff> decide(
      Tx tx, School school, Instant now, List<Offer> offers, Function<Offer, Decision> decision) {
    List<Offer> decided =
        offers.stream()
            .map(offer -> new Offer(offer.days(), offer.keys(), decision.apply(offer)))
            .filter(offer -> offer.decision() != Decision.UNDECIDED)
            .toList();
    if (!decided.isEmpty()) {
      tx.batch(
          "UPDATE notice SET makes_closure = ? WHERE school_id = ? AND key = ANY (?)",
          decided,
          offer ->
              new Object[] {
                offer.decision() == Decision.TAKEN, school.id(), offer.keys().toArray(String[]::new)
              });
      new NoticeClosures(tx, school).store(now);
    }
    return List.copyOf(taken(decided).keySet());
  }

  /** Keeps a closure that a teacher has removed from being made again. */
  public void decline(List<DaysOff> removed, Instant now) {
    var same = found(notices.values()).stream().filter(offer -> removed.contains(offer.days()));
    decide(tx, school, now, same.toList(), offer -> Decision.DECLINED);
  }

  /** Those still to come that nobody has decided on, whichever way their notices arrived. */
  public List<Offer> offers(Instant now) {
    List<Offer> all = found(notices.values());
    return open(
        all.stream().filter(offer -> !offer.days().lastDay().isBefore(school.today(now))).toList(),
        all);
  }

  /** Before these notices are stored, and those with the keys {@code going} are withdrawn. */
  public Outlook after(List<Notice> coming, List<String> going) {
    Map<String, Notice> then = new HashMap<>(notices);
    going.forEach(then::remove);
    coming.forEach(notice -> then.put(notice.key(), notice));
    Set<String> keys = coming.stream().map(Notice::key).collect(toSet());
    List<Offer> all = found(then.values());
    Set<DaysOff> before = decisions.isEmpty() ? Set.of() : taken(found(notices.values())).keySet();
    Set<DaysOff> after = taken(all).keySet();
    return new Outlook(
        open(all.stream().filter(it -> it.keys().stream().anyMatch(keys::contains)).toList(), all),
        before.stream().filter(days -> !after.contains(days)).toList(),
        after.stream().filter(days -> !before.contains(days)).toList());
  }

  /** Without those whose days are off already. */
  private List<Offer> open(List<Offer> candidates, List<Offer> all) {
    if (candidates.isEmpty()) {
      return List.of();
    }
    List<DaysOff> closed = new ArrayList<>(taken(all).keySet());
    tx.forEach(
        "SELECT * FROM closure WHERE (school_id = ? OR school_id IS NULL) AND notice_key IS NULL",
        row -> closed.add(DaysOff.read(row)),
        school.id());
    return candidates.stream()
        .filter(offer -> offer.decision() == Decision.UNDECIDED)
        .filter(offer -> closed.stream().noneMatch(days -> days.covers(offer.days())))
        .limit(MAX_OFFERS)
        .toList();
  }

  private List<Offer> found(Collection<Notice> rows) {
    var audiences = new Audiences(tx, school.id());
    return new PlanDaysOff(audiences::named, day -> Holidays.on(school.country(), day).isPresent())
        .in(rows).stream()
            .map(found -> new Offer(found.days(), found.keys(), decisionOn(found.keys())))
            .toList();
  }

  /** One taken row is enough, so a break that a revision lengthens by a row stays one closure. */
  private Decision decisionOn(List<String> keys) {
    List<Decision> made =
        keys.stream().map(key -> decisions.getOrDefault(key, Decision.UNDECIDED)).toList();
    if (made.contains(Decision.TAKEN)) {
      return Decision.TAKEN;
    }
    return made.contains(Decision.DECLINED) ? Decision.DECLINED : Decision.UNDECIDED;
  }

  /** Each with the key of its first notice. */
  private static Map<DaysOff, String> taken(List<Offer> offers) {
    Map<DaysOff, String> taken = new LinkedHashMap<>();
    offers.stream()
        .filter(offer -> offer.decision() == Decision.TAKEN)
        .forEach(offer -> taken.put(offer.days(), offer.keys().get(0)));
    return taken;
  }

  private void store(Instant now) {
    List<Offer> all = found(notices.values());
    // A row that has joined a closure keeps it when the rows that began it go.
    tx.update(
        "UPDATE notice SET makes_closure = true"
            + " WHERE school_id = ? AND key = ANY (?) AND makes_closure IS NOT TRUE",
        school.id(),
        all.stream()
            .filter(offer -> offer.decision() == Decision.TAKEN)
            .flatMap(offer -> offer.keys().stream())
            .toArray(String[]::new));
    Map<DaysOff, String> missing = taken(all);
    List<UUID> stale = new ArrayList<>();
    tx.forEach(
        "SELECT * FROM closure WHERE school_id = ? AND notice_key IS NOT NULL",
        row -> {
          if (!missing.remove(DaysOff.read(row), row.text("notice_key"))) {
            stale.add(row.uuid("id"));
          }
        },
        school.id());
    tx.batch("DELETE FROM closure WHERE id = ?", stale, id -> new Object[] {id});
    missing.forEach((days, key) -> days.insert(tx, school.id(), key, now));
    tx.batch(
        """
        UPDATE closure SET all_notice_keys = ?
        WHERE school_id = ? AND notice_key = ? AND all_notice_keys IS DISTINCT FROM ?::text[]
        """,
        all.stream().filter(offer -> offer.decision() == Decision.TAKEN).toList(),
        offer -> {
          String[] keys = offer.keys().toArray(String[]::new);
          return new Object[] {keys, school.id(), keys[0], keys};
        });
  }
}
