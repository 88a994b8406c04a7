package org.asunani.staff.question;

import static org.assertj.core.api.Assertions.assertThat;

import org.asunani.staff.SchoolPagesBase;
import org.asunani.staff.school.Classes;
import org.junit.jupiter.api.Test;

class QuestionPagesTest extends SchoolPagesBase {
  @Test
  void aNoticeAboutOneClubLeavesTheOtherClubsQuestion() {
    asked("1-A", "バスケ部の練習の持ち物は何ですか？", "");
    asked("1-A", "テニス部の練習の持ち物は何ですか？", "");

    answerTheFirstGroup("");

    assertThat(rows("handled", "message")).containsExactlyInAnyOrder("t", "f");
  }

  @Test
  void everyWrongAnswerToOneQuestionIsShown() {
    asked("1-A", "When is the trip?", "On Monday");
    asked("1-B", "When is the trip?", "On Friday");

    assertThat(teacher.get(page("questions")).succeeded())
        .containsOnlyOnce("<article")
        .contains("1-A</span> The answer was: On Monday", "1-B</span> The answer was: On Friday");
  }

  @Test
  void aNoticeClosesOnlyTheQuestionsOfClassesThatCanReadIt() {
    console.arrange(Classes.add(school, "2-A"));
    for (String className : new String[] {"1-A", "1-B", "2-A"}) {
      asked(className, "When is the trip?", "");
    }

    answerTheFirstGroup("class:1-A");
    assertThat(rows("class_name, handled", "message"))
        .containsExactlyInAnyOrder("1-A|t", "1-B|f", "2-A|f");

    answerTheFirstGroup("year:1");
    assertThat(rows("class_name, handled", "message"))
        .containsExactlyInAnyOrder("1-A|t", "1-B|t", "2-A|f");
  }

  private void answerTheFirstGroup(String audience) {
    String group = field(teacher.get(page("questions")).succeeded(), "questions");
    teacher
        .post(
            page("notices/new"),
            "key",
            "k" + audience,
            "title",
            "Answer",
            "audience",
            audience,
            "questions",
            group)
        .succeeded();
  }

  /** With no ledger row behind it, which only a superuser can do. An answer is a wrong one. */
  private void asked(String className, String question, String answer) {
    db.sql(
        """
        SET session_replication_role = replica;
        INSERT INTO message VALUES (?, gen_random_uuid(), ?, '', '2027-01-19', ?, ?, '{}', ?, ?)
        """,
        school.value(),
        className,
        question,
        answer,
        answer.isEmpty(),
        !answer.isEmpty());
  }
}
