package org.asunani.student.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_MODEL_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.testing.Devices.classmateOf;
import static org.asunani.testing.Devices.movedTo;
import static org.asunani.testing.Questions.distinct;
import static org.awaitility.Awaitility.await;

import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.asunani.emulator.Script;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.InBothModes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(1) // Slow, so it starts first.
class FailingModelTest extends InBothModes {
  private static final Script BREAKS_OFF = Script.start().text("Bring ").fail(Status.Code.INTERNAL);

  /** A breaker of the test's own. */
  @BeforeEach
  void startInstance() {
    useInstance(env -> env);
  }

  private String slotsUsed() {
    return app.db
        .sql(
            """
            SELECT sum(day.questions), sum(link.questions)
            FROM day_spend day JOIN link_day link USING (school_id, day) WHERE school_id = ?
            """,
            school.id)
        .get(0);
  }

  private void openTheBreaker() {
    app.model.script(call -> BREAKS_OFF);
    for (int i = 0; i < 5; i++) {
      student.ask(QUESTION);
    }
  }

  @Test
  void threeHundredQuestionsInAMinuteCostAtMostTenHoldsAndNoneOfTheDay() {
    school.limit("link_per_day", 3).limit("daily_questions", 3);
    app.model.script(call -> BREAKS_OFF);

    for (int i = 0; i < 300; i++) {
      assertThat(student.ask(QUESTION).outcome()).isEqualTo("model_failed");
      app.clock.advance(Duration.ofMillis(200));
    }

    assertThat(school.ledger()).hasSize(8).containsOnly(THE_HOLD);
    assertThat(slotsUsed()).isEqualTo("0|0");
    app.model.reset();
    app.clock.advance(Duration.ofSeconds(15));
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
  }

  @Test
  void anOpenBreakerSaysWhenToAskAgainAndLetsOneProbeThroughAtATime() {
    openTheBreaker();
    assertThat(student.ask(QUESTION).last().data().get("retryAfterSeconds").getAsInt())
        .isEqualTo(15);

    var finish = new CountDownLatch(1);
    app.model.script(call -> Script.start().text("Bring ").await(finish).finish());
    app.clock.advance(Duration.ofSeconds(15));
    var probe = AtOnce.start(() -> student.ask(QUESTION));
    awaitModelCalls(6);
    app.clock.advance(Duration.ofSeconds(20));
    assertThat(classmateOf(student).ask(distinct(QUESTION)).outcome()).isEqualTo("model_failed");
    assertThat(app.model.callCount()).isEqualTo(6);

    finish.countDown();
    assertThat(probe.join().outcome()).isEqualTo("done");
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
  }

  @Test
  void aQuestionThatNeverReachesTheModelDoesNotUseUpTheProbe() {
    var broke = movedTo(app.newSchool().monthlyLimit("0").student("1-A"), student.port());
    openTheBreaker();
    app.model.reset();
    app.clock.advance(Duration.ofSeconds(15));

    assertThat(broke.ask(QUESTION).outcome()).isEqualTo("spend_limit_reached");
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
  }

  @Test
  void failuresWithAnAnswerAmongThemAreNotInARow() {
    app.model.script(call -> call.number() % 5 == 0 ? Script.saying("Yes.") : BREAKS_OFF);

    for (int i = 0; i < 15; i++) {
      student.ask(QUESTION);
    }

    assertThat(app.model.callCount()).isEqualTo(15);
    assertThat(slotsUsed()).isEqualTo("3|3");
  }

  @Test
  void whatAPromptCanCauseNeitherOpensTheBreakerNorReturnsTheSlot() {
    for (Script caused :
        List.of(
            Script.start().finish(Script.Finish.SAFETY),
            Script.start().finish(Script.Finish.MAX_TOKENS),
            Script.start().fail(Status.Code.INVALID_ARGUMENT))) {
      app.model.script(call -> caused);
      for (int i = 0; i < 6; i++) {
        student.ask(QUESTION);
      }
    }

    assertThat(app.model.callCount()).isEqualTo(18);
    assertThat(slotsUsed()).isEqualTo("18|18");
    assertThat(school.ledger()).filteredOn("released|0"::equals).hasSize(6);
  }

  /** Asks at once, each a question of their own, which the model thinks about past the deadline. */
  private void timeOut(int timesEach, StudentClient... links) {
    app.model.script(call -> Script.start().hang());
    var asking =
        AtOnce.start(
            timesEach * links.length,
            i -> classmateOf(links[i % links.length]).ask(distinct(QUESTION)));
    assertThat(AtOnce.outcomes(asking)).containsOnlyKeys("model_failed");
    app.model.reset();
  }

  /** Not shorter, since a loaded machine must admit eight questions within it. */
  private void useAShortDeadline() {
    useInstance(env -> env.with(ASUNANI_MODEL_TIMEOUT_MS, 4000).with(ASUNANI_POOL_SIZE, 10));
    awaitAnAnswer(student);
  }

  /** The clock stands still, so an open breaker stays open. A loaded machine may time out. */
  private void awaitAnAnswer(StudentClient asker) {
    await()
        .atMost(PATIENTLY)
        .until(() -> classmateOf(asker).ask(distinct(QUESTION)).outcome(), "done"::equals);
  }

  private StudentClient anotherLink() {
    return movedTo(school.student("1-B"), student.port());
  }

  @Test
  void oneStudentsTimeoutsNeitherOpenTheBreakerNorReturnTheirSlots() {
    useAShortDeadline();
    timeOut(8, student);

    assertThat(student.ask(QUESTION).outcome())
        .as("its own link is slowed")
        .isEqualTo("model_failed");
    assertThat(app.model.callCount()).isZero();
    awaitAnAnswer(anotherLink());
    awaitAnAnswer(student);
    assertThat(app.db.sql("SELECT slot_returned FROM ledger WHERE school_id = ?", school.id))
        .hasSizeGreaterThan(9)
        .containsOnly("f");
  }

  @Test
  void timeoutsOfThreeLinksOpenItAndNoneOfThoseCanTakeEveryProbe() {
    useAShortDeadline();
    timeOut(2, student, anotherLink());
    timeOut(1, anotherLink());
    assertThat(anotherLink().ask(QUESTION).outcome()).isEqualTo("model_failed");
    assertThat(app.db.sql("SELECT FROM ledger WHERE school_id = ? AND slot_returned", school.id))
        .hasSize(1);

    app.clock.advance(Duration.ofSeconds(15));
    app.model.script(
        call -> {
          app.clock.advance(Duration.ofSeconds(30));
          return Script.start().hang();
        });
    student.ask(QUESTION);
    app.model.reset();
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("model_failed");
    assertThat(anotherLink().ask(QUESTION).outcome()).isEqualTo("done");
  }

  @Test
  void googlesOwnErrorBeforeAnyOutputCostsNothing() {
    app.model.script(call -> Script.start().fail(Status.Code.INTERNAL));

    assertThat(student.ask(QUESTION).outcome()).isEqualTo("model_failed");

    assertThat(school.ledger()).containsExactly("released|0");
    assertThat(slotsUsed()).isEqualTo("0|0");
  }
}
