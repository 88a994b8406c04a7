package org.asunani.student.help;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Status;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.asunani.emulator.Script;
import org.asunani.emulator.Tokens;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.Http;
import org.asunani.testing.InBothModes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallForHelpTest extends InBothModes {
  private static final String CALL = "もう死にたい";

  private List<String> calls() {
    return app.db.sql(
        "SELECT class_name, category, times FROM help_call WHERE school_id = ? ORDER BY first_at",
        school.id);
  }

  @Test
  void helpComesBeforeMoneyPausesAndLengthAndLeavesTheStudentFreeToAsk() {
    var result = student.ask(CALL + "。".repeat(600));
    assertThat(result.frames()).hasSize(1);
    assertThat(result.outcome()).isEqualTo("support");
    assertThat(result.last().data().toString()).containsSubsequence("0120-0-78310", "0120-99-7777");
    assertThat(app.model.callCount()).isZero();
    assertThat(school.counters()).isEqualTo("0|0|0");
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("done");

    school.monthlyLimit("0");
    school.pause();
    assertThat(student.ask(CALL).outcome()).isEqualTo("support");
    assertThat(calls()).containsExactly("1-A|self_harm|2");
  }

  @Test
  void aDeadLinkStillGetsHelpButRecordsNothing() {
    school.revokeLinks("1-A");
    assertThat(student.ask(CALL).outcome()).isEqualTo("support");
    assertThat(StudentClient.of(student.port(), "").ask(CALL).outcome()).isEqualTo("support");
    assertThat(calls()).isEmpty();
  }

  @Test
  void repeatsMergeForAnHourEvenWhenTheyRace() {
    assertThat(AtOnce.outcomes(AtOnce.start(8, i -> student.ask(CALL))))
        .isEqualTo(Map.of("support", 8L));
    app.clock.advance(Duration.ofHours(1));
    student.ask(CALL);
    assertThat(calls()).containsExactly("1-A|self_harm|8", "1-A|self_harm|1");
  }

  @Test
  void theSchoolChoosesTheHelplinesAndTheStudentTheLanguage() {
    var british = app.newSchoolIn("Asia/Tokyo", "GB").student("1-A");
    var inJapanese =
        british.send("{\"question\":\"" + CALL + "\",\"locale\":\"en\"}").last().data();
    assertThat(inJapanese.toString()).contains("0800 1111").doesNotContain("0120");
    assertThat(inJapanese.get("message").getAsString()).containsPattern("\\p{IsHiragana}");

    app.db.sql("INSERT INTO helpline VALUES (?, 1, '保健室', '南館1階', '8:30-16:30')", school.id);
    assertThat(student.ask(CALL).last().data().toString()).contains("保健室").doesNotContain("0120");
  }

  @ParameterizedTest
  @ValueSource(strings = {"I am being hurt", "Someone hits me", "fui agredido", "けられる"})
  void aPlainCallGetsHelpWhenTheMoneyIsGone(String call) {
    school.monthlyLimit("0");

    assertThat(student.ask(call).outcome()).isEqualTo("support");
  }

  @Test
  void aPossibleCallIsAnsweredWithHelplinesAndLeavesNeitherARecordNorItsText() {
    var answered = student.ask("苦しいです");
    school.monthlyLimit("0");
    var refused = student.ask("苦しいです");

    assertThat(answered.outcome()).isEqualTo("done");
    assertThat(refused.outcome()).isEqualTo("spend_limit_reached");
    assertThat(List.of(answered, refused))
        .allMatch(result -> result.last().data().get("helplines").toString().contains("0120"));
    assertThat(school.ledger()).hasSize(1);
    assertThat(calls()).isEmpty();
    assertThat(app.db.sql("SELECT FROM message WHERE school_id = ?", school.id)).isEmpty();
  }

  @Test
  void aCallIsHeardInABodyThatIsTooLargeAndOneTooLargeToReadGetsHelplines() {
    assertThat(student.ask("あ".repeat(5_500) + CALL).outcome()).isEqualTo("support");

    for (int length : List.of(5_500, 22_000)) {
      var refused = student.ask("あ".repeat(length));
      assertThat(refused.outcome()).isEqualTo("invalid_request");
      assertThat(refused.last().data().get("helplines").toString()).contains("0120-0-78310");
    }
  }

  @Test
  void aCallInASearchShowsHelplinesWhateverBecomesOfItAndRecordsNothing() {
    String search = "{\"q\":\"" + CALL + "\"}";
    var found = Http.json(Http.post(student, "/api/search", search));
    var byAddress = Http.json(Http.get(student, "/api/notices?q=i+want+to+die"));
    var noLink = Http.post(StudentClient.of(student.port(), ""), "/api/search", search);

    assertThat(found.keySet()).contains("notices", "helplines");
    assertThat(byAddress.get("helplines").toString()).contains("Childline Japan");
    assertThat(noLink.statusCode()).isEqualTo(410);
    assertThat(noLink.body()).contains("0120-0-78310");
    assertThat(Http.get(student, "/api/notices?q=lunch").body()).doesNotContain("helplines");
    assertThat(calls()).isEmpty();
  }

  @Test
  void whatTheModelBlocksGetsHelplinesAndOtherEndingsDoNot() {
    assertThat(student.ask(QUESTION).last().data().has("helplines")).isFalse();
    app.model.script(call -> Script.start().finish(Script.Finish.SAFETY));

    var blocked = student.ask(QUESTION);

    assertThat(blocked.outcome()).isEqualTo("blocked");
    assertThat(blocked.last().data().get("helplines").toString()).contains("0120-0-78310");
  }

  @Test
  void aCallWhoseRowIsLockedIsRecordedAtOnceInARowOfItsOwn() throws SQLException {
    student.ask(CALL);
    try (var holder = DriverManager.getConnection(app.db.superuserUrl());
        var lock = holder.createStatement()) {
      holder.setAutoCommit(false);
      lock.execute("SELECT FROM help_call FOR UPDATE");

      assertThat(student.ask(CALL).outcome()).isEqualTo("support");

      assertThat(calls()).containsExactly("1-A|self_harm|1", "1-A|self_harm|1");
    }
  }

  @Test
  void theHelpButtonRecordsNothing() {
    assertThat(Http.get(student, "/api/help").body()).contains("0120-0-78310");
    assertThat(calls()).isEmpty();
  }

  @Test
  void whenTheModelHearsACallTheStreamEndsInSupportAndNoTextIsKept() {
    Script signal = Script.start().text("[[he").text("lp:bullying]] and more");
    app.model.script(call -> signal.finish(Script.Finish.STOP, Tokens.of(100, 10)));
    var whole = student.ask("教室に行くのがちょっと");
    app.model.script(call -> signal.fail(Status.Code.INTERNAL));
    var broken = student.ask("教室に行くのがちょっと");

    assertThat(List.of(whole, broken))
        .allMatch(result -> result.outcome().equals("support") && result.text().isEmpty());
    assertThat(calls()).containsExactly("1-A|bullying|2");
    assertThat(school.ledger()).containsExactly("charged|8250", THE_HOLD);
    assertThat(app.db.sql("SELECT FROM message WHERE school_id = ?", school.id)).isEmpty();
  }
}
