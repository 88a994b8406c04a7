package org.asunani.student.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_CONCURRENCY;
import static org.asunani.config.Setting.ASUNANI_MODEL;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.config.Setting.ASUNANI_SHARED_ANSWERS;
import static org.asunani.testing.Devices.classmateOf;
import static org.asunani.testing.Devices.movedTo;
import static org.asunani.testing.Questions.distinct;
import static org.awaitility.Awaitility.await;

import io.grpc.Status;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import org.asunani.emulator.Script;
import org.asunani.emulator.Script.Finish;
import org.asunani.student.pool.StreamConnection;
import org.asunani.testbed.ChatResult;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.Http;
import org.asunani.testing.InBothModes;
import org.asunani.testing.TcpProxy;
import org.asunani.testing.TcpProxy.Mishap;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.Test;

/** Classmates who ask the same, on the usual instance and on a second one. */
class SharedAnswersTest extends InBothModes {

  private final CountDownLatch goOn = new CountDownLatch(1);

  private StudentClient elsewhere() {
    return movedTo(classmateOf(student), app.secondStudent().port());
  }

  /** Whether the question was answered without a call to the model. */
  private boolean shared(StudentClient asker, String question) {
    long calls = app.model.callCount();
    assertThat(asker.ask(question).outcome()).isEqualTo("done");
    return app.model.callCount() == calls;
  }

  private List<String> rows(String sql) {
    return app.db.sql(sql, school.id);
  }

  /** Each admission counts once for its link and once for its device. */
  private void awaitAdmitted(int questions) {
    await()
        .pollInterval(Duration.ofMillis(10))
        .atMost(PATIENTLY)
        .until(
            () -> rows("SELECT sum(questions) / 2 FROM minute_rate WHERE school_id = ?"),
            List.of(String.valueOf(questions))::equals);
  }

  /** Three classmates on one stream, which ends in this way once they have all joined it. */
  private List<ChatResult> together(Script ending) {
    app.model.script(call -> Script.start().await(goOn).then(ending));
    var asking = AtOnce.start(3, i -> classmateOf(student).ask(QUESTION));
    awaitAdmitted(3);
    goOn.countDown();
    List<ChatResult> results = AtOnce.results(asking);
    assertThat(school.ledger()).hasSize(1);
    app.model.reset();
    return results;
  }

  private static void markWrong(StudentClient student, ChatResult answer) {
    String body = "{\"messageId\":" + answer.last().data().get("messageId") + "}";
    assertThat(Http.post(student, "/api/feedback", body).statusCode()).isEqualTo(204);
  }

  @Test
  void fortyAtOnceOnAColdPoolOfTenMakeOneCallAndEachHasTheWholeAnswer() {
    var instance = useInstance(env -> env.with(ASUNANI_POOL_SIZE, 10));
    app.model.script(call -> Script.start().text("エプロン").await(goOn).text("です[[1]]").finish());

    var asking = AtOnce.start(40, i -> classmateOf(student).ask(QUESTION + "？".repeat(i)));
    awaitAdmitted(40);
    int ofTheFirst = mode == StreamConnection.HELD ? 1 : 0;
    await().atMost(PATIENTLY).until(() -> instance.borrowedConnections() == ofTheFirst);
    goOn.countDown();
    var results = new ArrayList<>(AtOnce.results(asking));
    results.add(elsewhere().ask(" 調理実習 の持ち物は"));

    assertThat(app.model.callCount()).isOne();
    assertThat(results).extracting(ChatResult::text).containsOnly("エプロンです");
    var lastFrames = results.stream().map(result -> result.last().data()).toList();
    assertThat(rows("SELECT id FROM message WHERE school_id = ? AND answer = 'エプロンです'"))
        .containsExactlyInAnyOrderElementsOf(
            lastFrames.stream().map(data -> data.remove("messageId").getAsString()).toList());
    assertThat(lastFrames)
        .extracting(Object::toString)
        .containsOnly("{\"sources\":[{\"key\":\"cook\",\"title\":\"調理実習\"}]}");
    assertThat(school.ledger()).hasSize(1);
    assertThat(rows("SELECT questions FROM link_day WHERE school_id = ?")).containsExactly("1");
  }

  @Test
  void aSharedAnswerNeedsNoMoneyOrSlotButPassesEveryOtherGate() {
    student.ask(QUESTION);
    school.monthlyLimit("0").limit("daily_questions", 0).limit("link_per_day", 0);
    assertThat(shared(elsewhere(), QUESTION)).isTrue();

    school.limit("link_per_minute", 2);
    assertThat(elsewhere().ask(QUESTION).outcome()).isEqualTo("rate_limited_link");
    school.limit("device_per_minute", 0);
    assertThat(elsewhere().ask(QUESTION).outcome()).isEqualTo("rate_limited_device");
    school.pause();
    assertThat(elsewhere().ask(QUESTION).outcome()).isEqualTo("paused");
    school.revokeLinks("1-A");
    assertThat(elsewhere().ask(QUESTION).outcome()).isEqualTo("link_gone");
    assertThat(rows("SELECT FROM message WHERE school_id = ?")).hasSize(2);
  }

  @Test
  void itIsServedWhileEverySlotIsTakenAndWhileTheBreakerIsOpen() {
    useInstance(env -> env.with(ASUNANI_CONCURRENCY, 1));
    student.ask(QUESTION);
    app.model.script(call -> Script.start().text("…").await(goOn).fail(Status.Code.INTERNAL));
    var hanging = AtOnce.start(() -> classmateOf(student).ask(distinct(QUESTION)));
    awaitModelCalls(2);
    assertThat(shared(classmateOf(student), QUESTION)).isTrue();

    goOn.countDown();
    hanging.join();
    for (int i = 0; i < 5; i++) {
      assertThat(classmateOf(student).ask(distinct(QUESTION)).outcome()).isEqualTo("model_failed");
    }
    assertThat(app.model.callCount()).isEqualTo(6);
    assertThat(shared(classmateOf(student), QUESTION)).isTrue();
  }

  @Test
  void howTheFirstStudentTypedItShapesNoPromptButStaysInTheirMessage() {
    List<String> typed = List.of("あした何がいる？", "あ し た 何 が い る" + "。".repeat(480));
    for (String question : typed) {
      classmateOf(student).ask(question);
      rows("DELETE FROM shared_answer WHERE school_id = ?");
    }
    assertThat(app.model.calls().get(1).prompt()).isEqualTo(app.model.calls().get(0).prompt());
    assertThat(rows("SELECT question FROM message WHERE school_id = ?")).hasSameElementsAs(typed);
  }

  @Test
  void whoIsQueuedWhenAClassmateTakesTheLastSlotFollowsAtOnce() {
    useInstance(env -> env.with(ASUNANI_CONCURRENCY, 1));
    var placeFree = new CountDownLatch(1);
    app.model.script(call -> Script.start().text("…").await(placeFree).finish());
    var ahead = AtOnce.start(() -> student.ask(distinct(QUESTION)));
    awaitModelCalls(1);
    app.model.script(call -> Script.start().text("エプロン").await(goOn).finish());

    var asking = AtOnce.start(10, i -> classmateOf(student).ask(QUESTION));
    await().during(Duration.ofMillis(200)).until(() -> app.model.callCount() == 1);
    placeFree.countDown();
    awaitAdmitted(11);
    goOn.countDown();

    assertThat(ahead.join().outcome()).isEqualTo("done");
    assertThat(AtOnce.outcomes(asking)).isEqualTo(Map.of("done", 10L));
    assertThat(app.model.callCount()).isEqualTo(2);
  }

  @Test
  void aFollowersMessageIsSavedAfterAFailureThatPasses() {
    // A sequence counts the tries, since it is not rolled back with them.
    app.db.sql("CREATE SEQUENCE tries");
    app.db.sql("GRANT USAGE ON tries TO PUBLIC");
    app.db.sql(
        """
        CREATE FUNCTION stuck_once() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          IF nextval('tries') = 1 THEN RAISE lock_not_available; END IF;
          RETURN NEW;
        END $$
        """);
    app.db.sql(
        """
        CREATE TRIGGER stuck BEFORE INSERT ON message FOR EACH ROW
        WHEN (NEW.copy_of IS NOT NULL AND NEW.school_id = '%s') EXECUTE FUNCTION stuck_once()
        """
            .formatted(school.id));

    assertThat(together(Script.saying("エプロン")))
        .extracting(ChatResult::outcome)
        .containsOnly("done");
    assertThat(app.db.number("SELECT last_value FROM tries")).isEqualTo(3);
    assertThat(rows("SELECT FROM message WHERE school_id = ?")).hasSize(3);
  }

  @Test
  void followersFinishThoughTheNextAnswerTakesTheQuestionsLastConnection() {
    useInstance(env -> env.with(ASUNANI_POOL_SIZE, 2));
    app.model.script(call -> Script.start().text("エプロン").await(goOn).finish());
    var asking = AtOnce.start(10, i -> classmateOf(student).ask(QUESTION));
    awaitAdmitted(10);
    awaitModelCalls(1);
    var later = new CountDownLatch(1);
    app.model.script(call -> Script.start().text("…").await(later).finish());
    var next = AtOnce.start(() -> student.ask(distinct(QUESTION)));
    await().during(Duration.ofMillis(100)).until(() -> !next.isDone());
    goOn.countDown();

    assertThat(AtOnce.outcomes(asking)).isEqualTo(Map.of("done", 10L));
    later.countDown();
    assertThat(next.join().outcome()).isEqualTo("done");
  }

  @Test
  void anOwedHoldIsSettledAtItsTrueCostByAQuestionThatHasNoSlot() {
    int port = useInstance(env -> env.with(ASUNANI_CONCURRENCY, 1)).port();
    student.ask(QUESTION);
    app.db.sql(
        "ALTER TABLE ledger ADD CONSTRAINT broken CHECK (school_id <> '%s') NOT VALID"
            .formatted(school.id));
    classmateOf(student).ask(distinct(QUESTION));
    app.db.sql("ALTER TABLE ledger DROP CONSTRAINT broken");
    assertThat(school.ledger()).hasSize(1);
    app.db.ageHolds(Duration.ofHours(1));
    app.model.script(call -> Script.start().text("…").await(goOn).finish());
    StudentClient stranger = movedTo(app.newSchool().student("1-A"), port);
    var hanging = AtOnce.start(() -> stranger.ask(QUESTION));
    awaitModelCalls(3);

    assertThat(shared(classmateOf(student), QUESTION)).isTrue();
    goOn.countDown();
    hanging.join();
    assertThat(school.ledger()).hasSize(2).allMatch(row -> row.startsWith("charged|"));
  }

  @Test
  void neitherTheFirstStudentNorAFollowerHarmsAnotherByLeaving() throws IOException {
    Script reply = Script.start().text("Bring").await(goOn);
    for (int i = 0; i < 5; i++) {
      reply = reply.text(" more").pause(Duration.ofMillis(10));
    }
    Script whole = reply.finish();
    app.model.script(call -> whole);
    String body = "{\"question\":\"what do I bring\"}";
    String request =
        "POST /api/chat HTTP/1.1\r\nHost: test\r\nContent-Type: application/json\r\n"
            + "X-Class-Link: %s\r\nContent-Length: %d\r\n\r\n%s"
                .formatted(student.code(), body.length(), body);

    for (String leaver : List.of("the first student", "a follower")) {
      try (var socket = new Socket(InetAddress.getLoopbackAddress(), student.port())) {
        socket.setSoTimeout((int) PATIENTLY.toMillis());
        socket.setSoLinger(true, 0);
        socket.getOutputStream().write(request.getBytes(UTF_8));
        var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        assertThat(in.lines().anyMatch(line -> line.contains("Bring"))).as(leaver).isTrue();
      }
    }
    var staying = AtOnce.start(() -> student.send(body));
    awaitAdmitted(3);
    goOn.countDown();

    assertThat(List.of(staying.join(), elsewhere().send(body)))
        .extracting(result -> result.outcome() + ": " + result.text())
        .containsOnly("done: Bring" + " more".repeat(5));
    assertThat(app.model.callCount()).isOne();
  }

  @Test
  void itIsForOneClassLanguageAndModel() {
    student.ask(QUESTION);
    assertThat(shared(school.student("1-A"), QUESTION)).as("another link").isTrue();
    assertThat(shared(school.student("1-B"), QUESTION)).isFalse();
    assertThat(shared(app.newSchool().student("1-A"), QUESTION)).isFalse();
    elsewhere().send("{\"question\":\"" + QUESTION + "\",\"locale\":\"pt\"}");
    assertThat(app.model.callCount()).isEqualTo(4);

    useInstance(env -> env.with(ASUNANI_MODEL, "gemini-3.5-flash"));
    assertThat(shared(classmateOf(student), QUESTION)).isFalse();
  }

  @Test
  void theSettingTurnsItOff() {
    student.ask(QUESTION);
    useInstance(env -> env.with(ASUNANI_SHARED_ANSWERS, "off"));
    assertThat(shared(classmateOf(student), QUESTION)).isFalse();
  }

  /** The next classmate makes a call, and it is that answer that is shared from then on. */
  private void assertAskedAnew(String after) {
    assertThat(shared(elsewhere(), QUESTION)).as("after " + after).isFalse();
    assertThat(shared(classmateOf(student), QUESTION)).as("again after " + after).isTrue();
  }

  @Test
  void neverAcrossAChangeInWhatTheClassMaySee() {
    student.ask(QUESTION);
    String closure =
        "INSERT INTO closure VALUES (gen_random_uuid(), %s, NULL, NULL, '2027-02-01', '2027-02-01', '雪', now())";
    for (String change :
        List.of(
            "UPDATE notice SET body = 'エプロン' WHERE school_id = ?",
            closure.formatted("?"),
            closure.formatted("CASE WHEN ? = '' THEN '' END"),
            "INSERT INTO open_day VALUES (?, '2027-02-11')",
            "UPDATE school_class SET year_group = '2' WHERE school_id = ?",
            "UPDATE school_class SET name = '2-A' WHERE school_id = ? AND name = '1-A'",
            "UPDATE school SET started_year = '2027-04-01' WHERE school_id = ?")) {
      rows(change);
      assertAskedAnew(change);
    }
    app.db.sql("DELETE FROM closure WHERE school_id IS NULL");
  }

  @Test
  void aNewQuestionsPromptHasEachClosureAsSoonAsItIsAddedAndNoLonger() {
    String tomorrow =
        LocalDate.now(app.clock.withZone(ZoneId.of("Asia/Tokyo"))).plusDays(1).toString();
    Supplier<String> answer = () -> classmateOf(student).ask(distinct("あした何いる？")).text();
    assertThat(answer.get()).doesNotContain("濃霧");
    rows(
        "INSERT INTO closure VALUES (gen_random_uuid(), ?, NULL, NULL, '%1$s', '%1$s', '濃霧', now())"
            .formatted(tomorrow));
    assertThat(List.of(answer.get(), answer.get())).allMatch(text -> text.contains("濃霧"));
    rows("DELETE FROM closure WHERE school_id = ?");
    assertThat(answer.get()).doesNotContain("濃霧");
  }

  @Test
  void neverPastThirtyMinutesANoticesAppearanceOrMidnight() {
    app.clock.set("2027-01-19T23:00:00+09:00");
    student = school.student("1-A");
    school.notice("later", "遠足", "雨天中止");
    rows(
        "UPDATE notice SET shown_from = '2027-01-19T23:45+09' WHERE school_id = ? AND key = 'later'");
    student.ask(QUESTION);

    app.clock.set("2027-01-19T23:29:59+09:00");
    assertThat(shared(elsewhere(), QUESTION)).isTrue();
    for (String time : List.of("19T23:30", "19T23:45", "20T00:00")) {
      app.clock.set("2027-01-" + time + ":00+09:00");
      assertAskedAnew(time);
    }
  }

  @Test
  void whoAsksAfterAChangeDoesNotFollowTheOlderStreamNorIsThatStored() {
    app.model.script(call -> Script.start().text("old").await(goOn).finish());
    CompletableFuture<ChatResult> older = AtOnce.start(() -> student.ask(QUESTION));
    awaitModelCalls(1);
    app.model.script(call -> Script.saying("new"));
    rows("DELETE FROM notice WHERE school_id = ?");

    assertThat(classmateOf(student).ask(QUESTION).text()).isEqualTo("new");
    goOn.countDown();
    assertThat(older.join().text()).isEqualTo("old");
    assertThat(elsewhere().ask(QUESTION).text()).isEqualTo("new");
    assertThat(rows("SELECT FROM shared_answer WHERE school_id = ?")).hasSize(1);
  }

  @Test
  void neverAFollowUpThoughASharedAnswerCanBeFollowedUp() {
    student.ask(QUESTION);
    StudentClient taker = elsewhere();
    assertThat(shared(taker, QUESTION)).isTrue();

    assertThat(shared(taker, "いつ？")).isFalse();
    assertThat(app.model.calls().get(1).prompt().history()).hasSize(1);
    assertThat(shared(classmateOf(student), "いつ？")).as("given by a follow-up").isFalse();
    assertThat(shared(taker, "いつ？")).as("taken by a follow-up").isFalse();
  }

  @Test
  void neverAMaskedQuestionOrAPossibleCallForHelp() {
    for (String question : List.of("持ち物を 090-0000-1234 に教えて", "苦しいです")) {
      classmateOf(student).ask(question);
      assertThat(shared(elsewhere(), question)).as(question).isFalse();
    }
    assertThat(rows("SELECT FROM shared_answer WHERE school_id = ?")).isEmpty();
  }

  @Test
  void norAQuestionThatOnlyANewListOfNamesMasks() {
    elsewhere().ask(QUESTION);
    rows("INSERT INTO masked_name VALUES (?, 'Zq-Vex')");
    student.ask("Zq - Vex の持ち物は？");

    assertThat(shared(elsewhere(), "Zq-Vex の持ち物は？")).isFalse();
    assertThat(rows("SELECT question FROM message WHERE school_id = ?"))
        .noneMatch(question -> question.contains("Zq-Vex"));
  }

  @Test
  void neverAnAnswerThatFailedAndItsFollowersPayNothing() {
    assertThat(together(Script.start().text("Bring").fail(Status.Code.INTERNAL)))
        .extracting(ChatResult::outcome)
        .containsOnly("model_failed");
    assertThat(rows("SELECT FROM message WHERE school_id = ?")).isEmpty();
    assertAskedAnew("a failure");
  }

  @Test
  void neverAnAnswerThatWasCutAndItsFollowersAreToldSo() {
    assertThat(together(Script.start().text("Bring").finish(Finish.MAX_TOKENS)))
        .allMatch(result -> result.last().data().has("truncated"));
    assertAskedAnew("a cut");
  }

  @Test
  void whenTheModelHearsACallForHelpAllGetSupportAndNoTextIsKept() {
    assertThat(together(Script.saying("[[help:bullying]]")))
        .extracting(ChatResult::outcome)
        .containsOnly("support");
    await()
        .atMost(PATIENTLY)
        .until(() -> rows("SELECT times FROM help_call WHERE school_id = ?"), List.of("3")::equals);
    assertThat(rows("SELECT FROM message WHERE school_id = ?")).isEmpty();
    assertAskedAnew("a call for help");
  }

  @Test
  void neverAnAnswerThatAnyoneMarkedWrong() {
    List<ChatResult> results = together(Script.saying("わかりません[[none]]"));
    assertThat(elsewhere().ask(QUESTION).last().data().has("unanswered")).isTrue();
    assertThat(rows("SELECT FROM message WHERE school_id = ? AND unanswered")).hasSize(4);
    List<String> copies =
        rows("SELECT id FROM message WHERE school_id = ? AND copy_of IS NOT NULL");
    markWrong(
        student,
        results.stream()
            .filter(result -> copies.contains(result.last().data().get("messageId").getAsString()))
            .findFirst()
            .orElseThrow());
    assertAskedAnew("a follower's mark");

    markWrong(student, student.ask(QUESTION));
    ChatResult first = classmateOf(student).ask(QUESTION);
    assertThat(app.model.callCount()).as("after the mark on a stored answer").isEqualTo(2);
    markWrong(student, first);
    assertAskedAnew("the first student's mark");
    assertThat(rows("SELECT FROM message WHERE school_id = ? AND marked_wrong")).hasSize(3);
  }

  @Test
  void norOneThatWasMarkedWrongWhileItsFirstStudentWaitedForTheCommit() throws IOException {
    try (var network = new TcpProxy(app.db.port())) {
      useInstance(env -> TestDeployment.toleratingSilence(app.db.through(network.port(), env)));
      var stalled =
          network.trap(sent -> sent.contains("settle_hold"), Mishap.STALL_AFTER, PATIENTLY);
      app.model.script(call -> Script.saying("wrong"));
      var first = AtOnce.start(() -> student.ask(QUESTION));
      stalled.join();
      await()
          .atMost(PATIENTLY)
          .until(() -> !rows("SELECT FROM shared_answer WHERE school_id = ?").isEmpty());
      StudentClient marker = elsewhere();
      markWrong(marker, marker.ask(QUESTION));

      // Cut, so that it is not stored in the other's place.
      app.model.script(call -> Script.start().text("new").finish(Finish.MAX_TOKENS));
      var later = AtOnce.start(() -> classmateOf(student).ask(QUESTION));
      // Not its end: in released mode it is settled behind the first student's write.
      awaitModelCalls(2);
      network.cutAll();
      assertThat(later.join().text()).isEqualTo("new");
      assertThat(first.join().outcome()).isEqualTo("done");
      assertThat(elsewhere().ask(QUESTION).text()).as("after the repeated write").isEqualTo("new");
    }
  }

  @Test
  void onlyAnAnswerThatIsNotSharedCanRestOnTheTimeOfDay() {
    app.clock.set("2027-01-19T10:41:00+09:00");
    student = school.student("1-A");
    app.model.script(call -> Script.saying(call.prompt().toString().contains("10:41") ? "2" : "?"));
    Map.of(
            "ja", "いま何時間目？次のバスは何時？",
            "ja-easy", "つぎの バスは なんじ？",
            "en", "Which period is it?",
            "pt", "Quanto falta para o almoço?",
            "vi", "Bây giờ là tiết mấy?",
            "zh", "现在是第几节课？")
        .forEach(
            (locale, question) -> {
              String body = "{\"question\":\"%s\",\"locale\":\"%s\"}".formatted(question, locale);
              StudentClient asker = classmateOf(student);
              assertThat(asker.send(body).text()).as(question).isEqualTo("?");
              assertThat(asker.send(body).text()).as("as a follow-up").isEqualTo("2");
              assertThat(elsewhere().send(body).text()).as("for a classmate").isEqualTo("?");
            });
  }

  @Test
  void aFirstStudentsOwnRefusalRefusesNobodyElse() {
    StudentClient revoked = student;
    school.revokeLinks("1-A");
    StudentClient live = school.student("1-A");
    var asking = AtOnce.start(8, i -> classmateOf(i % 2 == 0 ? revoked : live).ask(QUESTION));

    assertThat(AtOnce.outcomes(asking)).isEqualTo(Map.of("link_gone", 4L, "done", 4L));
    assertThat(app.model.callCount()).isOne();
  }

  @Test
  void aStoredAnswerGoesWithItsMessageOrItsMessagesText() {
    for (String staffs : List.of("UPDATE message SET answer = '…'", "DELETE FROM message")) {
      classmateOf(student).ask(QUESTION);
      assertThat(rows("SELECT FROM shared_answer WHERE school_id = ?")).hasSize(1);
      rows(staffs + " WHERE school_id = ?");
      assertThat(rows("SELECT FROM shared_answer WHERE school_id = ?")).isEmpty();
    }
  }

  @Test
  void theStudentRoleSharesOnlyTheMessageOfASettledHoldOfThatClass() throws SQLException {
    student.ask(QUESTION);
    school.student("1-B").ask("苦しいです");
    String view = rows("SELECT class_view FROM shared_answer WHERE school_id = ?").get(0);
    String ofTheOtherClass =
        rows("SELECT id FROM ledger WHERE school_id = ? EXCEPT SELECT id FROM message").get(0);
    try (var connection = app.db.connect(Login.STUDENT);
        var sql = connection.createStatement()) {
      for (String id : List.of(ofTheOtherClass, "00000000-0000-7000-8000-000000000000")) {
        sql.execute(
            """
            SELECT set_config('asunani.school', '%1$s', false);
            INSERT INTO message VALUES ('%1$s', '%2$s', '1-A', '', now(), 'q', 'made up', '{}', false);
            SELECT share_answer('%1$s', '%2$s', '%3$s', 'key', '{}', '%4$s')
            """
                .formatted(school.id, id, view, app.clock.instant()));
      }
    }
    assertThat(rows("SELECT FROM shared_answer WHERE school_id = ?")).hasSize(1);
  }
}
