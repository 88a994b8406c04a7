package org.asunani.student.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_CONNECTION_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_MAX_INSTANCES;
import static org.asunani.config.Setting.ASUNANI_PEER_CONNECTIONS;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.config.Setting.ASUNANI_SURGE;
import static org.asunani.testing.Devices.classmateOf;
import static org.asunani.testing.Questions.distinct;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.asunani.emulator.Script;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.TcpProxy;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An instance whose pool is kept at one connection until the test lets it fill. */
class ColdStartTest {
  private static final String QUESTION = "調理実習の持ち物は？";
  private static final Duration PATIENTLY = Duration.ofSeconds(60);
  private static final int POOL = 44;

  final CountDownLatch mayFill = new CountDownLatch(1);
  final AtomicInteger logins = new AtomicInteger();
  final AtomicInteger idleLimitsSet = new AtomicInteger();
  final TestDeployment app = new TestDeployment();
  final TcpProxy proxy = new TcpProxy(0, app.db.port(), this::holdBackAllButTheFirst);
  StudentClient student;

  /** The others may log in and take a seat, and then say nothing more. */
  private UnaryOperator<String> holdBackAllButTheFirst() {
    int number = logins.incrementAndGet();
    var heldBack = new AtomicBoolean(number > POOL);
    return sent -> {
      if (heldBack.getAndSet(number > 1 && sent.contains("pg_try_advisory_lock"))) {
        assertThat(Uninterruptibles.awaitUninterruptibly(mayFill, PATIENTLY)).isTrue();
      }
      if (sent.contains("SET idle_session_timeout")) {
        idleLimitsSet.incrementAndGet();
      }
      return sent;
    };
  }

  private void start(int borrowTimeoutMillis) {
    var school = app.newSchool().unhurried().notice("cook", "調理実習", "エプロン");
    var instance =
        app.startInstance(
            env ->
                TestDeployment.toleratingSilence(app.db.through(proxy.port(), env))
                    .with(ASUNANI_POOL_SIZE, POOL)
                    .with(ASUNANI_CONNECTION_TIMEOUT_MS, borrowTimeoutMillis)
                    .with(ASUNANI_MAX_INSTANCES, 1)
                    .with(ASUNANI_PEER_CONNECTIONS, 0)
                    .with(ASUNANI_SURGE, 1));
    student = StudentClient.of(instance.port(), school.code("1-A"));
  }

  @AfterEach
  void stop() throws IOException {
    mayFill.countDown();
    try (proxy) {
      app.close();
    }
  }

  @Test
  void theFirstQuestionIsAnsweredBeforeThePoolIsFull() {
    start(10_000);

    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");
  }

  @Test
  void theServerCanFreeTheSeatsThatThePoolHasNotTakenOver() {
    start(10_000);

    assertThat(idleLimitsSet).hasValue(POOL);
  }

  @Test
  void aClassThatArrivesBeforeThePoolIsFullStreamsTogether() {
    start(250);
    var finish = new CountDownLatch(1);
    app.model.script(call -> Script.start().text("Bring ").await(finish).finish());

    var questions = AtOnce.start(40, i -> classmateOf(student).ask(distinct(QUESTION)));
    await().atMost(PATIENTLY).until(() -> app.model.callCount() == 1);
    // The second question waits for longer than a full pool would let it.
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(500));
    mayFill.countDown();
    await().atMost(PATIENTLY).until(() -> app.model.callCount() == 40);
    finish.countDown();

    assertThat(AtOnce.outcomes(questions)).isEqualTo(Map.of("done", 40L));
  }
}
