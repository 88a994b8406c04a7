package org.asunani.staff.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.school.SchoolId;
import org.asunani.staff.Asking;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.SweepMain;
import org.asunani.staff.school.setup.Schools;
import org.asunani.testbed.Login;
import org.asunani.testing.AtOnce;
import org.asunani.testing.JavaProcess;
import org.junit.jupiter.api.Test;

class SweepTest extends ConsoleFixture {
  @Test
  void fourSweepsAtOnceChargeAnExpiredHoldOnceAndLeaveALiveOne() {
    Asking north = school("north");
    north.hold(2);
    db.ageHolds(Duration.ofMinutes(1));
    north.hold(5);
    db.ageHolds(Duration.ofMinutes(1));

    assertThat(AtOnce.results(4, i -> sweep()))
        .filteredOn(report -> report.holdsClosed() == 1)
        .hasSize(1);

    assertThat(db.sql("SELECT outcome, charged_micros FROM ledger"))
        .containsExactly("estimated|2000000");
    assertThat(db.sql("SELECT hold_micros FROM hold")).containsExactly("5000000");
    assertThat(ledgerFaults()).isEmpty();
  }

  @Test
  void whenRetentionPassesTheTextIsGoneFromEveryTableAndTheLedgerStays() {
    answered(school("north"), "north-words");
    answered(school("south"), "south-words");
    console.arrange(
        Schools.edit(
            new SchoolId("north"), new Schools.Edit(null, null, null, null, 7, null, null)));

    clock.advance(Duration.ofDays(7).minusSeconds(1));
    sweep();
    assertThat(tablesHolding("north-words")).containsExactly("message");
    assertThat(db.number("SELECT count(*) FROM minute_rate")).isZero();

    clock.advance(Duration.ofSeconds(1));
    assertThat(sweep().messagesDeleted()).isOne();
    assertThat(tablesHolding("north-words")).isEmpty();
    assertThat(tablesHolding("south-words")).containsExactly("message");
    assertThat(db.number("SELECT count(*) FROM ledger")).isEqualTo(2);
  }

  @Test
  void theCurrentMinutesRatesStay() {
    school("north").spend(1);

    sweep();

    assertThat(db.number("SELECT count(*) FROM minute_rate")).isEqualTo(2);
  }

  @Test
  void aStuckSchoolFailsTheSweepButNotItsOtherWork() throws SQLException {
    Asking stuck = school("a-stuck");
    answered(stuck, "old-words");
    stuck.hold(1);
    school("b-healthy").hold(1);
    clock.advance(Duration.ofDays(30));
    db.ageHolds(Duration.ofDays(30));

    try (Connection unused = holdGate(stuck.school)) {
      Sweep.Report sweep = trySweep(db.env(Login.STAFF));
      assertThat(sweep.failures()).isPositive();
      assertThat(sweep.holdsClosed()).isOne();
      assertThat(sweep.messagesDeleted()).isOne();
    }

    assertThat(sweep().holdsClosed()).isOne();
  }

  @Test
  void theScheduledJobSweepsAndItsExitStatusSaysWhetherItCould() throws IOException {
    school("north").hold(1);
    db.ageHolds(Duration.ofMinutes(2));
    Env env = db.env(Login.STAFF);

    try (var job = new JavaProcess(SweepMain.class, env);
        var badlySet =
            new JavaProcess(SweepMain.class, env.with(Setting.ASUNANI_CURRENCY, "yen"))) {
      assertThat(job.exitStatus()).as(job.output()).isZero();
      assertThat(job.output()).contains("\"holds_closed\":1");
      assertThat(badlySet.exitStatus()).isOne();
      assertThat(badlySet.output()).contains("start_refused", "ASUNANI_CURRENCY");
    }
  }

  private void answered(Asking asking, String words) {
    asking.spend(1);
    db.sql(
        """
        INSERT INTO message (school_id, id, class_name, thread, asked_at, question, answer, source_keys, unanswered)
        SELECT school_id, id, '1-A', '', admitted_at, ?, ?, '{}', true FROM ledger WHERE school_id = ?
        """,
        words,
        words,
        asking.school.value());
  }

  private List<String> tablesHolding(String words) {
    return db.sql(
        """
        SELECT tablename FROM pg_tables
        WHERE schemaname = 'public' AND strpos(table_to_xml(tablename::text::regclass, true, false, '')::text, ?) > 0
        """,
        words);
  }
}
