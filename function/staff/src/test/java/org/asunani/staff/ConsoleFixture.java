package org.asunani.staff;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.asunani.config.Env;
import org.asunani.migration.Migrator;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.money.spend.LedgerCheck;
import org.asunani.staff.sweep.Sweep;
import org.asunani.testbed.Login;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AfterEach;

/** A database and a console of each test's own. */
public abstract class ConsoleFixture {
  protected final TestClock clock = new TestClock();
  protected final TestDatabase db = TestDatabase.migratedBy(Migrator::migrate);
  protected final TestConsole console = new TestConsole(db, clock);

  protected final Asking school(String id) {
    return school(id, "School " + id);
  }

  protected final Asking school(String id, String name) {
    return new Asking(db, console, clock, School.of(id, name));
  }

  /** A sweep that knows no mail server. */
  protected final Sweep.Report sweep() {
    return sweep(db.env(Login.STAFF));
  }

  protected final Sweep.Report sweep(Env settings) {
    Sweep.Report report = trySweep(settings);
    assertThat(report.failures()).as("failed steps").isZero();
    return report;
  }

  /** On a connection of its own, as the scheduled job runs. */
  protected final Sweep.Report trySweep(Env settings) {
    try (var database = StaffDatabase.forCommand(settings, clock)) {
      return Sweep.run(database, settings);
    }
  }

  /** Each counter that differs from the ledger, after its school. */
  protected final List<String> ledgerFaults() {
    return LedgerCheck.ofAll(console.database()).stream()
        .flatMap(check -> check.faults().stream().map(fault -> check.school() + ": " + fault))
        .toList();
  }

  protected final long auditEvents() {
    return db.number("SELECT count(*) FROM audit_event");
  }

  /** Locks a school's gate until the connection is closed, as a stuck instance would. */
  protected final Connection holdGate(SchoolId school) throws SQLException {
    Connection stuck = DriverManager.getConnection(db.superuserUrl());
    stuck.setAutoCommit(false);
    stuck
        .createStatement()
        .execute("SELECT FROM school_gate WHERE school_id = '" + school + "' FOR NO KEY UPDATE");
    return stuck;
  }

  /** What a page says, without its markup. */
  protected static String text(String html) {
    return html.replaceAll("<[^>]*>", " ").replaceAll("\\s+", " ");
  }

  @AfterEach
  final void stop() {
    console.close();
    db.close();
  }
}
