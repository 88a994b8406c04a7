package org.asunani.staff.notice;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.tenant.School;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanNoticeTest {
  private static final List<LocalDate> WEEK =
      List.of(LocalDate.parse("2027-02-15"), LocalDate.parse("2027-02-19"));

  @ParameterizedTest
  @CsvSource({
    "来週は参観日です。12日(金)は雪でした, 02-21",
    "令和8年12月31日 発行, 02-19",
    "25日(木)に引き落とします, 02-25",
    "２日(火)までに出してください, 03-02",
    "３月１２日（金）は卒業式、2/22は集金, 03-12",
    "3月中に返してください, 03-31",
    "来月は遠足です, 03-31",
    "再来週はテストです, 02-28",
    "Forms are due on 5 March, 03-05",
    "テストは2/24～26です, 02-26"
  })
  void itIsShownUntilThePlanAndEveryDayThatItNamesAreOver(String prose, String until) {
    var notice =
        PlanNotice.of(
            NoticeContent.of("通信", prose),
            "1-A",
            WEEK,
            School.of("north", "North"),
            Instant.parse("2027-02-12T07:00:00Z"));

    assertThat(notice.shownUntil()).isEqualTo("2027-" + until);
  }

  @Test
  void onlyAShortFirstLineThatIsNoSentenceIsTheTitle() {
    assertThat(PlanNotice.words("たんぽぽ\n本文", "週").text()).isEqualTo("たんぽぽ\n本文");
    assertThat(PlanNotice.words("寒いです。\n本文", "週").text()).isEqualTo("週\n寒いです。\n本文");
    assertThat(PlanNotice.words("本文だけ", "週").text()).isEqualTo("週\n本文だけ");
  }
}
