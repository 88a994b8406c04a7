package org.asunani.student.classroom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What the API lists on 19 January. The tie of "fix" to "run" is guessed unless a test names it.
 */
class NoticeListTest {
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
    deployment.clock.set("2027-01-19T20:00:00+09:00");
    school =
        deployment
            .newSchool()
            .notice("run", "マラソン大会", "運動公園に集合。", null, "2027-02-03")
            .notice("fix", "【訂正】マラソン大会", "河川敷に集合。", null, "2027-02-03");
    set("run", "updated_at = '2027-01-10'");
    set("fix", "updated_at = '2027-01-12'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          pinned = false | pinned = false | fix run
          shown_from = '2027-01-25' | pinned = false | ""
          pinned = false | shown_from = '2027-01-25' | run
          withdrawn_at = '2027-01-15' | pinned = false | ""
          pinned = false | withdrawn_at = '2027-01-15' | ""
          shown_until = '2027-01-18' | pinned = false | ""
          shown_until = '2027-01-11', updated_at = '2027-01-13' | pinned = false | ""
          pinned = false | shown_until = '2027-01-18' | fix run
          shown_until = '2027-03-01', updated_at = '2027-01-19' | shown_until = '2027-01-15' | fix run
          updated_at = '2027-01-16' | withdrawn_at = '2027-01-15' | run
          pinned = false | shown_from = '2027-01-17', withdrawn_at = '2027-01-15' | run
          """)
  void aNoticeAndItsCorrectionStandAndEndTogether(String original, String correction, String shown)
      throws IOException {
    set("run", original);
    set("fix", correction);
    assertThat(String.join(" ", keys("/api/notices"))).as("guessed").isEqualTo(shown);
    assertThat(String.join(" ", keys("/api/notices?q=marathon"))).isEqualTo(shown);

    set("fix", "corrects = 'run', title = '連絡'");
    assertThat(String.join(" ", keys("/api/notices"))).as("named").isEqualTo(shown);
  }

  @Test
  void aNoticeWrittenInPlaceOfAWithdrawnOneStands() throws IOException {
    set("run", "withdrawn_at = '2027-01-11'");
    assertThat(keys("/api/notices")).containsExactly("fix");
  }

  @Test
  void aSecondCorrectionKeepsTheOriginalWhenTheFirstIsWithdrawn() throws IOException {
    set("fix", "withdrawn_at = '2027-01-15'");
    school.notice("again", "【訂正】マラソン大会", "校庭に集合。", null, "2027-02-03");
    assertThat(keys("/api/notices")).containsExactly("again", "run");
  }

  @ParameterizedTest
  @CsvSource({"run, fix", "fix, run"})
  void whatASourceDroppedTakesNothingWithIt(String dropped, String left) throws IOException {
    set(dropped, "withdrawn_at = '2027-01-15', dropped = true");
    assertThat(keys("/api/notices")).containsExactly(left);
  }

  @Test
  void lastYearsCorrectionDoesNotComeBackForThisYearsNotice() throws IOException {
    set("fix", "first_day = '2026-02-04', last_day = '2026-02-04', shown_until = '2026-02-04'");
    set("fix", "updated_at = '2026-01-20'");
    assertThat(keys("/api/notices")).containsExactly("run");
  }

  @Test
  void anEventThatIsPutOffStaysUntilItsNewDay() throws IOException {
    set("run", "shown_until = '2027-02-03'");
    set("fix", "first_day = '2027-02-17', last_day = '2027-02-17'");
    deployment.clock.set("2027-02-17T07:00:00+09:00");
    assertThat(keys("/api/notices?q=marathon")).containsExactly("fix", "run");
    deployment.clock.set("2027-02-18T07:00:00+09:00");
    assertThat(keys("/api/notices?q=marathon")).isEmpty();
  }

  @Test
  void aNoticeComesWithItsRangeAndItsCorrection() throws IOException {
    set("run", "last_day = '2027-02-05'");
    assertThat(get("/api/notices?key=run"))
        .isEqualTo(
            JsonParser.parseString(
                """
                {"notices": [{"key": "run", "title": "マラソン大会", "body": "運動公園に集合。",
                   "date": "2027-02-03", "lastDate": "2027-02-05", "corrects": null,
                   "correctedBy": [{"key": "fix", "title": "【訂正】マラソン大会"}]}],
                 "corrections": [{"key": "fix", "title": "【訂正】マラソン大会", "body": "河川敷に集合。",
                   "date": "2027-02-03", "lastDate": "2027-02-03", "correctedBy": [],
                   "corrects": {"key": "run", "title": "マラソン大会"}}]}
                """));
  }

  @Test
  void everyNoticeOfALongListIsOnOneOfItsPages() throws IOException {
    for (int i = 0; i < 58; i++) {
      school.notice("k" + i, "係の仕事", "");
    }
    assertThat(get("/api/notices").get("next").getAsInt()).isEqualTo(30);
    assertThat(get("/api/notices?offset=30").has("next")).isFalse();
    var all = new ArrayList<>(keys("/api/notices"));
    all.addAll(keys("/api/notices?offset=30"));
    assertThat(all).hasSize(60).doesNotHaveDuplicates();

    assertThat(keys("/api/notices?offset=2147483647")).isEmpty();
    for (String bad : List.of("-1", "x", "99999999999")) {
      assertThat(school.student("1-A").open("/api/notices?offset=" + bad, null).getResponseCode())
          .isEqualTo(400);
    }
  }

  private void set(String key, String columns) {
    deployment.db.sql(
        "UPDATE notice SET " + columns + " WHERE school_id = ? AND key = ?", school.id, key);
  }

  private JsonObject get(String path) throws IOException {
    try (var body = school.student("1-A").open(path, null).getInputStream()) {
      return JsonParser.parseString(new String(body.readAllBytes(), UTF_8)).getAsJsonObject();
    }
  }

  private List<String> keys(String path) throws IOException {
    return get(path).getAsJsonArray("notices").asList().stream()
        .map(notice -> notice.getAsJsonObject().get("key").getAsString())
        .toList();
  }
}
