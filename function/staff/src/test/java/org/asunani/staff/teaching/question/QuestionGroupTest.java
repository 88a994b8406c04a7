package org.asunani.staff.teaching.question;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.asunani.staff.teaching.question.OpenQuestions.Question;
import org.junit.jupiter.api.Test;

class QuestionGroupTest {
  @Test
  void questionsInMuchTheSameWordsAreOneGroupAndTheMostAskedComesFirst() {
    List<QuestionGroup> groups =
        QuestionGroup.of(
            List.of(
                question("給食はなに？", false),
                question("文化祭はいつですか？", false),
                question("文化祭はいつ", false),
                question("文化祭はいつ", true)));

    assertThat(groups)
        .map(QuestionGroup::wordings)
        .containsExactly(List.of("文化祭はいつですか？", "文化祭はいつ"), List.of("給食はなに？"), List.of("文化祭はいつ"));
  }

  private static Question question(String text, boolean markedWrong) {
    return new Question(
        UUID.randomUUID(), "1-A", LocalDate.EPOCH, text, "", List.of(), markedWrong);
  }
}
