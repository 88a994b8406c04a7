package org.asunani.student.chat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_MAX_OUTPUT_TOKENS;
import static org.asunani.config.Setting.ASUNANI_MODEL_TIMEOUT_MS;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.testing.Devices.classmateOf;
import static org.asunani.testing.Devices.movedTo;
import static org.asunani.testing.Questions.distinct;
import static org.awaitility.Awaitility.await;

import io.grpc.Status;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.asunani.emulator.Script;
import org.asunani.emulator.Script.Finish;
import org.asunani.emulator.Tokens;
import org.asunani.student.pool.StreamConnection;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.InBothModes;
import org.asunani.testing.StudentProcess;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(1) // Slow, so it starts first.
class StreamTest extends InBothModes {
  private List<String> savedAnswers() {
    return app.db.sql("SELECT answer FROM message WHERE school_id = ?", school.id);
  }

  @Test
  void anAnswerStreamsCitesItsNoticeAndIsSavedBeforeDone() {
    var result = student.ask(QUESTION);

    assertThat(result.outcome()).isEqualTo("done");
    assertThat(result.frames().size()).isGreaterThan(2);
    assertThat(result.text()).contains("エプロン");
    assertThat(result.sourceKeys()).containsExactly("cook");
    assertThat(app.db.sql("SELECT id, answer FROM message WHERE school_id = ?", school.id))
        .containsExactly(result.last().data().get("messageId").getAsString() + "|" + result.text());
    assertThat(app.model.calls().get(0).school()).isEqualTo(school.id);
  }

  @Test
  void aModelThatIsSilentOrStopsHalfwayFailsAtTheDeadline() {
    // Long enough for a loaded machine to connect and send the calls.
    useInstance(env -> env.with(ASUNANI_MODEL_TIMEOUT_MS, 5000));
    app.model.script(
        call -> call.number() == 1 ? Script.start().hang() : Script.start().text("Bring ").hang());

    var questions = AtOnce.start(2, i -> classmateOf(student).ask(distinct(QUESTION)));

    assertThat(AtOnce.outcomes(questions)).isEqualTo(Map.of("model_failed", 2L));

    assertThat(school.ledger()).containsExactly(THE_HOLD, THE_HOLD);
    assertThat(app.model.callCount()).isEqualTo(2);
  }

  @Test
  void goodChunksThenAnErrorOrABareEndFailWithNoRetry() {
    Script twoChunks = Script.start().text("Bring ").text("an apron");
    for (Script broken : List.of(twoChunks.fail(Status.Code.RESOURCE_EXHAUSTED), twoChunks)) {
      app.model.script(call -> broken);
      var result = student.ask(QUESTION);
      assertThat(result.text()).isEqualTo("Bring an apron");
      assertThat(result.outcome()).isEqualTo("model_failed");
    }

    assertThat(app.model.callCount()).isEqualTo(2);
    assertThat(school.ledger()).containsExactly(THE_HOLD, THE_HOLD);
    assertThat(savedAnswers()).isEmpty();
  }

  @Test
  void aCapUsedUpWithNoTextAndABlockedPromptAreBothCharged() {
    app.model.script(call -> Script.start().finish(Finish.MAX_TOKENS, new Tokens(100, 0, 0, 1024)));
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("model_failed");
    app.model.script(call -> Script.start().finish(Finish.PROMPT_BLOCKED, Tokens.of(100, 0)));
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("blocked");

    assertThat(school.ledger()).containsExactly("charged|388500", "charged|4500");
  }

  @Test
  void anAnswerCutByTheOutputCapIsDoneAndSaysSo() {
    app.model.script(call -> Script.start().text("Bring an").finish(Finish.MAX_TOKENS));
    assertThat(student.ask(QUESTION).last().data().get("truncated").getAsBoolean()).isTrue();
  }

  @Test
  void aBareMarkerThatTheNoticesDoNotTellIsPutIntoWordsAndReachesTheTeachers() {
    app.model.script(call -> Script.saying("[[none]]"));
    var result = student.ask("When is the school festival?");

    assertThat(result.text()).startsWith("The notices do not say");
    assertThat(result.last().data().get("unanswered").getAsBoolean()).isTrue();
    assertThat(app.db.sql("SELECT unanswered FROM message WHERE school_id = ?", school.id))
        .containsExactly("t");
  }

  @Test
  void anyTextStaysWholeOnTheWireInTheDatabaseAndOutOfTheLog() throws IOException {
    String awkward = "一行目\r\n\ndata: {}\n\nevent: done\n😀<script>alert(1)</script>\u2028end";
    app.model.script(call -> Script.saying(awkward, "\0", "!"));
    try (var latin1 = StudentProcess.start(app.studentEnv())) {
      var result = movedTo(student, latin1.port()).ask("調理実習\0の😀持ち物");
      assertThat(result.text()).isEqualTo(awkward + "!");
      assertThat(app.db.sql("SELECT question, answer FROM message WHERE school_id = ?", school.id))
          .containsExactly("調理実習の😀持ち物|" + awkward + "!");

      app.model.script(call -> Script.start().fail(Status.Code.NOT_FOUND));
      assertThat(movedTo(student, latin1.port()).ask(QUESTION).outcome()).isEqualTo("model_failed");
      assertThat(school.ledger()).endsWith("released|0");

      assertThat(latin1.output())
          .contains("\"outcome\":\"done\"", "\"costMicros\"", "\"firstWordMs\"", school.id)
          .contains("gemini-3.5-flash-lite")
          .doesNotContain("調理実習", "script", student.code(), student.device());
    }
  }

  @Test
  void aStudentWhoLeavesIsChargedTheReportedUsageOnce() throws IOException {
    var gone = new CountDownLatch(1);
    Script reply = Script.start().text("Bring ").await(gone);
    for (int i = 0; i < 5; i++) {
      reply = reply.text("more ").pause(Duration.ofMillis(10));
    }
    Script whole = reply.finish(Finish.STOP, Tokens.of(100, 10));
    app.model.script(call -> whole);

    try (Socket socket = sendAndReadNothing()) {
      var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).lines();
      assertThat(lines.anyMatch(line -> line.contains("Bring"))).isTrue();
      socket.setSoLinger(true, 0);
    }
    gone.countDown();

    await().atMost(PATIENTLY).until(school::ledger, List.of("charged|8250")::equals);
  }

  @Test
  void aClientThatNeverReadsDoesNotKeepItsConnection() throws IOException {
    useInstance(env -> env.with(ASUNANI_MAX_OUTPUT_TOKENS, 65_536));
    // Six megabytes once escaped: more than the kernel will buffer for the socket.
    Script reply = Script.start();
    for (int i = 0; i < 10; i++) {
      reply = reply.text("\1".repeat(100_000));
    }
    Script whole = reply.finish(Finish.STOP, Tokens.of(100, 10));
    app.model.script(call -> whole);

    try (Socket stillOpen = sendAndReadNothing()) {
      await().atMost(PATIENTLY).until(school::ledger, List.of("charged|8250")::equals);
      assertThat(stillOpen.isClosed()).isFalse();
    }
  }

  private Socket sendAndReadNothing() throws IOException {
    String body = "{\"question\":\"what do I bring tomorrow\"}";
    var socket = new Socket();
    socket.setReceiveBufferSize(1024);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), student.port()));
    String request =
        "POST /api/chat HTTP/1.1\r\nHost: test\r\nContent-Type: application/json\r\n"
            + "X-Class-Link: %s\r\nContent-Length: %d\r\n\r\n"
                .formatted(student.code(), body.length());
    socket.getOutputStream().write((request + body).getBytes(UTF_8));
    return socket;
  }

  @Test
  void fortyClassmatesStreamTogetherAndNoneHoldsARow() {
    boolean held = mode == StreamConnection.HELD;
    var instance = useInstance(env -> env.with(ASUNANI_POOL_SIZE, held ? 44 : 2));
    var finish = new CountDownLatch(1);
    app.model.script(call -> Script.start().text("Bring ").await(finish).finish());

    var questions = AtOnce.start(40, i -> classmateOf(student).ask(distinct(QUESTION)));
    awaitModelCalls(40);

    assertThat(instance.borrowedConnections()).isEqualTo(held ? 40 : 0);
    assertThat(
            app.db.sql(
                """
                SELECT pid FROM pg_stat_activity WHERE datname = current_database()
                  AND state = 'idle in transaction'
                """))
        .hasSize(held ? 40 : 0);
    // A transaction gets an id only once it writes or locks a row.
    assertThat(
            app.db.sql(
                """
                SELECT pid FROM pg_stat_activity WHERE datname = current_database()
                  AND backend_type = 'client backend' AND backend_xid IS NOT NULL
                """))
        .isEmpty();
    finish.countDown();
    assertThat(AtOnce.outcomes(questions)).isEqualTo(Map.of("done", 40L));
  }

  @Test
  void anAnswerThatCannotBeSavedIsSettledAloneAndIsNotDone() {
    app.model.script(
        call -> Script.start().text("unsavable").finish(Finish.STOP, Tokens.of(100, 10)));
    app.db.sql("ALTER TABLE message ADD CHECK (answer <> 'unsavable')");

    assertThat(student.ask(QUESTION).outcome()).isEqualTo("internal");
    assertThat(school.ledger()).containsExactly("charged|8250");
    assertThat(savedAnswers()).isEmpty();
  }

  @Test
  void followUpsBelongToOneDeviceLinkAndConversationAndLapse() {
    student.ask(QUESTION);

    assertThat(historyOf(() -> student.ask("いつ？"))).containsExactly(QUESTION);
    assertThat(historyOf(() -> classmateOf(student).ask(distinct("いつ？")))).isEmpty();
    var otherLink = new StudentClient(student.port(), school.code("1-A"), student.device());
    assertThat(historyOf(() -> otherLink.ask(distinct("いつ？")))).isEmpty();
    assertThat(historyOf(() -> student.send("{\"question\":\"いつ？\",\"conversation\":\"2\"}")))
        .isEmpty();
    app.clock.advance(Duration.ofMinutes(15));
    assertThat(historyOf(() -> student.ask(distinct("いつ？")))).isEmpty();
  }

  private List<String> historyOf(Runnable question) {
    app.model.reset();
    question.run();
    return app.model.calls().get(0).prompt().history().stream()
        .map(turn -> turn.question().replaceFirst("(?s).*\\[\\[question]]\n", ""))
        .toList();
  }

  @Test
  void personalDetailsReachNeitherTheModelNorTheDatabase() {
    student.ask("調理実習の持ち物を 090-0000-1234 に教えて");

    assertThat(app.model.calls().get(0).prompt().message()).doesNotContain("1234");
    assertThat(app.db.sql("SELECT question FROM message WHERE school_id = ?", school.id))
        .singleElement()
        .asString()
        .contains("調理実習の持ち物")
        .doesNotContain("1234");
  }
}
