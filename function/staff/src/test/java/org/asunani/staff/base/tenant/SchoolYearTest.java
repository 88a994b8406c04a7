package org.asunani.staff.base.tenant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.MonthDay;
import org.asunani.school.SchoolYear;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.text.StaffLanguage;
import org.asunani.staff.school.YearEnd;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchoolYearTest {
  @ParameterizedTest
  @ValueSource(strings = {"03-31", "12-31", "01-01", "02-27", "02-28", "02-29", "03-01"})
  void yearsFollowEachOtherWithNoGapAcrossLeapYears(String typed) {
    MonthDay end = YearEnd.parse(typed);
    for (LocalDate day : LocalDate.of(2027, 1, 1).datesUntil(LocalDate.of(2030, 1, 1)).toList()) {
      SchoolYear year = SchoolYear.containing(day, end);

      assertThat(year.contains(day)).as("%s", day).isTrue();
      assertThat(year.next()).isEqualTo(SchoolYear.containing(year.lastDay().plusDays(1), end));
      assertThat(year.previous())
          .isEqualTo(SchoolYear.containing(year.firstDay().minusDays(1), end));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "JP, 2027-03-31, 2026年度, 2026-27",
    "BR, 2027-12-31, 2027年度, 2027",
    "KR, 2027-02-28, 2026年度, 2026-27",
    "GB, 2027-07-31, 2026年度, 2026-27"
  })
  void eachCountryHasAUsualYear(String country, LocalDate last, String japanese, String english) {
    var year = SchoolYear.containing(LocalDate.of(2027, 1, 19), SchoolYear.usualEnd(country));

    assertThat(year.lastDay()).isEqualTo(last);
    assertThat(Message.year(year).in(StaffLanguage.JA)).isEqualTo(japanese);
    assertThat(Message.year(year).in(StaffLanguage.EN)).isEqualTo(english);
  }

  @Test
  void aYearsEndIsReadAsPeopleTypeIt() {
    assertThat(new String[] {"03-31", "3/31", "３月３１日", " 31 march", "Mar 31", "2027-03-31"})
        .extracting(YearEnd::parse)
        .containsOnly(MonthDay.of(3, 31));
    assertThat(
            new String[] {
              "31-Mar", "Mar-31", "31-Mar-27", "2027/3/31", "2027年3月31日", "3/31/2027", "31/03/2027"
            })
        .extracting(YearEnd::parse)
        .containsOnly(MonthDay.of(3, 31));
    for (String typed :
        new String[] {"", "4/5/2027", "31/3", "02-30", "04-31", "2027-04-31", "March"}) {
      assertThatThrownBy(() -> YearEnd.parse(typed), typed).hasMessageContaining("such as 03-31");
    }
  }
}
