package org.asunani.student.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_CONCURRENCY;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.config.Setting.ASUNANI_REQUEST_SLOTS;
import static org.asunani.testing.Devices.classmateOf;
import static org.asunani.testing.Devices.movedTo;
import static org.asunani.testing.Questions.distinct;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.asunani.emulator.Script;
import org.asunani.link.LinkCode;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.Http;
import org.asunani.testing.InBothModes;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Order(1) // Slow, so it starts first.
class PoolPressureTest extends InBothModes {
  private static final int FLOOD_THREADS = 30;
  private static final int MOST_REQUESTS_EACH = 5000;

  @ParameterizedTest
  @ValueSource(ints = {10, 11, 100})
  void withRoomForTenEveryQuestionEndsAndTheRefusedCostNothing(int asked) {
    useInstance(env -> env.with(ASUNANI_POOL_SIZE, 12).with(ASUNANI_CONCURRENCY, 10));
    var finish = new CountDownLatch(1);
    app.model.script(call -> Script.start().text("Bring ").await(finish).finish());

    var questions = AtOnce.start(asked, i -> classmateOf(student).ask(distinct(QUESTION)));
    awaitModelCalls(10);
    await()
        .atMost(PATIENTLY)
        .until(() -> questions.stream().filter(CompletableFuture::isDone).count() == asked - 10);
    finish.countDown();

    assertThat(AtOnce.outcomes(questions))
        .isEqualTo(asked == 10 ? Map.of("done", 10L) : Map.of("done", 10L, "busy", asked - 10L));
    assertThat(school.ledger()).hasSize(10);
    assertThat(school.counters()).endsWith("|0|10");
  }

  @Test
  void aSchoolsStuckLockCostsOneConnectionAndNoOtherSchoolsQuestion() throws SQLException {
    var neighbour = app.newSchool().unhurried().student("1-A");
    try (Connection ignored = lockTheGate()) {
      var refusals =
          whileFlooding(
              () -> classmateOf(student).ask(distinct(QUESTION)).outcome(),
              () -> {
                assertThat(neighbour.ask(distinct(QUESTION)).outcome()).isEqualTo("done");
                assertThat(
                        app.db.number(
                            "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"))
                    .isLessThanOrEqualTo(1);
              });
      assertThat(refusals).containsOnly("quota_unavailable");
    }
    assertThat(school.ledger()).isEmpty();
    assertThat(student.ask(distinct(QUESTION)).outcome()).isEqualTo("done");
  }

  @Test
  void answersWaitingToSettleAtAStuckLockGiveThePoolBackAndThenFinish() throws SQLException {
    var neighbour =
        movedTo(
            app.newSchool().student("1-A"),
            useInstance(env -> env.with(ASUNANI_CONCURRENCY, 4).with(ASUNANI_POOL_SIZE, 5)).port());
    var finish = new CountDownLatch(1);
    app.model.script(call -> Script.start().text("Bring ").await(finish).finish());
    var questions = AtOnce.start(4, i -> classmateOf(student).ask(distinct(QUESTION)));
    awaitModelCalls(4);

    try (Connection ignored = lockTheGate()) {
      finish.countDown();
      assertThat(neighbour.ask(distinct(QUESTION)).outcome()).isEqualTo("done");
      assertThat(questions).noneMatch(CompletableFuture::isDone);
    }
    assertThat(AtOnce.outcomes(questions)).isEqualTo(Map.of("done", 4L));
  }

  private Connection lockTheGate() throws SQLException {
    Connection holder = DriverManager.getConnection(app.db.superuserUrl());
    holder.setAutoCommit(false);
    try (var lock =
        holder.prepareStatement("SELECT FROM school_gate WHERE school_id = ? FOR UPDATE")) {
      lock.setString(1, school.id);
      lock.execute();
    }
    return holder;
  }

  @Test
  void aLeakedLinksFloodStopsAtItsLimitAndSparesOtherSchools() {
    school.limit("link_per_minute", 5);
    var neighbour = app.newSchool().unhurried().student("1-A");

    var outcomes =
        whileFlooding(
            () -> classmateOf(student).ask(distinct(QUESTION)).outcome(),
            () -> assertThat(neighbour.ask(distinct(QUESTION)).outcome()).isEqualTo("done"));

    assertThat(outcomes).containsOnly("done", "rate_limited_link");
    assertThat(school.ledger()).hasSize(5);
  }

  @Test
  void aFloodOfSearchesIsRefusedAndToldOfWhileClassmatesReadAndAsk() {
    String floods = "SELECT count(*) FROM link_flood WHERE school_id = ?";
    var outcomes =
        whileFlooding(
            () -> statusOfSearch(student),
            () -> {
              await().atMost(PATIENTLY).until(() -> app.db.number(floods, school.id) == 1);
              assertThat(Http.get(classmateOf(student), "/api/class").statusCode()).isEqualTo(200);
              assertThat(Http.get(classmateOf(student), "/api/notices").statusCode())
                  .isEqualTo(200);
              assertThat(student.ask(distinct(QUESTION)).outcome()).isEqualTo("done");
            });

    assertThat(outcomes).containsOnly("200", "429");
  }

  @Test
  void whileEveryAnswerHangsOtherSchoolsReadAndGetHelpAndFurtherQuestionsAreBusy() {
    var other = app.newSchool().notice("trip", "遠足", "お弁当");
    app.db.sql("INSERT INTO helpline VALUES (?, 1, '保健室', '03-1234-5678', '')", other.id);
    // Ten request slots, of which questions may have eight.
    int port =
        useInstance(
                env ->
                    env.with(ASUNANI_POOL_SIZE, 5)
                        .with(ASUNANI_CONCURRENCY, 4)
                        .with(ASUNANI_REQUEST_SLOTS, 10))
            .port();
    var neighbour = movedTo(other.student("1-A"), port);
    var finish = new CountDownLatch(1);
    app.model.script(call -> Script.start().text("Bring ").await(finish).finish());
    var questions = AtOnce.start(40, i -> classmateOf(student).ask(distinct(QUESTION)));
    awaitModelCalls(4);
    await()
        .atMost(PATIENTLY)
        .until(() -> questions.stream().filter(question -> !question.isDone()).count() <= 8);

    assertThat(Http.get(neighbour, "/").statusCode()).isEqualTo(200);
    assertThat(Http.get(neighbour, "/api/class").statusCode()).isEqualTo(200);
    assertThat(Http.search(neighbour, "遠足")).containsExactly("trip");
    assertThat(neighbour.ask("もう死にたい").last().data().toString()).contains("03-1234-5678");
    assertThat(app.db.sql("SELECT times FROM help_call WHERE school_id = ?", other.id))
        .containsExactly("1");
    var refused = neighbour.ask(distinct(QUESTION));
    assertThat(refused.outcome()).isEqualTo("busy");
    assertThat(refused.last().data().get("retryAfterSeconds").getAsInt()).isPositive();
    assertThat(other.ledger()).isEmpty();

    finish.countDown();
    assertThat(AtOnce.outcomes(questions)).containsOnlyKeys("done", "busy");
  }

  @Test
  void aClassOfFortyIsAnsweredOnAPoolOfFortyThoughFourOfItAreKept() {
    useInstance(env -> env.with(ASUNANI_POOL_SIZE, 40));
    waitLongerAtTheGate();
    var finish = new CountDownLatch(1);
    app.model.script(call -> Script.start().text("Bring ").await(finish).finish());

    var questions =
        new ArrayList<>(AtOnce.start(36, i -> classmateOf(student).ask(distinct(QUESTION))));
    awaitModelCalls(36);
    // Only now, or admitting the others would use up their wait for an answer slot.
    questions.addAll(AtOnce.start(4, i -> classmateOf(student).ask(distinct(QUESTION))));
    int streaming = mode == StreamConnection.HELD ? 36 : 40;
    await()
        .atMost(PATIENTLY)
        .during(Duration.ofMillis(300))
        .until(() -> app.model.callCount() == streaming);
    finish.countDown();

    assertThat(AtOnce.outcomes(questions)).isEqualTo(Map.of("done", 40L));
  }

  @Test
  void aFloodOfInventedCodesDoesNotShutOutALinkThatIsNewToTheInstance() {
    var outcomes =
        whileFlooding(
            () ->
                StudentClient.of(student.port(), LinkCode.random().printed())
                    .ask(distinct(QUESTION))
                    .outcome(),
            () ->
                assertThat(school.student("1-B").ask(distinct(QUESTION)).outcome())
                    .isEqualTo("done"));
    assertThat(outcomes).containsOnly("link_gone");
  }

  private static String statusOfSearch(StudentClient client) {
    try {
      var http = client.open("/api/notices?q=apron", null);
      int status = http.getResponseCode();
      (status == 200 ? http.getInputStream() : http.getErrorStream()).close();
      return Integer.toString(status);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs the check ten times under the flood, and returns the ways in which its requests ended. */
  private static List<String> whileFlooding(Supplier<String> request, Runnable check) {
    var over = new AtomicBoolean();
    var begun = new CountDownLatch(FLOOD_THREADS);
    var flood =
        AtOnce.start(
            FLOOD_THREADS,
            thread -> {
              var outcomes = new HashSet<>(List.of(request.get()));
              begun.countDown();
              for (int i = 0; i < MOST_REQUESTS_EACH && !over.get(); i++) {
                outcomes.add(request.get());
                // Still many times any limit, and it leaves the check some CPU.
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
              }
              return outcomes;
            });
    try {
      await().atMost(PATIENTLY).until(() -> begun.getCount() == 0);
      for (int i = 0; i < 10; i++) {
        check.run();
      }
    } finally {
      over.set(true);
    }
    return AtOnce.results(flood).stream().flatMap(Set::stream).distinct().toList();
  }
}
