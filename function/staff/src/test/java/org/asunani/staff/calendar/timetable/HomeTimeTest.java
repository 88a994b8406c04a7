package org.asunani.staff.calendar.timetable;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HomeTimeTest {
  @ParameterizedTest
  @CsvSource({
    "15:50, 15:50",
    "3:50, 15:50",
    "２：４５, 14:45",
    "11:30, 11:30",
    "12:10 pm, 12:10",
    "14時40分, 14:40",
    "午後3時半, 15:30",
    "13時5分, 13:05",
    "4時, 16:00",
    "17:15:00, 17:15",
    "15,",
    "25:00,",
    "15:5,",
    "15:50 17:00,"
  })
  void aTimeIsReadAsTeachersWriteIt(String text, LocalTime time) {
    assertThat(HomeTime.in(text).orElse(null)).isEqualTo(time);
  }
}
