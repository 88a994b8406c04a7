package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.testing.TestFeed.event;

import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.migration.Migrator;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.notice.source.NoticeImport;
import org.asunani.staff.sweep.Sweep;
import org.asunani.testbed.Login;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDatabase;
import org.asunani.testing.TestFeed;
import org.asunani.testing.TestSmtp;
import org.junit.jupiter.api.AfterEach;

/** A publisher, a console and a sweep that may read from it, and a mail server. */
public abstract class FeedFixture {
  protected static final String RACE = event("race", "20270301", "Race");
  protected static final String TRIP = event("trip", "20270302", "Trip");
  protected static final String PLAY = event("play", "20270303", "Play");

  protected final TestClock clock = new TestClock();
  protected final TestFeed feed = new TestFeed();
  protected final TestSmtp mail = new TestSmtp(null);
  protected final TestDatabase db = TestDatabase.migratedBy(Migrator::migrate);
  protected final Env env =
      db.env(Login.STAFF)
          .with(Setting.ASUNANI_SOURCE_HOSTS, feed.host())
          .with(Setting.ASUNANI_SMTP_URL, "smtp://127.0.0.1:" + mail.port())
          .with(Setting.ASUNANI_MAIL_FROM, "asunani@example.org")
          .with(Setting.ASUNANI_FIRST_ADMIN, TestConsole.FIRST_ADMIN);
  protected final TestConsole console = new TestConsole(env, clock);
  protected final SchoolId north = console.addSchool("north", "1-A", "2-A");
  protected final ConsoleUser teacher = console.hire("teacher@example.org", Role.TEACHER, north);

  protected final Sweep.Report sweepAfter(Duration wait) {
    clock.advance(wait);
    Sweep.Report report = Sweep.run(console.database(), env);
    assertThat(report.failures()).as("failed steps").isZero();
    return report;
  }

  protected final void sweep() {
    sweepAfter(Duration.ofMinutes(5));
  }

  /** Gives north a named source that has these events and no address. */
  protected final void importCalendar(String name, String... events) {
    Importing.file(
        console,
        north,
        "calendar.ics",
        TestFeed.calendar(0, events),
        new NoticeImport.Target.Named(name));
  }

  /** The school's notices that are not withdrawn, as "03-01 Race". */
  protected final List<String> shown(SchoolId school) {
    return db.sql(
        """
        SELECT concat_ws(' ', to_char(first_day, 'MM-DD'), title) FROM notice
        WHERE school_id = ? AND withdrawn_at IS NULL ORDER BY 1
        """,
        school.value());
  }

  /** The value of a page's first field with this name. */
  protected static String field(String page, String name) {
    Matcher found = Pattern.compile("name=\"" + name + "\" value=\"([^\"]*)\"").matcher(page);
    assertThat(found.find()).as("a field %s in %s", name, page).isTrue();
    return found.group(1);
  }

  @AfterEach
  final void stop() throws Exception {
    console.close();
    db.close();
    mail.close();
    feed.close();
  }
}
