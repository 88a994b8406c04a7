package org.asunani.student.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.testing.Devices.classmateOf;
import static org.asunani.testing.Devices.movedTo;
import static org.asunani.testing.Questions.distinct;

import com.google.common.io.Resources;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.asunani.emulator.OpenAiEmulator;
import org.asunani.emulator.Script;
import org.asunani.testbed.ChatResult;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a student gets, and a school pays, with the habits of OpenAI-compatible servers. */
class OpenAiAnswersTest {
  private static final String QUESTION = "校外学習はいつ？";

  @AutoClose static final OpenAiEmulator SERVER = OpenAiEmulator.start();

  @AutoClose static final TestDeployment APP = new TestDeployment(SERVER::asProviderOf);

  private final TestDeployment.School school =
      APP.newSchool().unhurried().notice("trip", "校外学習", "1月12日(火)に行きます。");
  private StudentClient student = school.student("1-A");

  @AfterEach
  void answerByTheScriptAgain() {
    SERVER.reset();
    SERVER.handleWith(SERVER::serve);
  }

  @Test
  void nineHundredQuestionsFifteenAtATimeAreAllAnsweredByAKeepAliveServer() {
    school.monthlyLimit("100000");
    APP.lengthenLockTimeout("admit_question");
    student = movedTo(student, APP.startInstance(env -> env.with(ASUNANI_POOL_SIZE, 20)).port());

    var askers =
        AtOnce.start(
            15,
            n ->
                Stream.generate(() -> classmateOf(student).ask(distinct(QUESTION)))
                    .limit(60)
                    .toList());

    assertThat(AtOnce.results(askers).stream().flatMap(List::stream).map(ChatResult::outcome))
        .hasSize(900)
        .containsOnly("done");
    assertThat(SERVER.callCount()).isEqualTo(900);
    assertThat(school.ledger()).hasSize(900).allMatch(row -> row.startsWith("charged|"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"think-stream", "content-array", "wide-citation"})
  void onlyTheAnswerIsShownWithItsSource(String stream) throws IOException {
    respond(200, Resources.toString(Resources.getResource("streams/" + stream + ".sse"), UTF_8));

    ChatResult result = student.ask(QUESTION);

    assertThat(result.outcome()).isEqualTo("done");
    assertThat(result.text()).isEqualTo("1月12日(火)です。");
    assertThat(result.sourceKeys()).containsExactly("trip");
    assertThat(stored("SELECT category FROM help_call")).isEmpty();
  }

  @Test
  void reasoningThatNoTagOpensIsNeverReadForMarkersOrSaved() {
    SERVER.script(call -> Script.saying("[[none]] or [[help:other]]?", "</think>", "火曜。[[1]]"));
    student = movedTo(student, APP.startInstance(env -> env).port());

    for (int link = 0; link < 3; link++) {
      var other = movedTo(school.student("1-A"), student.port());
      assertThat(other.ask(distinct(QUESTION)).outcome()).isEqualTo("done");
    }
    assertThat(student.ask(QUESTION).text()).isEqualTo("火曜。");
    assertThat(stored("SELECT answer FROM message")).hasSize(4).containsOnly("火曜。");
    assertThat(stored("SELECT category FROM help_call")).isEmpty();
  }

  @Test
  void aStudentWhoHasTheModelPrintAClosingTagHoldsBackNobodysAnswer() {
    student = movedTo(student, APP.startInstance(env -> env).port());
    SERVER.script(call -> Script.saying("</think>", "as you wish"));
    for (int i = 0; i < 5; i++) {
      classmateOf(student).ask(distinct(QUESTION));
    }

    SERVER.script(call -> Script.saying("火曜", "です。"));
    assertThat(classmateOf(student).ask(QUESTION).frames())
        .filteredOn(frame -> frame.event().equals("delta"))
        .hasSize(2);
  }

  @Test
  void a429IsAWaitUnlessItSaysThatTheAccountIsOutOfCredit() {
    student = movedTo(student, APP.startInstance(env -> env).port());
    respond(429, "{\"error\":{\"type\":\"tokens\",\"code\":\"rate_limit_exceeded\"}}");
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("busy");

    respond(429, "{\"error\":{\"code\":\"insufficient_quota\"}}");
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("model_failed");
    assertThat(school.ledger()).containsExactly("released|0", "released|0");
  }

  @Test
  void azuresFilterIsABlockInBothFormsAndItsRejectionIsFree() {
    respond(400, "{\"error\":{\"code\":\"content_filter\",\"status\":400}}");
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("blocked");
    assertThat(school.ledger()).containsExactly("charged|0");
    respond(
        200,
        """
        data: {"choices":[{"delta":{},"finish_reason":"content_filter: self_harm"}]}

        data: {"choices":[],"usage":{"prompt_tokens":100,"completion_tokens":0}}

        """);
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("blocked");

    assertThat(school.ledger()).containsExactlyInAnyOrder("charged|0", "charged|4500");
  }

  private List<String> stored(String query) {
    return APP.db.sql(query + " WHERE school_id = ?", school.id);
  }

  private static void respond(int status, String body) {
    SERVER.handleWith(
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().readAllBytes();
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
          }
        });
  }
}
