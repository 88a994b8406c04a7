package org.asunani.student.dates;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.asunani.student.search.Draft.notice;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.asunani.notice.Notice;
import org.asunani.student.search.Draft;
import org.asunani.text.Folding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NoticeDaysTest {
  private static final LocalDate WEDNESDAY = LocalDate.parse("2027-01-20");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ２／３（水）→２／５（金） | 2027-02-03 2027-02-05
          2/22(月)～2/24(水) | 2027-02-22 2027-02-23 2027-02-24
          12月31日から1月2日まで | 2026-12-31 2027-01-01 2027-01-02
          2月の予定 3日 節分、26日 考査 | 2027-02-03 2027-02-26
          30日 準備、1日 本番 | 2027-01-30 2027-02-01
          Tue, Feb 2, period 4 | 2027-02-02
          period 4 Feb 2 | 2027-02-02
          Feb 22-23 | 2027-02-22 2027-02-23
          2/2 9:00-10:00 | 2027-02-02
          1995年1月17日の震災 | 1995-01-17
          """)
  void datesInTheTextTakeTheirYearFromTheNotice(String body, String days) {
    List<Integer> expected =
        Arrays.stream(days.split(" ")).map(LocalDate::parse).map(DayKeys::exact).toList();
    assertThat(keys(notice("k", "予定", body).on("2027-01-25")))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void withNoHintOfAYearADateMatchesByItsMonthDayAndWeekday() {
    assertThat(keys(notice("k", "予定", "1/20(水)"))).containsExactly(DayKeys.withWeekday(WEDNESDAY));
    assertThat(keys(notice("k", "予定", "1月20日"))).containsExactly(DayKeys.yearly(WEDNESDAY));
  }

  @Test
  void lengthsOfTimeAreNotDays() {
    String body = "発症後５日を経過するまで。３泊４日。１日２時間。２日目は自由。";
    assertThat(keys(notice("k", "予定", body).on("2027-01-25"))).isEmpty();
  }

  @Test
  void aStandingRuleNamesItsWeekdays() {
    assertThat(keys(notice("k", "Club", "Every Wednesday and Thursday").on("2027-01-25")))
        .containsExactly(DayKeys.weekly(WEDNESDAY), DayKeys.weekly(WEDNESDAY.plusDays(1)));
    assertThat(keys(notice("k", "部活", "水曜は休み"))).containsExactly(DayKeys.weekly(WEDNESDAY));
  }

  @Test
  void tomorrowInANoticeCountsFromTheDayItAppeared() {
    assertThat(keys(notice("k", "連絡", "明日は雑巾").shownFrom("2027-01-19T15:00")))
        .containsExactly(DayKeys.exact(WEDNESDAY));
    assertThat(keys(notice("k", "連絡", "明日は雑巾"))).isEmpty();
  }

  @Property(seed = "1", tries = 3000)
  void noTextStopsASchoolFromBeingIndexed(@ForAll("dateLike") String body, @ForAll boolean dated) {
    Draft draft = notice("k", "予定", body);
    assertThatCode(() -> keys(dated ? draft.on("2027-01-31") : draft)).doesNotThrowAnyException();
  }

  @Provide
  Arbitrary<String> dateLike() {
    return DateLikeText.any();
  }

  private static List<Integer> keys(Draft draft) {
    Notice notice = draft.build();
    var keys = new ArrayList<Integer>();
    new NoticeDays(notice, Draft.TOKYO)
        .read(Folding.fold(notice.body()), (key, inRange) -> keys.add(key));
    return keys;
  }
}
