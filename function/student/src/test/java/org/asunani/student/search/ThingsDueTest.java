package org.asunani.student.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.student.search.Draft.keys;
import static org.asunani.student.search.Draft.notice;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Today is Tuesday 19 January. */
class ThingsDueTest {
  private final ClassNotices view =
      Draft.view(
          notice("assembly", "全校集会", "体育館").on("2027-01-20"),
          notice("fee", "教材費", "800円").due("2027-01-20"),
          notice("trip", "遠足", "同意書にサイン").on("2027-02-10").due("2027-01-26"),
          notice("essay", "見学の感想文", "").on("2027-01-12").due("2027-01-29"),
          notice("old", "書き初め", "").due("2027-01-08"),
          notice("rule", "自転車", "ヘルメット"));

  @ParameterizedTest
  @CsvSource({"01-20, assembly fee", "01-21, ''", "01-26, trip", "01-29, essay", "02-10, trip"})
  void aNoticeIsOnItsDueDayAndItsOwnButOnNoneBetween(String day, String listed) {
    assertThat(String.join(" ", keys(view.on(LocalDate.parse("2027-" + day)).notices())))
        .isEqualTo(listed);
  }

  @Test
  void itIsComingUntilItsDueDayHasPassed() {
    assertThat(keys(view.pinnedAndComing(0).notices()))
        .containsExactly("essay", "assembly", "fee", "trip", "rule");
  }

  @ParameterizedTest
  @CsvSource({
    "What is due tomorrow?, fee",
    "What is due this week?, fee",
    "明日の提出物は？, fee",
    "1/26が締切のものは？, trip",
    "O que entregar amanhã?, fee"
  })
  void aQuestionAboutThingsDueFindsItThoughItsTextHasNoSuchWord(String question, String key) {
    assertThat(keys(view.search(question))).first().isEqualTo(key);
  }
}
