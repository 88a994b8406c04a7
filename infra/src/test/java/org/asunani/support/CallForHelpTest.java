package org.asunani.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Status;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.asunani.client.StudentClient;
import org.asunani.emulator.Reply;
import org.asunani.emulator.Tokens;
import org.asunani.testing.AtOnce;
import org.asunani.testing.Http;
import org.asunani.testing.InBothModes;
import org.junit.jupiter.api.Test;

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

    school.limit("--monthly", "0");
    app.run("school", "pause", school.id).succeeded();
    assertThat(student.ask(CALL).outcome()).isEqualTo("support");
    assertThat(calls()).containsExactly("1-A|self_harm|2");
  }

  @Test
  void aDeadLinkStillGetsHelpButRecordsNothing() {
    app.run("link", "revoke", school.id, "1-A").succeeded();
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
    var british = app.newSchool("--country", "GB").student("1-A");
    var inJapanese =
        british.send("{\"question\":\"" + CALL + "\",\"locale\":\"en\"}").last().data();
    assertThat(inJapanese.toString()).contains("0800 1111").doesNotContain("0120");
    assertThat(inJapanese.get("message").getAsString()).containsPattern("\\p{IsHiragana}");

    app.db.sql("INSERT INTO helpline VALUES (?, 1, '保健室', '南館1階', '8:30-16:30')", school.id);
    assertThat(student.ask(CALL).last().data().toString()).contains("保健室").doesNotContain("0120");
  }

  @Test
  void theHelpButtonRecordsNothing() {
    assertThat(Http.get(student, "/api/help").body()).contains("0120-0-78310");
    assertThat(calls()).isEmpty();
  }

  @Test
  void whenTheModelHearsACallTheStreamEndsInSupportAndNoTextIsKept() {
    Reply signal = Reply.start().text("[[he").text("lp:bullying]] and more");
    app.model.script(call -> signal.finish(Reply.Finish.STOP, Tokens.of(100, 10)));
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
