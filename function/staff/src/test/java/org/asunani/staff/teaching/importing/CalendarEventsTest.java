package org.asunani.staff.teaching.importing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.util.Arrays;
import java.util.List;
import org.asunani.notice.Notice;
import org.junit.jupiter.api.Test;

class CalendarEventsTest {
  @Test
  void anEventBecomesANoticeOnTheSchoolsOwnDays() {
    List<Notice> notices =
        read(
            "DTSTART;VALUE=DATE:20270120|DTEND;VALUE=DATE:20270123|SUMMARY:スキー\\,合| 宿"
                + "|DESCRIPTION:手袋\\n帽子 C:\\\\new|BEGIN:VALARM|DESCRIPTION:Ring|END:VALARM",
            "DTSTART:20270120T233000Z|DURATION:PT45M|SUMMARY:Assembly|LOCATION:Gym",
            "DTSTART;TZID=\"Tokyo Standard Time\":20270122T230000|SUMMARY:Stars");

    assertThat(notices)
        .extracting(Imports::days, Notice::title, Notice::body)
        .containsExactly(
            tuple("2027-01-20 2027-01-22", "スキー,合宿", "手袋\n帽子 C:\\new"),
            tuple("2027-01-21", "Assembly", "08:30-09:15\nGym"),
            tuple("2027-01-22", "Stars", "23:00"));
  }

  @Test
  void aSeriesGivesEachOfItsDaysWithItsExceptions() {
    List<Notice> notices =
        read(
            "UID:a|RECURRENCE-ID;TZID=Asia/Tokyo:20270203T080000"
                + "|DTSTART;TZID=Asia/Tokyo:20270204T080000|SUMMARY:Moved",
            "UID:a|DTSTART;TZID=Asia/Tokyo:20270120T080000|SUMMARY:Choir"
                + "|RRULE:FREQ=WEEKLY;UNTIL=20270209T230000Z;BYDAY=WE"
                + "|EXDATE;TZID=Asia/Tokyo:20270127T080000");

    assertThat(notices)
        .extracting(Imports::days, Notice::title)
        .containsExactly(
            tuple("2027-02-04", "Moved"),
            tuple("2027-01-20", "Choir"),
            tuple("2027-02-10", "Choir"));
  }

  @Test
  void aSeriesWithoutEndGoesFromAMonthAgoToAYearAhead() {
    assertThat(read("DTSTART:20100101|RRULE:FREQ=MONTHLY|SUMMARY:Cleaning"))
        .map(Imports::days)
        .hasSize(13)
        .startsWith("2027-01-01")
        .endsWith("2028-01-01");
    assertThat(read("DTSTART:20261201|RRULE:FREQ=MONTHLY;COUNT=3|SUMMARY:Cleaning"))
        .map(Imports::days)
        .containsExactly("2027-01-01", "2027-02-01");
  }

  @Test
  void aMovedOrCancelledEventReplacesWhatWasImportedBefore() {
    Notice planned = read("UID:a|DTSTART:20270120|SUMMARY:遠足").get(0);
    Notice cancelled = read("UID:a|DTSTART:20270127|SUMMARY:遠足|STATUS:CANCELLED").get(0);

    assertThat(cancelled.key()).isEqualTo(planned.key());
    assertThat(cancelled.title()).isEqualTo("【中止】遠足");
  }

  @Test
  void privateEventsAreNeverPublished() {
    assertThat(
            read(
                "DTSTART:20270120|SUMMARY:Meeting about a pupil|CLASS:PRIVATE",
                "DTSTART:20270120|SUMMARY:Trip|CLASS:PUBLIC"))
        .map(Notice::title)
        .containsExactly("Trip");
  }

  @Test
  void aBadEventIsRefusedWithItsLine() {
    String good = "DTSTART:20270120|SUMMARY:Trip";
    assertThatThrownBy(() -> read(good, "DTSTART:soon|SUMMARY:x")).hasMessageContaining("Line 6");
    assertThatThrownBy(() -> read(good + "|RRULE:FREQ=SECONDLY"))
        .hasMessageContaining("Line 2: this event repeats");
    assertThatThrownBy(() -> Imports.read("BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Cut"))
        .hasMessageContaining("cut short");
    assertThatThrownBy(() -> read("BEGIN:X|".repeat(50_000) + good))
        .hasMessageContaining("damaged");
  }

  /** Each event's lines are separated by bars. */
  private static List<Notice> read(String... events) {
    return Imports.read(
        Arrays.stream(events)
            .map(event -> "BEGIN:VEVENT|" + event + "|END:VEVENT|")
            .collect(joining("", "BEGIN:VCALENDAR|", "END:VCALENDAR"))
            .replace("|", "\r\n"));
  }
}
