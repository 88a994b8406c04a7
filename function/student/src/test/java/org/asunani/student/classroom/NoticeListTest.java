package org.asunani.student.classroom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.asunani.emulator.Script;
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
    deployment.db.sql(
        "UPDATE notice SET updated_at = '2027-01-18T00:00Z' WHERE school_id = ?", school.id);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          pinned = false | pinned = false | fix run
          shown_from = '2027-01-25' | pinned = false | fix
          pinned = false | shown_from = '2027-01-25' | run
          withdrawn_at = '2027-01-15' | pinned = false | fix
          pinned = false | withdrawn_at = '2027-01-15' | run
          shown_until = '2027-01-18' | pinned = false | fix
          pinned = false | shown_until = '2027-01-18' | run
          class_name = '1-B', school_year = '2026-04-01' | pinned = false | fix
          pinned = false | class_name = '1-A', school_year = '2025-04-01' | run
          """)
  void aNoticeIsShownByItsOwnRowWhateverItIsTiedTo(String original, String correction, String shown)
      throws IOException {
    set("run", original);
    set("fix", correction);
    assertThat(String.join(" ", keys("/api/notices"))).as("guessed").isEqualTo(shown);
    assertThat(String.join(" ", keys("/api/notices?q=marathon"))).isEqualTo(shown);

    set("fix", "corrects = 'run', title = '連絡'");
    assertThat(String.join(" ", keys("/api/notices"))).as("named").isEqualTo(shown);
  }

  @Test
  void aGuessShowsInSearchAndThePromptAloneAndSaysThatItIsOne() throws IOException {
    set("fix", "first_day = '2027-02-17', last_day = '2027-02-17'");

    assertThat(keys("/api/notices")).containsExactly("run", "fix");
    assertThat(get("/api/notices").toString()).doesNotContain("likely", "By\":[{", "corrects\":{");
    assertThat(get("/api/notices?key=run").toString()).doesNotContain("fix");

    assertThat(keys("/api/notices?q=marathon")).containsExactly("fix", "run");
    JsonObject found =
        get("/api/notices?q=marathon").getAsJsonArray("notices").get(1).getAsJsonObject();
    assertThat(found.get("likelyCorrectedBy").toString()).contains("fix");
    assertThat(found.getAsJsonArray("correctedBy")).isEmpty();
    assertThat(promptFor("マラソン大会はどこ？"))
        .containsPattern("likely, not certainly, corrects \\d]] 【訂正】")
        .containsPattern("likely corrected by \\d]] マラソン大会");
  }

  @Test
  void anOvertakenTextComesOnlyRightAfterItsLeader() throws IOException {
    overtake();
    school.notice("between", "朝会", "", null, "2027-01-25");

    assertThat(keys("/api/notices")).containsExactly("between", "run", "fix");
    assertThat(keys("/api/notices?q=riverside")).containsExactly("run", "fix");
    assertThat(keys("/api/notices?q=tomorrow")).isEmpty();
    assertThat(get("/api/class").toString()).doesNotContain("マラソン");
    assertThat(promptFor("マラソン大会はどこ？"))
        .containsPattern("newer than \\d]] マラソン大会\n運動公園")
        .containsPattern("older, written before the change in \\d]] 【訂正】")
        .doesNotContain("corrected by");

    deployment.clock.set("2027-02-03T07:00:00+09:00");
    assertThat(keys(get("/api/class").getAsJsonArray("days").get(0).getAsJsonObject()))
        .containsExactly("run", "fix");
  }

  @Test
  void eitherSideOfAnOvertakenTieOpensWithTheOther() throws IOException {
    overtake();
    String leader =
        """
        {"key": "run", "title": "マラソン大会", "body": "運動公園に集合。", "date": "2027-02-03",
         "lastDate": "2027-02-03", "due": null, "corrects": null, "correctedBy": [],
         "updated": "2027-01-18T00:00:00.000Z"}
        """;
    String older =
        """
        {"key": "fix", "title": "【訂正】マラソン大会", "body": "1/20(水) riverside", "date": "2027-01-20",
         "lastDate": "2027-01-20", "due": null, "corrects": null, "correctedBy": [{"key": "run", "title": "マラソン大会"}],
         "writtenBeforeChange": true, "overtakenBy": {"key": "run", "title": "マラソン大会"},
         "updated": "2027-01-18T00:00:00.000Z"}
        """;

    assertThat(get("/api/notices?key=run"))
        .isEqualTo(
            JsonParser.parseString(
                "{notices: [%s], corrections: [], overtaken: [%s]}".formatted(leader, older)));
    assertThat(get("/api/notices?key=fix"))
        .isEqualTo(
            JsonParser.parseString("{notices: [%s], corrections: [%s]}".formatted(older, leader)));
  }

  @Test
  void anOvertakenTextWhoseLeaderIsNotShownStandsAloneWithItsLabel() throws IOException {
    overtake();
    set("run", "class_name = '1-B', school_year = '2026-04-01'");

    assertThat(keys("/api/notices")).containsExactly("fix");
    assertThat(get("/api/class").toString())
        .contains("riverside", "writtenBeforeChange")
        .doesNotContain("overtakenBy", "\"run");
  }

  /** The teacher's text is pinned and is about tomorrow, by its days and by its words. */
  private void overtake() {
    set(
        "fix",
        "corrects = 'run', overtaken = 'correction', pinned = true, body = '1/20(水) riverside'");
    set("fix", "first_day = '2027-01-20', last_day = '2027-01-20'");
  }

  private String promptFor(String question) {
    var prompt = new AtomicReference<String>();
    deployment.model.script(
        call -> {
          prompt.set(call.prompt().message());
          return Script.start().text("はい").finish();
        });
    assertThat(school.student("1-A").ask(question).outcome()).isEqualTo("done");
    return prompt.get();
  }

  @Test
  void aNoticeComesWithItsRangeAndItsCorrection() throws IOException {
    set("run", "last_day = '2027-02-05'");
    set("fix", "corrects = 'run'");
    assertThat(get("/api/notices?key=run"))
        .isEqualTo(
            JsonParser.parseString(
                """
                {"notices": [{"key": "run", "title": "マラソン大会", "body": "運動公園に集合。",
                   "date": "2027-02-03", "lastDate": "2027-02-05", "due": null, "corrects": null,
                   "updated": "2027-01-18T00:00:00.000Z",
                   "correctedBy": [{"key": "fix", "title": "【訂正】マラソン大会"}]}],
                 "corrections": [{"key": "fix", "title": "【訂正】マラソン大会", "body": "河川敷に集合。",
                   "date": "2027-02-03", "lastDate": "2027-02-03", "due": null, "correctedBy": [],
                   "updated": "2027-01-18T00:00:00.000Z",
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
    return keys(get(path));
  }

  private static List<String> keys(JsonObject list) {
    return list.getAsJsonArray("notices").asList().stream()
        .map(notice -> notice.getAsJsonObject().get("key").getAsString())
        .toList();
  }
}
