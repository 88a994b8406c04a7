package org.asunani.student.quota;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.config.Setting.ASUNANI_STREAM_CONNECTION;
import static org.asunani.testing.Devices.movedTo;
import static org.asunani.testing.Questions.distinct;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiFunction;
import org.asunani.emulator.Script;
import org.asunani.emulator.Tokens;
import org.asunani.testbed.ChatResult;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.JavaProcess;
import org.asunani.testing.Questions;
import org.asunani.testing.StudentProcess;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two function processes, one in each mode, race on one database. */
class LimitRaceTest {
  @AutoClose
  static final TestDeployment APP = new TestDeployment(env -> env.with(ASUNANI_POOL_SIZE, 10));

  @AutoClose static final JavaProcess HELD = StudentProcess.start(APP.studentEnv());

  @AutoClose
  static final JavaProcess RELEASED =
      StudentProcess.start(APP.studentEnv().with(ASUNANI_STREAM_CONNECTION, "released"));

  /** Costs exactly the hold: 1.12128 yen. */
  private static final Tokens WORST_CASE = Tokens.of(16_384, 1024);

  private final int[] ports = {HELD.port(), RELEASED.port()};
  private final TestDeployment.School school = APP.newSchool().unhurried();
  private final StudentClient device = StudentClient.of(0, school.code("1-A"));

  @BeforeAll
  static void waitLongerAtTheGate() {
    APP.lengthenLockTimeout("admit_question");
  }

  @AfterEach
  void countersEqualTheLedger() {
    APP.model.reset();
    assertThat(APP.miscounts()).isEmpty();
  }

  private List<CompletableFuture<ChatResult>> race(int questions) {
    return race(questions, StudentClient::ask);
  }

  private List<CompletableFuture<ChatResult>> race(
      int questions, BiFunction<StudentClient, String, ChatResult> ask) {
    return AtOnce.start(
        questions, i -> ask.apply(movedTo(device, ports[i % 2]), distinct("明日の持ち物は？")));
  }

  @ParameterizedTest
  @CsvSource({
    "device_per_minute, 7, rate_limited_device",
    "link_per_minute, 23, rate_limited_link",
    "link_per_day, 31, rate_limited_link_daily",
    "daily_questions, 37, rate_limited_school_daily"
  })
  void eachLimitAdmitsExactlyWhatItAllows(String limit, long allowed, String refusal) {
    school.limit(limit, allowed);

    assertThat(AtOnce.outcomes(race(200, Questions::untilNotBusy)))
        .isEqualTo(Map.of("done", allowed, refusal, 200 - allowed));
    assertThat(APP.model.callCount()).isEqualTo(allowed);
    assertThat(school.ledger()).hasSize((int) allowed);
  }

  @Test
  void moneyForTwentyQuestionsPaysForExactlyTwenty() {
    school.monthlyLimit("22.4256");
    APP.model.script(call -> Script.start().text("Yes.").finish(Script.Finish.STOP, WORST_CASE));

    var outcomes = AtOnce.outcomes(race(200));

    assertThat(outcomes).containsEntry("done", 20L);
    assertThat(outcomes.keySet()).isSubsetOf("done", "busy", "spend_limit_reached");
    assertThat(school.counters()).isEqualTo("22425600|0|20");
  }

  @Test
  void moneyForThreeHoldsLetsThreeSlowQuestionsReachTheModel() {
    school.monthlyLimit("3.4");
    var finish = new CountDownLatch(1);
    APP.model.script(
        call -> Script.start().text("Yes.").await(finish).finish(Script.Finish.STOP, WORST_CASE));

    var questions = race(50);
    await()
        .atMost(Duration.ofSeconds(25))
        .until(() -> questions.stream().filter(CompletableFuture::isDone).count() == 47);
    finish.countDown();

    assertThat(AtOnce.outcomes(questions)).isEqualTo(Map.of("done", 3L, "busy", 47L));
    assertThat(AtOnce.outcomes(race(10))).isEqualTo(Map.of("spend_limit_reached", 10L));
    assertThat(APP.model.callCount()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "month_spend, spent_micros",
    "month_spend, estimated_micros",
    "month_spend, held_micros",
    "month_spend, questions",
    "day_spend, spent_micros",
    "day_spend, questions",
    "link_day, questions"
  })
  void theCheckAfterEachTestSeesACounterThatIsTamperedWith(String table, String counter) {
    assertThat(AtOnce.outcomes(race(2))).isEqualTo(Map.of("done", 2L));
    String tamper = "UPDATE %s SET %s = %2$s + ? WHERE school_id = ?".formatted(table, counter);

    APP.db.sql(tamper, 1, school.id);
    var miscounts = APP.miscounts();
    APP.db.sql(tamper, -1, school.id);

    assertThat(miscounts)
        .singleElement()
        .asString()
        .startsWith(school.id + ": " + table + "." + counter);
  }
}
