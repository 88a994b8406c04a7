package org.asunani.staff;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.asunani.migration.Migrator;
import org.asunani.school.SchoolId;
import org.asunani.staff.school.School;
import org.asunani.testbed.Login;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AfterEach;

/** A database and a console of each test's own. */
abstract class ConsoleFixture {
  final TestClock clock = new TestClock();
  final TestDatabase db = TestDatabase.migratedBy(Migrator::migrate);
  final TestConsole console = new TestConsole(db, clock);

  final Asking school(String id) {
    return school(id, "School " + id);
  }

  final Asking school(String id, String name) {
    return new Asking(db, console, clock, School.of(id, name));
  }

  final CommandRun run(String... args) {
    return CommandRun.of(db.env(Login.STAFF), clock, args);
  }

  final long auditEvents() {
    return db.number("SELECT count(*) FROM audit_event");
  }

  /** Locks a school's gate until the connection is closed, as a stuck instance would. */
  final Connection holdGate(SchoolId school) throws SQLException {
    Connection stuck = DriverManager.getConnection(db.superuserUrl());
    stuck.setAutoCommit(false);
    stuck
        .createStatement()
        .execute("SELECT FROM school_gate WHERE school_id = '" + school + "' FOR NO KEY UPDATE");
    return stuck;
  }

  /** What a page says, without its markup. */
  static String text(String html) {
    return html.replaceAll("<[^>]*>", " ").replaceAll("\\s+", " ");
  }

  @AfterEach
  final void stop() {
    console.close();
    db.close();
  }
}
