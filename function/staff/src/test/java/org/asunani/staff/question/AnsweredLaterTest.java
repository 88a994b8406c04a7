package org.asunani.staff.question;

import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.school.SchoolId;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.base.write.Role;
import org.asunani.testing.ConsoleUser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On 19 January, a teacher answers 1-A's question with a notice that appears on 1 February. */
class AnsweredLaterTest extends ConsoleFixture {
  private static final String QUESTION = "When is the trip?";

  private final SchoolId north = console.addSchool("north", "1-A", "1-B");
  private final ConsoleUser teacher = console.hire(Role.TEACHER, north);

  @BeforeEach
  void askAndAnswer() {
    db.sql(
        "INSERT INTO message VALUES ('north', gen_random_uuid(), '1-A', '', '2027-01-19', ?, '', '{}', true)",
        QUESTION);
    answer("trip", "class:1-A");
  }

  @Test
  void theQuestionLeavesWhenTheNoticeAppearsAndDoesNotReturnWhenItEnds() {
    answer("other", "class:1-B");
    clock.set("2027-02-01T07:59+09:00");
    sweep();
    assertThat(list()).contains(QUESTION);

    clock.set("2027-02-01T08:00+09:00");
    assertThat(list()).doesNotContain(QUESTION).contains("Nothing is waiting");

    sweep();
    clock.set("2027-02-05T08:00+09:00");
    assertThat(list()).doesNotContain(QUESTION);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE notice SET withdrawn_at = now()",
        "UPDATE notice SET class_name = '1-B'",
        "UPDATE notice SET school_year = '2027-04-01'",
        "DELETE FROM notice"
      })
  void itStaysIfItsClassNeverGetsTheNotice(String change) {
    db.sql(change);
    clock.set("2027-02-01T08:00+09:00");
    sweep();

    assertThat(list()).contains(QUESTION);
  }

  private void answer(String key, String audience) {
    String id = db.sql("SELECT id FROM message").get(0);
    teacher
        .post(
            "/schools/north/notices/new",
            "key",
            key,
            "title",
            key,
            "audience",
            audience,
            "from",
            "2027-02-01T08:00",
            "until",
            "2027-02-02",
            "questions",
            id)
        .succeeded();
  }

  private String list() {
    return teacher.get("/schools/north/questions").succeeded();
  }
}
