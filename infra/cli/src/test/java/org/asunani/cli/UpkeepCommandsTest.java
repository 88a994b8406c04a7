package org.asunani.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.staff.Asking;
import org.asunani.staff.MailFixture;
import org.asunani.staff.base.write.Role;
import org.asunani.testbed.Login;
import org.asunani.testing.CommandRun;
import org.junit.jupiter.api.Test;

/** What the commands that sweep, check and list print, and their exit statuses. */
class UpkeepCommandsTest extends MailFixture {
  @Test
  void sweepSaysWhatItDidAndFailsIfASchoolIsStuck() throws SQLException {
    north.hold(1);
    school("south").hold(1);
    db.ageHolds(Duration.ofMinutes(2));

    try (Connection unused = holdGate(north.school)) {
      CommandRun sweep = run(env, "sweep");

      assertThat(sweep.status()).isOne();
      assertThat(sweep.out()).contains("Holds closed: 1. Questions deleted: 0.");
    }
  }

  @Test
  void sweepNamesAMissingOrBadMailSettingAndCountsItsMails() {
    console.hire(Role.FINANCE, null);
    north.spendByHundreds(4000);

    assertThat(run(db.env(Login.STAFF), "sweep").err()).contains("ASUNANI_SMTP_URL is not set");
    assertThat(run(env.with(Setting.ASUNANI_SMTP_URL, "smtp://a:hunter2@127.0.0.1"), "sweep").err())
        .contains("ASUNANI_SMTP_URL must be")
        .doesNotContain("hunter2");
    assertThat(run(env, "sweep").succeeded()).contains("Mails sent: 1.");
  }

  @Test
  void ledgerCheckCountsWhatItComparedAndFailsOnADifference() {
    north.spend(3);
    Asking south = school("south");
    south.spend(1);
    south.spend(2);
    assertThat(run(env, "ledger", "check").succeeded())
        .contains("Schools: 2. Ledger rows: 3. Differences: 0.");

    db.sql("UPDATE day_spend SET questions = questions + 1 WHERE school_id = 'south'");
    CommandRun check = run(env, "ledger", "check");

    assertThat(check.status()).isOne();
    assertThat(check.out()).contains("south: day_spend.questions").doesNotContain("north");
    assertThat(check.err()).contains("south: day_spend.questions");
  }

  @Test
  void aNameLikeAFormulaIsInertInLists() {
    school("a", "=1+1").spend(1);

    assertThat(run(env, "spend").succeeded() + run(env, "school", "list").succeeded())
        .contains("=1+1")
        .doesNotContain(",=1+1");
  }

  private CommandRun run(Env settings, String... args) {
    return CommandRun.of(settings, clock, args);
  }
}
