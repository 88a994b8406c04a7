package org.asunani.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.MonthDay;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.asunani.config.Setting;
import org.asunani.day.Closure;
import org.asunani.day.SchoolCalendar;
import org.asunani.emulator.VertexEmulator;
import org.asunani.local.SampleRenderings.Rendered;
import org.asunani.migration.Migrator;
import org.asunani.rendering.Renderings;
import org.asunani.school.SchoolYear;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.notice.Notices;
import org.asunani.student.StudentService;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.Http;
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
          .containsExactly("26|1|2");
      assertThat(db.number("SELECT count(*) FROM timetable_day")).isEqualTo(15);
      assertThat(db.number("SELECT count(*) FROM timetable_change")).isEqualTo(33);
      assertThat(db.sql("SELECT key, due FROM notice WHERE attachments <> '{}'"))
          .containsExactly("course|2027-02-03");
      assertEveryTextIsRendered(db, "2027-01-22");
    }
  }

  private static void assertEveryTextIsRendered(TestDatabase db, String today) {
    assertThat(
            db.sql(
                """
                SELECT DISTINCT (SELECT string_agg(kind, ',' ORDER BY kind) FROM rendering
                                 WHERE text_hash = text_hash(text.title, text.body) AND %s)
                FROM texts_to_render('sample', 'Asia/Tokyo', ?::date) text
                """
                    .formatted(Renderings.USABLE),
                today))
        .containsExactly("en,ja-easy,pt,vi,words,zh");
  }

  @Test
  void onEveryDayOfAYearItFillsTheNextTenSchoolDaysAndNoDayOff() {
    Set<Rendered> renderings = new HashSet<>();
    LocalDate first = LocalDate.parse("2026-04-01");
    for (LocalDate today : first.datesUntil(first.plusYears(1)).toList()) {
      List<Closure> breaks =
          SampleContent.breaks(today).stream()
              .map(
                  it ->
                      new Closure(
                          new UUID(0, 0),
                          false,
                          null,
                          null,
                          it.firstDay(),
                          it.lastDay(),
                          it.reason()))
              .toList();
      var calendar = new SchoolCalendar("JP", breaks, Set.of());
      var year = SchoolYear.containing(today, MonthDay.of(3, 31)).next();
      var content = new SampleContent(calendar, today, year);
      List<LocalDate> days =
          today
              .datesUntil(today.plusDays(90))
              .filter(calendar::isSchoolDay)
              .limit(calendar.isSchoolDay(today) ? 11 : 10)
              .toList();

      for (String className : SampleSchool.CLASSES) {
        var plan = content.plan(className);
        assertThat(plan.keySet()).as("added on %s", today).containsExactlyElementsOf(days);
        assertThat(plan.values())
            .noneMatch(day -> day.lessons().isEmpty() || day.bring().isEmpty())
            .noneMatch(day -> day.ends() == null || day.notes().isEmpty())
            .anyMatch(day -> !day.due().isEmpty());
      }
      for (var each : content.notices("")) {
        LocalDate day = each.notice().content().day();
        if (day != null) {
          assertThat(day).as("%s, added on %s", each.key(), today).isIn(days);
          String said =
              "%d月%d日（%s）"
                  .formatted(
                      day.getMonthValue(),
                      day.getDayOfMonth(),
                      "月火水木金".charAt(day.getDayOfWeek().getValue() - 1));
          assertThat(each.notice().body().replace(said, "")).doesNotContainPattern("[{]|\\d日|曜");
        }
      }
      // Checking is slow. Every 17th day meets each month and each weekday.
      if (today.toEpochDay() % 17 == 0) {
        renderings.addAll(SampleRenderings.of(content));
      }
    }
    assertThat(
            renderings.stream()
                .filter(it -> !it.isFaithful() || it.rendering().body().contains("{")))
        .isEmpty();
  }

  @Test
  void weeksLaterItGainsComingDaysAndKeepsWhatPeopleChanged() {
    var clock = new TestClock();
    try (var db = TestDatabase.migratedBy(Migrator::migrate);
        var database = StaffDatabase.forCommand(db.env(Login.STAFF), clock)) {
      SampleSchool.add(database);
      Instant added = clock.instant();
      db.sql(
          "INSERT INTO timetable_change (school_id, class_name, school_year, day, lessons, bring, no_school)"
              + " VALUES ('sample', '1-A', '2026-04-01', '2027-02-16', '書写', '', false)");
      database.write(Actor.command(), Timetables.setWeek(SampleSchool.ID, "1-B", Map.of()));
      database.write(Actor.command(), Notices.withdraw(SampleSchool.ID, "lost"));
      clock.set("2027-01-26T09:00:00+09:00");
      assertThat(SampleSchool.renew(database, added)).isFalse();

      clock.set("2027-02-15T09:00:00+09:00");
      assertThat(SampleSchool.renew(database, added)).isTrue();

      String planned =
          "SELECT class_name, count(*), count(*) FILTER (WHERE lessons = '書写') FROM timetable_change"
              + " WHERE day >= ?::date GROUP BY 1 ORDER BY 1";
      assertThat(db.sql(planned, "2027-02-15")).containsExactly("1-A|11|1", "2-A|11|0");
      assertThat(db.sql("SELECT withdrawn_at IS NULL FROM notice WHERE title = '落とし物'"))
          .containsExactly("f");
      assertThat(db.sql("SELECT first_day FROM notice WHERE key LIKE 'cooking-%'"))
          .containsExactly("2027-02-16");

      Instant renewed = clock.instant();
      clock.set("2027-04-10T09:00:00+09:00");
      assertThat(SampleSchool.renew(database, renewed)).isTrue();

      assertThat(db.sql(planned, "2027-04-01")).containsExactly("1-A|10|0", "1-B|10|0", "2-A|10|0");
      assertThat(db.number("SELECT count(*) FROM closure")).isEqualTo(4);
      assertEveryTextIsRendered(db, "2027-04-10");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2027-01-01", "2027-01-19", "2027-01-22", "2027-03-20", "2027-03-31"})
  void aQuestionAboutTomorrowHasASourceInTermAtAWeekendAndInABreak(String today, @TempDir Path data)
      throws IOException {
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
      // The class's last notices reach its link, even if they fall in April.
      try (var notices =
          StudentClient.of(function.port(), link).open("/api/notices", null).getInputStream()) {
        assertThat(notices).asString(UTF_8).contains("調理実習", "職場体験", "給食");
      }
      // No plan names a food. A notice of the day may, and that marks only the notice.
      for (String tag : List.of("ja-easy", "en", "pt", "vi", "zh")) {
        var digest = Http.get(StudentClient.of(function.port(), link), "/api/digest?locale=" + tag);
        assertThat(Http.json(digest).getAsJsonArray("days").asList())
            .map(day -> day.getAsJsonObject().get("showOriginal"))
            .as(tag)
            .doesNotContain(new JsonPrimitive(true));
      }
    }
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
