package org.asunani.staff.lifecycle.year;

import java.util.List;
import java.util.Map;
import org.asunani.staff.FeedFixture;
import org.asunani.staff.Importing;
import org.asunani.staff.base.fetch.FeedAddress;
import org.asunani.staff.base.fetch.SourceHosts;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.notice.source.Refresh;
import org.asunani.staff.notice.source.Source;
import org.asunani.testing.ConsoleUser;

/** Gives the school north what ends with a class or a year. Today is 19 January 2027. */
public abstract class ClassContentFixture extends FeedFixture {
  protected final ConsoleUser admin = console.hire("admin@example.org", Role.ADMIN, null);

  /** Each row is key, title, class and date. */
  protected static String table(String... rows) {
    return "key,title,class,date\n" + String.join("\n", rows) + "\n";
  }

  protected final void importAs(String source, String csv) {
    Importing.csv(console, north, source, csv);
  }

  protected final void subscribe(String name, String audience) {
    var choices = new ImportChoices(Map.of(), List.of(), null, null, false, "", audience);
    var source = Source.fresh(north, name, choices);
    FeedAddress address = FeedAddress.stored(feed.url());
    Refresh begun = console.database().read(north, tx -> Refresh.begin(tx, source, address));
    console.arrange(begun.read(SourceHosts.from(env), clock.instant()).subscribe());
  }

  /** A reading that has been fetched, and not yet stored. */
  protected final Refresh.Result inFlight(String name) {
    return console
        .database()
        .read(north, tx -> Refresh.begin(tx, Source.require(tx, north, name)))
        .read(SourceHosts.from(env), clock.instant());
  }

  protected final boolean store(Refresh.Result result) {
    return console.database().maintain(north, tx -> result.store(tx, clock.instant()));
  }

  /**
   * The notices that are not withdrawn, nor of a year before the one that was started, as "1-A
   * Trip".
   */
  protected final List<String> standing() {
    return db.sql(
        """
        SELECT concat_ws(' ', class_name, year_group, title) FROM notice
        JOIN school USING (school_id)
        WHERE school_id = 'north' AND withdrawn_at IS NULL AND coalesce(school_year >= started_year, true)
        ORDER BY 1
        """);
  }

  protected final List<String> subscriptions() {
    return db.sql(
        """
        SELECT name || CASE WHEN problem IS NULL THEN '' ELSE ' is failing' END
        FROM feed JOIN notice_source USING (school_id, id) ORDER BY 1
        """);
  }

  /** A usual week, and a one-day change and a closure on each side of 1 April. */
  protected final void giveDays(String className) {
    db.sql(
        "INSERT INTO timetable_day VALUES ('north', ?, 1, 'Maths', '', '2026-04-01')", className);
    for (String day : List.of("2027-03-01", "2027-04-09")) {
      db.sql(
          "INSERT INTO timetable_change VALUES ('north', ?, ?::date, 'Art', '', false, ?::date)",
          className,
          day,
          day.startsWith("2027-03") ? "2026-04-01" : "2027-04-01");
      db.sql(
          """
          INSERT INTO closure (id, school_id, class_name, first_day, last_day, reason, created_at)
          VALUES (gen_random_uuid(), 'north', ?, ?::date, ?::date, 'Flu', now())
          """,
          className,
          day,
          day);
    }
  }

  protected final List<String> days() {
    return db.sql(
        """
        SELECT class_name || ' week' FROM timetable_day
        UNION ALL SELECT class_name || ' change ' || to_char(day, 'MM-DD') FROM timetable_change
        UNION ALL SELECT class_name || ' closure ' || to_char(last_day, 'MM-DD') FROM closure
        ORDER BY 1
        """);
  }
}
