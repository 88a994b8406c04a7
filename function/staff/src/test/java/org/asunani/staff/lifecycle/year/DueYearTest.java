package org.asunani.staff.lifecycle.year;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.asunani.staff.base.tenant.School;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DueYearTest {
  @ParameterizedTest
  @CsvSource({
    "2024-05-01, 2026-12-31, 2027-04-01",
    "2024-05-01, 2027-03-25, 2027-04-01",
    "2024-05-01, 2027-04-03, 2027-04-01",
    "2024-05-01, 2027-09-30, 2027-04-01",
    "2024-05-01, 2027-10-01, 2028-04-01",
    "2027-03-31, 2027-04-03, 2027-04-01",
    "2027-04-01, 2027-04-03, 2028-04-01"
  })
  void itIsTheNearestYearButNeverTheSchoolsFirst(
      LocalDate added, LocalDate today, LocalDate first) {
    School school = School.of("north", "North");
    DueYear due =
        DueYear.of(
            school,
            added.atStartOfDay(school.zone()).toInstant(),
            today.atStartOfDay(school.zone()).toInstant());
    assertThat(due.year().firstDay()).isEqualTo(first);
  }
}
