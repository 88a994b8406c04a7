package org.asunani.staff.calendar.timetable.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DayLabelTest {
  @ParameterizedTest
  @EnumSource(DayOfWeek.class)
  void anEnglishWeekdayMayBeWrittenInFull(DayOfWeek weekday) {
    assertThat(DayLabel.parse(weekday.name())).contains(new DayLabel(weekday, 0));
    assertThat(DayLabel.parse(weekday.name() + " 2")).contains(new DayLabel(weekday, 2));
  }
}
