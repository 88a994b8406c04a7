package org.asunani.student.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.net.http.HttpResponse;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.Http;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code /api/week} on Tuesday 19 January. */
class WeekTest {
  private static TestDeployment deployment;
  private TestDeployment.School school;
  private StudentClient student;

  @BeforeAll
  static void start() {
    deployment = new TestDeployment();
    deployment.clock.set("2027-01-19T20:00:00+09:00");
  }

  @AfterAll
  static void stop() {
    deployment.close();
  }

  @BeforeEach
  void addSchool() {
    school = deployment.newSchool().notice("fee", "教材費", "800円");
    student = school.student("1-A");
    deployment.db.sql("UPDATE notice SET due = '2027-01-22' WHERE school_id = ?", school.id);
    deployment.db.sql(
        """
        INSERT INTO timetable_change (school_id, class_name, school_year, day, lessons, bring, due, ends, notes, no_school)
        SELECT ?, '1-A', '2026-04-01', day::date, lessons, bring, due, ends::time, notes, off FROM (VALUES
          ('2027-01-18', '国語', '体操服', '日記', '08:05', '朝会', false),
          ('2027-01-21', '', '', '', NULL, '音読', true),
          ('2027-01-23', '', '', '', NULL, '練習試合', false)) plan (day, lessons, bring, due, ends, notes, off)
        """,
        school.id);
  }

  @Test
  void itHasMondayToSundayWithEachDayAsTheClassesPageHasIt() {
    JsonArray days = days("/api/week?date=2027-01-24");

    assertThat(days).hasSize(7).isEqualTo(days("/api/week")).containsAll(days("/api/class"));
    assertJson(
        days.get(0),
        """
        {date: '2027-01-18', noSchool: false, lessons: [国語], bring: 体操服, due: 日記, ends: '08:05',
         notes: 朝会, notices: []}""");
    assertJson(
        days.get(3),
        """
        {date: '2027-01-21', noSchool: true, reason: 時間割の変更, weekend: false, lessons: [], bring: '',
         due: '', ends: null, notes: 音読, notices: []}""");
    assertThat(days.get(4).toString()).contains("教材費", "\"due\":\"2027-01-22\"");
    assertThat(days.get(5).toString()).contains("練習試合", "\"weekend\":true");
  }

  @Test
  void itsTagHoldsForTheWeekUntilAClosureEmptiesADay() {
    String tag =
        Http.get(student, "/api/week?date=2027-01-18").headers().firstValue("ETag").orElseThrow();
    assertThat(recheck("2027-01-20", tag).statusCode()).isEqualTo(304);
    assertThat(recheck("2027-01-25", tag).statusCode()).isEqualTo(200);

    deployment.db.sql(
        """
        INSERT INTO closure (id, school_id, first_day, last_day, reason, created_at)
        VALUES (gen_random_uuid(), ?, '2027-01-18', '2027-01-18', '大雪', now())
        """,
        school.id);
    assertThat(recheck("2027-01-20", tag).body()).contains("大雪").doesNotContain("日記", "08:05");
  }

  @ParameterizedTest
  @CsvSource({
    "2026-11-30, 200, 2026-12-06",
    "2027-04-04, 200, 2027-03-29",
    "2026-11-29, 400, from 2026-11-30 to 2027-04-04",
    "2027-04-05, 400, from 2026-11-30 to 2027-04-04",
    "-999999999-01-01, 400, from 2026-11-30",
    "2027-02-30, 400, YYYY-MM-DD",
    "tomorrow, 400, YYYY-MM-DD"
  })
  void aDateOutOfRangeIsRefusedWithTheRange(String date, int status, String says) {
    HttpResponse<String> reply = Http.get(student, "/api/week?date=" + date);

    assertThat(reply.statusCode()).isEqualTo(status);
    assertThat(reply.body()).contains(says);
  }

  private HttpResponse<String> recheck(String date, String tag) {
    return Http.send(Http.request(student, "/api/week?date=" + date).header("If-None-Match", tag));
  }

  private JsonArray days(String path) {
    return Http.json(Http.get(student, path + (path.contains("?") ? "&" : "?") + "locale=ja"))
        .getAsJsonArray("days");
  }

  private static void assertJson(JsonElement actual, String expected) {
    assertThat(actual).isEqualTo(JsonParser.parseString(expected));
  }
}
