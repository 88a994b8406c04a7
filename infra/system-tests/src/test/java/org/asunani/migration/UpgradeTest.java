package org.asunani.migration;

import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.config.Setting;
import org.asunani.emulator.VertexEmulator;
import org.asunani.student.StudentService;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Today's function and commands, on the data of release 0.1.0. */
class UpgradeTest {
  private static final String PRINTED_LINK = "4J7J-58XK-SG3M-S73Z";

  @AutoClose final TestDatabase db = ReleasedDatabase.upgraded();

  @Test
  void aPrintedLinkStillAsksAndTheLedgerStillAddsUp() {
    var clock = new TestClock();
    try (var model = VertexEmulator.start();
        var function =
            StudentService.start(
                db.env(Login.STUDENT)
                    .with(Setting.ASUNANI_HOST, "127.0.0.1")
                    .with(Setting.PORT, 0)
                    .with(Setting.ASUNANI_POOL_SIZE, 2)
                    .with(Setting.VERTEX_EMULATOR_HOST, model.address()),
                clock)) {
      var answer = StudentClient.of(function.port(), PRINTED_LINK).ask("調理実習の持ち物は？");

      assertThat(answer.sourceKeys()).containsExactly("k1");
    }
    CommandRun.of(db.env(Login.STAFF), clock, "ledger", "check").succeeded();
    CommandRun.of(db.env(Login.STAFF), clock, "sweep").succeeded();
  }
}
