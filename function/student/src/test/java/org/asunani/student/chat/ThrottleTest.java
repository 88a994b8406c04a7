package org.asunani.student.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.testing.Devices.classmateOf;
import static org.asunani.testing.Questions.distinct;
import static org.awaitility.Awaitility.await;

import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.asunani.emulator.Script;
import org.asunani.student.pool.StreamConnection;
import org.asunani.testbed.ChatResult;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.InBothModes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(1) // Slow, so it starts first.
class ThrottleTest extends InBothModes {
  private static final Script THROTTLED = Script.start().fail(Status.Code.RESOURCE_EXHAUSTED);

  private final CountDownLatch goOn = new CountDownLatch(1);

  @BeforeEach
  void startInstance() {
    useInstance(env -> env);
    app.model.script(call -> THROTTLED);
  }

  private List<ChatResult> askAtOnce(int students) {
    return AtOnce.results(
        AtOnce.start(students, i -> classmateOf(student).ask(distinct(QUESTION))));
  }

  private long ratesUsed() {
    return app.db.number(
        "SELECT coalesce(sum(questions), 0) FROM minute_rate WHERE school_id = ?", school.id);
  }

  @Test
  void aClassIsToldToWaitMakesFewCallsAndIsAnsweredWithinItsLimits() {
    // An answer slot for each, so that only the throttle can say "busy".
    if (mode == StreamConnection.HELD) {
      useInstance(env -> env.with(ASUNANI_POOL_SIZE, 44));
    }
    waitLongerAtTheGate();
    school.limit("device_per_minute", 1).limit("link_per_minute", 40);
    school.limit("link_per_day", 40).limit("daily_questions", 40);
    List<StudentClient> all = Stream.generate(() -> classmateOf(student)).limit(40).toList();

    // Until the first refusals are back, nothing tells the instance that it is throttled.
    assertThat(AtOnce.outcomes(AtOnce.start(8, i -> all.get(i).ask(distinct(QUESTION)))))
        .isEqualTo(Map.of("busy", 8L));
    long calls = app.model.callCount();
    assertThat(AtOnce.results(AtOnce.start(40, i -> all.get(i).ask(distinct(QUESTION)))))
        .extracting(each -> each.outcome() + " " + each.last().data().get("retryAfterSeconds"))
        .containsOnly("busy 3");
    assertThat(school.ledger()).hasSizeBetween(5, 8).containsOnly("released|0");
    assertThat(app.model.callCount()).isEqualTo(calls);

    app.model.reset();
    app.clock.advance(Duration.ofSeconds(3));
    assertThat(AtOnce.outcomes(AtOnce.start(40, i -> all.get(i).ask(distinct(QUESTION)))))
        .isEqualTo(Map.of("done", 40L));
  }

  @Test
  void followersAreToldToWaitTooAndUseNoneOfTheirRates() {
    app.model.script(call -> Script.start().await(goOn).then(THROTTLED));
    var asking = AtOnce.start(5, i -> classmateOf(student).ask(QUESTION));
    await().atMost(PATIENTLY).until(() -> ratesUsed() == 10);
    goOn.countDown();

    assertThat(AtOnce.outcomes(asking)).isEqualTo(Map.of("busy", 5L));
    assertThat(school.ledger()).containsExactly("released|0");
    assertThat(ratesUsed()).isZero();
  }

  @Test
  void oneCallGoesAtATimeAndTheFirstWordOfOneThatPassesLetsEveryoneCall() {
    askAtOnce(8);
    int tried = school.ledger().size();
    app.clock.advance(Duration.ofMillis(500));
    assertThat(askAtOnce(8)).extracting(ChatResult::outcome).containsOnly("busy");
    assertThat(school.ledger()).hasSize(tried + 1);

    app.model.reset();
    app.model.script(
        call ->
            call.number() == 1
                ? Script.start().text("Bring ").await(goOn).finish()
                : Script.saying("A towel."));
    app.clock.advance(Duration.ofMillis(500));
    var passing = AtOnce.start(() -> student.ask(QUESTION));
    awaitModelCalls(1);
    await().atMost(PATIENTLY).until(() -> askAtOnce(1).get(0).outcome(), "done"::equals);
    assertThat(askAtOnce(8)).extracting(ChatResult::outcome).containsOnly("done");
    goOn.countDown();
    assertThat(passing.join().outcome()).isEqualTo("done");
  }

  @Test
  void aThrottleThatLastsAMinuteIsAnOutage() {
    askAtOnce(8);
    for (int seconds : new int[] {20, 20, 19}) {
      app.clock.advance(Duration.ofSeconds(seconds));
      student.ask(QUESTION);
    }
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("busy");

    app.clock.advance(Duration.ofSeconds(1));
    student.ask(QUESTION);
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("model_failed");

    app.model.reset();
    app.clock.advance(Duration.ofSeconds(15));
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
  }

  @Test
  void twoShortThrottlesAnHourApartAreNoOutage() {
    askAtOnce(8);
    app.clock.advance(Duration.ofHours(1));

    assertThat(student.ask(QUESTION).outcome()).isEqualTo("busy");

    app.model.reset();
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
  }
}
