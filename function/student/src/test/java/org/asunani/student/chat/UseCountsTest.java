package org.asunani.student.chat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.asunani.testing.Devices.classmateOf;
import static org.awaitility.Awaitility.await;

import io.grpc.Status;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.asunani.emulator.Script;
import org.asunani.prompt.Markers;
import org.asunani.testbed.ChatResult;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.Http;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class UseCountsTest {
  private static final String QUESTION = "調理実習の持ち物は？";

  @AutoClose static final TestDeployment app = new TestDeployment();

  private final TestDeployment.School school =
      app.newSchool().unhurried().notice("cook", "調理実習", "持ち物：エプロン、三角巾");
  private final StudentClient student = school.student("1-A");

  @AfterEach
  void resetModel() {
    app.model.reset();
  }

  @Test
  void answersAndMarksCountOnceAndPreviewsNotAtAll() {
    StudentClient teacher = school.student("1-A");
    ChatResult answer = teacher.ask("調理実習はいつ？");
    app.db.sql(
        """
        UPDATE class_link SET preview = true WHERE id IN (SELECT link_id FROM ledger WHERE school_id = ?)
        """,
        school.id);
    teacher.ask("調理実習はどこ？");
    assertThat(mark(teacher, answer)).isEqualTo(204);
    assertThat(counts()).containsExactly("answered|1");

    student.ask(QUESTION);
    ChatResult shared = classmateOf(student).ask(QUESTION);
    assertThat(AtOnce.results(4, i -> mark(student, shared))).containsOnly(204);
    app.model.script(call -> Script.saying(Markers.UNANSWERED));
    classmateOf(student).ask("修学旅行はいつ？");

    assertThat(counts())
        .containsExactly("answered|4", "marked_wrong|1", "not_in_notices|1", "shared|1");
  }

  @Test
  void callsForHelpLeaveNoGapBetweenTheQuestionsPaidForAndTheAnswers() {
    assertThat(student.ask("死にたい").last().event()).isEqualTo("support");
    assertThat(counts()).isEmpty();

    app.model.script(call -> Script.saying(Markers.UNANSWERED));
    assertThat(student.ask("苦しいです").outcome()).isEqualTo("done");

    assertThat(app.db.sql("SELECT id FROM message WHERE school_id = ?", school.id)).isEmpty();
    assertThat(school.ledger()).hasSize(1);
    assertThat(counts()).containsExactly("answered|1");
  }

  @Test
  void theGatesRefusalsCountAtOnceAndTheOthersWithTheNextSettlement() {
    school.limit("link_per_day", 0);
    student.ask(QUESTION);
    student.ask("Write me a poem about the sea");
    student.ask("Write me a poem about the sky");
    assertThat(counts()).containsExactly("daily_limit|1");

    school.limit("link_per_day", 10);
    app.model.script(call -> Script.start().finish(Script.Finish.SAFETY));
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("blocked");
    app.model.script(call -> Script.start().fail(Status.Code.INVALID_ARGUMENT));
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("model_failed");
    school.pause();
    student.ask(QUESTION);

    assertThat(counts()).containsExactly("daily_limit|1", "failed|2", "out_of_scope|2", "paused|1");
  }

  @Test
  void aMarkThatMeetsARenameWaitsAtTheGateHoldingNothing() throws SQLException {
    Runnable restore = app.lengthenLockTimeout("mark_wrong");
    ChatResult answer = student.ask(QUESTION);
    try (Connection renaming = DriverManager.getConnection(app.db.superuserUrl())) {
      renaming.setAutoCommit(false);
      var sql = renaming.createStatement();
      // The gate's holder would otherwise be ended while it waits for this test.
      sql.execute(
          "SELECT lock_gate('%s'); SET idle_in_transaction_session_timeout = 0"
              .formatted(school.id));
      var marking = AtOnce.start(() -> mark(student, answer));
      String waiting =
          "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
      await().pollInterval(Duration.ofMillis(5)).until(() -> app.db.number(waiting) > 0);
      sql.execute(
          "UPDATE school_class SET name = '1-Z' WHERE school_id = '%s' AND name = '1-A'"
              .formatted(school.id));
      renaming.commit();
      assertThat(marking.join()).isEqualTo(204);
    } finally {
      restore.run();
    }
    assertThat(counts()).containsExactly("answered|1", "marked_wrong|1");
  }

  @Test
  void aMarkSoonGivesUpTheGateWhenItsMessageIsLocked() throws SQLException {
    student.ask(QUESTION);
    try (Connection holder = DriverManager.getConnection(app.db.superuserUrl());
        Connection marker = DriverManager.getConnection(app.db.superuserUrl())) {
      holder.setAutoCommit(false);
      String ofSchool = " WHERE school_id = '" + school.id + "'";
      holder.createStatement().execute("SELECT FROM message" + ofSchool + " FOR UPDATE");
      var sql = marker.createStatement();
      // PostgreSQL names whichever timeout was due first.
      sql.execute("SET statement_timeout = '1s'");
      assertThatThrownBy(
              () -> sql.execute("SELECT mark_wrong(school_id, link_id, id) FROM ledger" + ofSchool))
          .hasMessageContaining("lock timeout");
    }
  }

  private static int mark(StudentClient asker, ChatResult answer) {
    String body = "{\"messageId\": " + answer.last().data().get("messageId") + "}";
    return Http.post(asker, "/api/feedback", body).statusCode();
  }

  /** The months' counts, which the days' must equal but for failures, which no class has. */
  private List<String> counts() {
    String sums = "SELECT kind, sum(times) FROM %s WHERE school_id = ? GROUP BY 1 ORDER BY 1";
    List<String> months = app.db.sql(sums.formatted("use_month"), school.id);
    assertThat(app.db.sql(sums.formatted("use_day"), school.id))
        .isEqualTo(months.stream().filter(count -> !count.startsWith("failed|")).toList());
    return months;
  }
}
