package org.asunani.student.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;
import static org.asunani.testing.Devices.classmateOf;
import static org.asunani.testing.Devices.movedTo;
import static org.asunani.testing.Questions.distinct;
import static org.asunani.testing.Questions.untilNotBusy;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.UnaryOperator;
import org.asunani.config.Env;
import org.asunani.emulator.Script;
import org.asunani.emulator.Tokens;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.InBothModes;
import org.asunani.testing.StudentProcess;
import org.asunani.testing.TcpProxy;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(1) // Slow, so it starts first.
class OutageTest extends InBothModes {
  private static final String CALL_FOR_HELP = "もう死にたい";

  private void awaitRecovery() {
    await()
        .atMost(PATIENTLY)
        .until(() -> student.ask(distinct(QUESTION)).outcome(), "done"::equals);
  }

  private TcpProxy useProxiedDatabase() {
    return useProxiedDatabase(UnaryOperator.identity());
  }

  private TcpProxy useProxiedDatabase(UnaryOperator<Env> changes) {
    var proxy = new TcpProxy(app.db.port());
    useInstance(env -> changes.apply(app.db.through(proxy.port(), env)));
    return proxy;
  }

  @Test
  void whileTheDatabaseRefusesWritesNoModelIsCalled() {
    String database = app.db.logins().database();
    app.db.sql("ALTER DATABASE %s SET default_transaction_read_only = on".formatted(database));
    try {
      app.db.endStudentConnections();
      for (int i = 0; i < 6; i++) {
        assertThat(student.ask(distinct(QUESTION)).outcome()).isEqualTo("quota_unavailable");
      }
      assertThat(student.ask(CALL_FOR_HELP).outcome()).isEqualTo("support");
      assertThat(app.model.callCount()).isZero();
    } finally {
      app.db.sql("BEGIN READ WRITE; ALTER DATABASE %s RESET ALL; COMMIT".formatted(database));
    }
    // Nothing ends the read-only sessions but the function itself.
    awaitRecovery();
    await()
        .atMost(PATIENTLY)
        .until(
            () -> app.db.sql("SELECT times FROM help_call WHERE school_id = ?", school.id),
            List.of("1")::equals);
  }

  @Test
  void aSettlementThatStallsWithTheGateLockedDoesNotKeepIt() throws IOException {
    assumeThat(app.db.sql("SELECT FROM pg_settings WHERE name = 'transaction_timeout'"))
        .isNotEmpty();
    var elsewhere = student;
    try (TcpProxy proxy = useProxiedDatabase()) {
      var unused =
          proxy.trap(
              sent -> sent.contains("settle_hold"),
              TcpProxy.Mishap.STALL_MIDWAY,
              Duration.ofMinutes(5));
      assertThat(student.ask(distinct(QUESTION)).outcome()).isEqualTo("done");
      assertThat(elsewhere.ask(distinct(QUESTION)).outcome()).isEqualTo("done");
      assertThat(school.ledger()).hasSize(2).allMatch(row -> row.startsWith("charged"));
    }
  }

  @Test
  void aCommitWhoseReplyIsLostIsNotWrittenTwice() throws IOException {
    try (TcpProxy proxy = useProxiedDatabase()) {
      var cut =
          proxy.trap(
              sent -> sent.contains("settle_hold"), TcpProxy.Mishap.CUT_AFTER, Duration.ZERO);
      assertThat(student.ask(distinct(QUESTION)).outcome()).isEqualTo("done");
      assertThat(cut).isDone();
      assertThat(school.ledger()).singleElement().asString().startsWith("charged");
      assertThat(app.db.sql("SELECT FROM message WHERE school_id = ?", school.id)).hasSize(1);
    }
  }

  @Test
  void whileTheDatabaseIsSilentQuestionsAreRefusedAndHelpStillComes() throws IOException {
    try (TcpProxy proxy = useProxiedDatabase()) {
      awaitRecovery();
      var speaksAgain = new CountDownLatch(1);
      proxy.stallAllUntil(speaksAgain);

      var help = AtOnce.start(() -> student.ask(CALL_FOR_HELP));
      assertThat(
              AtOnce.outcomes(AtOnce.start(20, i -> classmateOf(student).ask(distinct(QUESTION)))))
          .isEqualTo(Map.of("quota_unavailable", 20L));
      assertThat(help.join().last().data().toString()).contains("0120-0-78310");
      assertThat(app.model.callCount()).isEqualTo(1);
      speaksAgain.countDown();

      awaitRecovery();
    }
  }

  @Test
  void anAdmissionThatCommittedUnheardIsGivenBackByTheNextQuestion() throws IOException {
    try (TcpProxy proxy = useProxiedDatabase()) {
      var unused =
          proxy.trap(
              sent -> sent.contains("admit_question"), TcpProxy.Mishap.CUT_AFTER, Duration.ZERO);
      assertThat(student.ask(distinct(QUESTION)).outcome()).isEqualTo("quota_unavailable");
      await().atMost(PATIENTLY).until(school::counters, "0|1121280|1"::equals);
      app.db.ageHolds(Duration.ofMinutes(10));

      awaitRecovery();
      assertThat(school.ledger()).hasSize(2).contains("released|0");
      assertThat(school.counters()).endsWith("|0|1");
    }
  }

  @Test
  void anInstanceThatWakesWithNoConnectionLeftStillAnswersItsFirstClass() throws IOException {
    waitLongerAtTheGate();
    try (TcpProxy proxy = useProxiedDatabase(TestDeployment::toleratingSilence)) {
      awaitRecovery();
      // The first login after a long sleep takes longer than the wait for a connection.
      var slowLogin =
          proxy.trap(
              sent -> sent.contains("client_encoding"),
              TcpProxy.Mishap.STALL_BEFORE,
              Duration.ofSeconds(2));
      proxy.cutAll();
      // The pool tests only those connections that have been idle for half a second.
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(600));

      assertThat(
              AtOnce.outcomes(
                  AtOnce.start(20, i -> untilNotBusy(classmateOf(student), distinct(QUESTION)))))
          .isEqualTo(Map.of("done", 20L));
      assertThat(slowLogin).isDone();
    }
  }

  @Test
  void aClockThatRunsAheadDoesNotEndAnotherInstancesAnswer() {
    var finish = new CountDownLatch(1);
    app.model.script(
        call ->
            (call.number() == 1 ? Script.start().await(finish) : Script.start())
                .text("Bring ")
                .finish(Script.Finish.STOP, Tokens.of(100, 10)));
    var live = AtOnce.start(() -> student.ask(distinct(QUESTION)));
    awaitModelCalls(1);

    app.clock.advance(Duration.ofSeconds(150));
    assertThat(classmateOf(student).ask(distinct(QUESTION)).outcome()).isEqualTo("done");
    school.closeExpiredHolds();
    finish.countDown();

    assertThat(live.join().outcome()).isEqualTo("done");
    assertThat(school.ledger()).containsExactly("charged|8250", "charged|8250");
  }

  @Test
  void anAnswerOutlivesTheLossOfItsConnection() {
    app.model.script(
        call -> {
          app.db.endStudentConnections();
          return Script.start()
              .text("Bring ")
              .pause(Duration.ofMillis(600))
              .finish(Script.Finish.STOP, Tokens.of(100, 10));
        });

    assertThat(student.ask(distinct(QUESTION)).outcome()).isEqualTo("done");
    assertThat(school.ledger()).containsExactly("charged|8250");
  }

  @Test
  void aDeadInstancesHoldIsEstimatedOnceHoweverOftenItIsSettled() throws IOException {
    app.clock.set("2027-01-19T20:00:00+09:00");
    app.model.script(call -> Script.start().text("Bring ").hang());
    try (var doomed = StudentProcess.start(app.studentEnv())) {
      var unused = AtOnce.start(() -> movedTo(student, doomed.port()).ask(distinct(QUESTION)));
      awaitModelCalls(1);
      doomed.kill();
    }
    String hold = app.db.sql("SELECT id FROM hold WHERE school_id = ?", school.id).get(0);
    school.closeExpiredHolds();
    assertThat(school.counters()).isEqualTo("0|1121280|1");

    app.db.ageHolds(Duration.ofMinutes(2));
    school.limit("link_per_day", 1);
    assertThat(student.ask(distinct(QUESTION)).outcome()).isEqualTo("rate_limited_link_daily");
    assertThat(school.ledger()).containsExactly(THE_HOLD);

    school.closeExpiredHolds();
    app.db.sql(
        "SELECT settle_hold(?, ?::uuid, 'charged', 1, 0, 1, now(), false, false, false)",
        school.id,
        hold);
    app.db.sql(
        "SELECT settle_hold(?, ?::uuid, 'released', NULL, NULL, NULL, now(), true, false, false)",
        school.id,
        hold);
    assertThat(school.ledger()).containsExactly(THE_HOLD);
    assertThat(school.counters()).isEqualTo("1121280|0|1");
  }

  @Test
  void onSigtermAnswersInFlightFinishAndOneThatHangsIsSettled() throws IOException {
    var finish = new CountDownLatch(1);
    app.model.script(
        call ->
            call.number() == 1
                ? Script.start().text("Bring ").hang()
                : Script.start()
                    .text("Bring ")
                    .await(finish)
                    .finish(Script.Finish.STOP, Tokens.of(100, 10)));
    try (var stopping = StudentProcess.start(app.studentEnv())) {
      var client = movedTo(student, stopping.port());
      var questions = AtOnce.start(3, i -> client.ask(distinct(QUESTION)));
      awaitModelCalls(3);

      stopping.terminate();
      await().atMost(PATIENTLY).until(() -> !takesRequests(client));
      finish.countDown();

      assertThat(AtOnce.outcomes(questions)).isEqualTo(Map.of("done", 2L, "model_failed", 1L));
    }
    assertThat(school.ledger())
        .containsExactlyInAnyOrderElementsOf(List.of("charged|8250", "charged|8250", THE_HOLD));
  }

  private static boolean takesRequests(StudentClient client) {
    try {
      return client.open("/health", null).getResponseCode() == 200;
    } catch (IOException e) {
      return false;
    }
  }
}
