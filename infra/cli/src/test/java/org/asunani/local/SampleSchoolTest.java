package org.asunani.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.Period;
import java.util.List;
import java.util.Objects;
import org.asunani.config.Setting;
import org.asunani.day.Holidays;
import org.asunani.day.SchoolCalendar;
import org.asunani.emulator.VertexEmulator;
import org.asunani.migration.Migrator;
import org.asunani.notice.Notice;
import org.asunani.rendering.Renderings;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.student.StudentService;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SampleSchoolTest {
  @Test
  void itsNoticesFallOnComingSchoolDaysAndAddingItAgainChangesNothing() {
    var clock = new TestClock();
    clock.set("2027-01-22T20:00:00+09:00"); // A Friday.
    try (var db = TestDatabase.migratedBy(Migrator::migrate);
        var database = StaffDatabase.forCommand(db.env(Login.STAFF), clock)) {
      SampleSchool.add(database);
      long events = db.number("SELECT count(*) FROM audit_event");
      SampleSchool.add(database);

      assertThat(db.number("SELECT count(*) FROM audit_event")).isEqualTo(events);
      assertThat(db.sql("SELECT first_day, left(body, 8) FROM notice WHERE key = 'cooking'"))
          .containsExactly("2027-01-25|1月25日（月）");
      assertThat(db.sql("SELECT count(*), count(corrects), count(year_group) FROM notice"))
          .containsExactly("16|1|1");
      assertThat(db.number("SELECT count(*) FROM timetable_day")).isEqualTo(15);
      assertThat(
              db.sql(
                  """
                  SELECT DISTINCT (SELECT string_agg(kind, ',' ORDER BY kind) FROM rendering
                                   WHERE text_hash = hash AND %s)
                  FROM (SELECT text_hash(title, body) FROM notice
                        UNION SELECT text_hash(lessons, bring) FROM timetable_day
                        UNION SELECT text_hash(reason, '') FROM closure) texts (hash)
                  """
                      .formatted(Renderings.USABLE)))
          .containsExactly("en,ja-easy,pt,vi,words,zh");
    }
  }

  @Test
  void whateverDayItIsAddedItsNoticesFallOnComingWeekdaysThatAreNoHolidays() {
    SchoolCalendar calendar = SchoolCalendar.national("JP");
    LocalDate first = LocalDate.parse("2026-04-01");
    for (LocalDate today : first.datesUntil(first.plusYears(1)).toList()) {
      List<LocalDate> days =
          SampleSchool.notices(calendar, today).stream()
              .map(Notice::firstDay)
              .filter(Objects::nonNull)
              .toList();
      assertThat(days)
          .as("added on %s", today)
          .contains(calendar.nextSchoolDay(today).orElseThrow())
          .allMatch(today::isBefore)
          .allMatch(day -> day.getDayOfWeek().getValue() <= 5)
          .noneMatch(day -> Holidays.on("JP", day).isPresent());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2027-01-01", "2027-01-19", "2027-01-22", "2027-03-31"})
  void aQuestionAboutTomorrowHasASourceInTermAtAWeekendAndInABreak(
      String today, @TempDir Path data) {
    var clock = new TestClock();
    clock.set(today + "T10:30:00+09:00");
    try (var db = TestDatabase.migratedBy(Migrator::migrate);
        var database = StaffDatabase.forCommand(db.env(Login.STAFF), clock);
        var model = VertexEmulator.start();
        var function =
            StudentService.start(
                db.env(Login.STUDENT)
                    .with(Setting.ASUNANI_HOST, "127.0.0.1")
                    .with(Setting.PORT, 0)
                    .with(Setting.ASUNANI_POOL_SIZE, 2)
                    .with(Setting.ASUNANI_CONNECTION_TIMEOUT_MS, 10_000)
                    .with(Setting.VERTEX_EMULATOR_HOST, model.address()),
                clock)) {
      SampleSchool.add(database);
      String link = SampleSchool.link(database, new DataFolder(data)).printed();

      var answer = StudentClient.of(function.port(), link).ask("あした何いる？");

      assertThat(answer.outcome()).isEqualTo("done");
      assertThat(answer.sourceKeys()).isNotEmpty();
    }
  }

  @Test
  void itsRenderingsAreFaithfulInEveryMonth() {
    SchoolCalendar calendar = SchoolCalendar.national("JP");
    LocalDate first = LocalDate.parse("2026-04-01");
    assertThat(
            first
                .datesUntil(first.plusYears(1), Period.ofDays(30))
                .flatMap(today -> SampleSchool.renderings(calendar, today).stream())
                .distinct()
                .filter(each -> !each.isFaithful() || each.rendering().body().contains("{")))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"2026-12-31, 2027-01-08", "2027-03-31, 2027-04-08", "2026-07-21, 2026-09-01"})
  void inALongBreakItsFirstNoticeIsOnTheDayBackAndItsLinkOutlastsTheYear(
      String today, String cooking, @TempDir Path data) {
    var clock = new TestClock();
    clock.set(today + "T20:00:00+09:00");
    try (var db = TestDatabase.migratedBy(Migrator::migrate);
        var database = StaffDatabase.forCommand(db.env(Login.STAFF), clock)) {
      var folder = new DataFolder(data);
      SampleSchool.add(database);

      assertThat(db.sql("SELECT first_day FROM notice WHERE key = 'cooking'"))
          .containsExactly(cooking);
      // A link is kept only while it is live.
      String link = SampleSchool.link(database, folder).printed();
      clock.set("2027-04-02T08:00:00+09:00");
      assertThat(SampleSchool.link(database, folder).printed()).isEqualTo(link);
    }
  }
}
