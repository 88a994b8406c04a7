package org.asunani.staff.question;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import org.asunani.staff.question.OpenQuestions.Question;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource({
    "バスケ部の練習の持ち物は何ですか？,テニス部の練習の持ち物は何ですか？",
    "ばすけのもちものはなんですか,てにすのもちものはなんですか",
    "What kit do I need for basketball practice?,What kit do I need for tennis practice?",
    "1/12の持ち物は？,11/2の持ち物は？",
    "遠足は何時に始まりますか,遠足は何時に終わりますか",
    "Where does group A meet?,Where does group B meet?"
  })
  void oneWordOfDifferenceMakesTwoGroups(String one, String other) {
    assertThat(QuestionGroup.of(List.of(question(one, false), question(other, false)))).hasSize(2);
  }

  @Test
  void tomorrowIsAnotherQuestionOnAnotherDay() {
    Question first = question("あしたの持ち物は？", false);
    var later =
        new Question(
            UUID.randomUUID(), "1-A", first.day().plusDays(1), first.text(), "", List.of(), false);

    assertThat(QuestionGroup.of(List.of(later, first, question("あしたの持ち物は", false))))
        .map(group -> group.questions().size())
        .containsExactly(2, 1);
  }

  private static Question question(String text, boolean markedWrong) {
    return new Question(
        UUID.randomUUID(), "1-A", LocalDate.EPOCH, text, "", List.of(), markedWrong);
  }
}
