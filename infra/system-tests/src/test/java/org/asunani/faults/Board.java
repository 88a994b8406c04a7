package org.asunani.faults;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Pattern;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.Plan;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.Write;
import org.asunani.staff.link.Links;
import org.asunani.staff.money.limit.Limit;
import org.asunani.staff.money.limit.Limits;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.setup.Schools;

/** One run's schools, a finance officer who keeps each near its limit, and a restless teacher. */
final class Board {
  /** Every notice's key and text carry a mark, which says whom it is for. */
  static final Pattern MARK = Pattern.compile("mark-[a-z0-9]+-[a-z]+");

  /** Each school has one more notice, which is withdrawn and replaced by its next edition. */
  static final Pattern EDITION = Pattern.compile("edition-(\\d+)");

  /** The title of the notice that the model can never render. */
  static final String HOPELESS = "Swimming";

  private static final List<String> CLASSES = List.of("oak", "elm");
  private static final String WHOLE_SCHOOL = "all";
  private static final long UNLIMITED = 1_000_000;

  record Classroom(SchoolId school, String name, UUID link, String code) {
    Set<String> marks() {
      return Set.of(mark(school, name), mark(school, WHOLE_SCHOOL));
    }
  }

  private final Rig rig;
  private final List<SchoolId> schools = new ArrayList<>();
  private final List<Classroom> classrooms = new ArrayList<>();
  private final Set<SchoolId> outOfMoney = ConcurrentHashMap.newKeySet();
  private final Map<SchoolId, NavigableMap<Instant, Integer>> editions = new ConcurrentHashMap<>();
  private int lastEdition;

  Board(Rig rig, String name, int size) {
    this.rig = rig;
    // Where it is noon, so that no month ends during the run.
    String zone = "Etc/GMT%+d".formatted(Instant.now().atOffset(ZoneOffset.UTC).getHour() - 12);
    for (int i = 1; i <= size; i++) {
      add(School.of(name + i, "School " + i, zone, "JP", Plan.STANDARD));
    }
  }

  private void add(School school) {
    SchoolId id = school.id();
    schools.add(id);
    write(Schools.add(school, rig.staff().exchange()));
    rig.run("UPDATE school SET languages = '{en}' WHERE school_id = ?", id);
    write(
        Limits.set(
            id,
            Map.of(
                Limit.MONTHLY, 3 * Tariff.HOLD,
                Limit.RENDERING_PERCENT, renderingPercent(id),
                Limit.DAILY_QUESTIONS, UNLIMITED,
                Limit.LINK_PER_DAY, UNLIMITED,
                Limit.LINK_PER_MINUTE, UNLIMITED,
                Limit.DEVICE_PER_MINUTE, UNLIMITED)));
    publish(id, null, HOPELESS, "Bring a towel for swimming.");
    // So that the render job tries it first, in every run.
    rig.run("UPDATE notice SET pinned = true WHERE school_id = ?", id);
    for (String name : CLASSES) {
      write(Classes.add(id, name, ""));
      Links.Issued issued = write(Links.create(id, name));
      classrooms.add(new Classroom(id, name, issued.link().id(), issued.code().printed()));
      publish(id, name, "The trip", "Bring a packed lunch for the trip.");
    }
    editions.put(id, new ConcurrentSkipListMap<>());
    replaceNotice(id);
  }

  /** Every other school's share is so small that renderings are always at its edge. */
  long renderingPercent(SchoolId school) {
    return schools.indexOf(school) % 2 == 0 ? 1 : 20;
  }

  /** Called from one thread. */
  void replaceNotice(SchoolId school) {
    int edition = ++lastEdition;
    String key = "edition-" + edition;
    rig.run(
        """
        WITH withdrawn AS (
          UPDATE notice SET withdrawn_at = now()
          WHERE school_id = ? AND key LIKE 'edition-%' AND withdrawn_at IS NULL)
        INSERT INTO notice (school_id, key, title, body, updated_at) VALUES (?, ?, 'Library', ?, now())
        """,
        school, school, key, "New books have come. " + key);
    editions.get(school).put(Instant.now(), edition);
  }

  /** All editions before this one had surely been withdrawn by then. */
  int editionAt(SchoolId school, Instant moment) {
    return editions.get(school).floorEntry(moment).getValue();
  }

  int withdrawals() {
    return editions.values().stream().mapToInt(published -> published.size() - 1).sum();
  }

  private void publish(SchoolId school, String className, String title, String body) {
    String mark = mark(school, className == null ? WHOLE_SCHOOL : className);
    rig.run(
        "INSERT INTO notice (school_id, key, title, body, class_name, school_year, updated_at)"
            + " VALUES (?, ?, ?, ?, ?, ?::date, ?)",
        school,
        mark,
        title,
        body + " " + mark,
        className,
        className == null
            ? null
            : rig.staff()
                .read(school, tx -> School.require(tx, school))
                .yearInForce(Instant.now())
                .firstDay(),
        Instant.now());
  }

  private static String mark(SchoolId school, String audience) {
    return "mark-" + school + "-" + audience;
  }

  private <T> T write(Write<T> write) {
    return rig.staff().write(Actor.command(), write);
  }

  List<SchoolId> schools() {
    return schools;
  }

  /** Any number picks a school, and any other one of its classes. */
  Classroom classroom(int school, int className) {
    return classrooms.get((school % schools.size()) * CLASSES.size() + className % CLASSES.size());
  }

  void ranOut(SchoolId school) {
    outOfMoney.add(school);
  }

  /** Gives each school that has run out enough for a few more questions. */
  void raiseLimits(Random random) {
    for (SchoolId school : List.copyOf(outOfMoney)) {
      leaveRoom(school, random.nextLong(2 * Tariff.HOLD, 20 * Tariff.HOLD));
      outOfMoney.remove(school);
    }
  }

  /** Sets the limit this far above what is spent; with negative room, below it. */
  void leaveRoom(SchoolId school, long micros) {
    long spent =
        rig.staff()
            .read(
                school,
                tx ->
                    tx.one(
                        "SELECT sum(spent_micros) AS spent FROM month_spend WHERE school_id = ?",
                        row -> row.number("spent"),
                        school));
    write(Limits.set(school, Map.of(Limit.MONTHLY, Math.max(0, spent + micros))));
  }
}
