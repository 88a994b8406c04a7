package org.asunani.student.classroom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.List;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Days off as the API gives them, to a class that has art on every weekday. */
class ClosedDaysTest {
  private static TestDeployment deployment;
  private TestDeployment.School school;

  @BeforeAll
  static void start() {
    deployment = new TestDeployment();
  }

  @AfterAll
  static void stop() {
    deployment.close();
  }

  @BeforeEach
  void addSchool() {
    deployment.clock.set("2027-01-01T09:00:00+09:00");
    deployment.db.sql("DELETE FROM closure");
    school = deployment.newSchool();
    school.code("1-A");
    deployment.db.sql(
        """
        INSERT INTO timetable_day SELECT ?, '1-A', generate_series(1, 5), '美術', '絵の具', year
        FROM unnest('{2026-04-01,2026-08-01,2027-04-01}'::date[]) year
        """,
        school.id);
  }

  @Test
  void aHolidayHasItsNameAndNoLessonsUnlessTheSchoolIsOpen() throws IOException {
    assertThat(days("ja")).containsExactly("2027-01-01 元日", "2027-01-02 週末", "2027-01-04 美術絵の具");
    assertThat(days("en")).startsWith("2027-01-01 New Year's Day");

    deployment.db.sql("INSERT INTO open_day VALUES (?, '2027-01-01')", school.id);
    assertThat(days("ja")).startsWith("2027-01-01 美術絵の具");
  }

  @Test
  void aChangeOfCountryHoldsFromTheNextRequest() throws IOException {
    deployment.clock.set("2027-03-26T09:00:00+09:00");
    assertThat(days("pt")).startsWith("2027-03-26 美術絵の具");
    deployment.db.sql("UPDATE school SET country = 'PT' WHERE school_id = ?", school.id);
    assertThat(days("pt")).startsWith("2027-03-26 Sexta-feira Santa");
  }

  @Test
  void theBoardsClosureHoldsFromTheNextRequestAndIndexesNothing() throws IOException {
    deployment.clock.set("2027-01-19T20:00:00+09:00");
    assertThat(days("ja")).contains("2027-01-20 美術絵の具");
    String versions = "SELECT content_version::text FROM school ORDER BY school_id";
    List<String> indexed = deployment.db.sql(versions);

    close(null, null, "2027-01-20", "2027-01-20", "大雪のため");
    assertThat(days("ja")).endsWith("2027-01-20 大雪のため", "2027-01-21 美術絵の具");
    assertThat(school.student("1-A").ask("あした何いる？").text()).contains("大雪のため").doesNotContain("絵の具");

    deployment.db.sql("DELETE FROM closure");
    assertThat(days("ja")).contains("2027-01-20 美術絵の具");
    assertThat(deployment.db.sql(versions)).isEqualTo(indexed);
  }

  @Test
  void aSummerIsAnnouncedAWeekAheadAndLeadsToTheNextSchoolDay() throws IOException {
    close(school.id, null, "2027-07-21", "2027-08-31", "夏季休業");
    deployment.clock.set("2027-07-13T09:00:00+09:00");
    assertThat(overview("ja").getAsJsonArray("closures")).isEmpty();
    deployment.clock.set("2027-07-14T09:00:00+09:00");
    assertThat(overview("ja").getAsJsonArray("closures")).hasSize(1);

    deployment.clock.set("2027-07-22T09:00:00+09:00");
    assertThat(days("ja"))
        .containsExactly("2027-07-22 夏季休業", "2027-07-23 夏季休業", "2027-09-01 美術絵の具");
    assertThat(overview("ja").get("closures"))
        .isEqualTo(
            JsonParser.parseString(
                "[{date:'2027-07-22',lastDate:'2027-08-31',reason:'夏季休業',nextSchoolDay:'2027-09-01'}]"));
  }

  @Test
  void nothingShowsOfAnotherClassesOrSchoolsClosure() throws IOException {
    school.code("1-B");
    close(school.id, "1-B", "2027-01-04", "2027-01-06", "学級閉鎖");
    close(deployment.newSchool().id, null, "2027-01-04", "2027-01-06", "学級閉鎖");
    assertThat(overview("ja").toString()).doesNotContain("学級閉鎖");
    assertThat(school.student("1-A").ask("学級閉鎖はいつまで？").text()).doesNotContain("学級閉鎖");
    assertThat(school.student("1-B").ask("学級閉鎖はいつまで？").text()).contains("2027-01-06");
  }

  @Test
  void withNoSchoolDayInSightThePageAndQuestionsStillWork() throws IOException {
    close(school.id, null, "2027-01-01", "2027-12-31", "休校");
    close(school.id, null, "2028-01-01", "2028-12-31", "休校");
    assertThat(days("ja")).containsExactly("2027-01-01 休校", "2027-01-02 休校");
    assertThat(overview("ja").get("nextSchoolDay").isJsonNull()).isTrue();
    assertThat(school.student("1-A").ask("あした何いる？").text()).contains("休校");
  }

  @Test
  void aClosureOfTheFirstDayBackIsAnnouncedHoweverFarOffThatIs() throws IOException {
    close(school.id, null, "2027-01-01", "2027-01-11", "冬休み");
    close(school.id, null, "2027-01-12", "2027-01-12", "大雪");
    close(school.id, null, "2027-01-14", "2027-01-14", "入試");

    assertThat(overview("ja").get("closures").toString()).contains("大雪").doesNotContain("入試");
  }

  private static void close(String school, String className, String from, String to, String why) {
    deployment.db.sql(
        """
        INSERT INTO closure (id, school_id, class_name, first_day, last_day, reason, created_at)
        VALUES (gen_random_uuid(), ?, ?, ?::date, ?::date, ?, now())
        """,
        school,
        className,
        from,
        to,
        why);
  }

  /** Each day's date, and then its reason, lessons and things to bring. */
  private List<String> days(String locale) throws IOException {
    return overview(locale).getAsJsonArray("days").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(
            day ->
                day.get("date").getAsString()
                    + " "
                    + (day.get("noSchool").getAsBoolean() ? day.get("reason").getAsString() : "")
                    + (day.getAsJsonArray("lessons").isEmpty()
                        ? ""
                        : day.get("lessons").getAsString())
                    + day.get("bring").getAsString())
        .toList();
  }

  private JsonObject overview(String locale) throws IOException {
    try (var body =
        school.student("1-A").open("/api/class?locale=" + locale, null).getInputStream()) {
      return JsonParser.parseString(new String(body.readAllBytes(), UTF_8)).getAsJsonObject();
    }
  }
}
