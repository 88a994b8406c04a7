package org.asunani.student.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.function.Function;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.Http;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code /api/digest} on Tuesday 19 January. */
class DigestTest {
  private static TestDeployment app;

  private TestDeployment.School school;
  private StudentClient student;

  @BeforeAll
  static void start() {
    app = new TestDeployment();
  }

  @AfterAll
  static void stop() {
    app.close();
  }

  @BeforeEach
  void addSchool() {
    app.clock.set("2027-01-19T20:00:00+09:00");
    school = app.newSchool();
    student = school.student("1-A");
  }

  @Test
  void itHasTwoWeeksOfDaysAndTheWeekInWhichABreakEnds() {
    school.notice("trip", "遠足", "お弁当", null, "2027-01-26");
    assertThat(digest().getAsJsonArray("days"))
        .hasSize(14)
        .endsWith(
            get("/api/week?date=2027-01-26")
                .getAsJsonArray("days")
                .asList()
                .toArray(JsonElement[]::new));
    assertThat(text(digest(), "firstDay") + " " + text(digest(), "lastDay"))
        .isEqualTo("2026-11-30 2027-04-04");

    close("2027-01-20", "2027-02-16");
    assertThat(each(digest(), "days", day -> text(day, "date")))
        .hasSize(21)
        .containsSequence("2027-01-31", "2027-02-15");
  }

  @Test
  void itHasNoLessonsAndNoUsualThingsDueBeyondTheLinksYear() {
    usual(3, "日記");
    close("2027-04-01", "2027-04-06");
    school.notice("form", "調査票", "");
    set("form", "due = '2027-04-07'");
    app.clock.set("2027-03-31T08:00:00+09:00");

    assertThat(each(digest(), "days", day -> text(day, "date"))).hasSize(7).endsWith("2027-04-04");
    assertThat(due()).containsExactly("03-31 日記 []", "04-07  [form]");
  }

  @Test
  void theUsualWeekIsDueForTwoWeeksAndPlansAndNoticesAsFarAsTheyGo() {
    usual(2, "日記");
    usual(4, "音読");
    close("2027-01-21", "2027-01-21");
    sql(
        """
        INSERT INTO timetable_change (school_id, class_name, school_year, day, lessons, bring, due, no_school)
        SELECT ?, '1-A', '2026-04-01', unnest('{2027-01-18,2027-03-10}'::date[]), '国語', '', '作文', false
        """);
    school.notice("fee", "教材費", "").notice("late", "書き初め", "").notice("far", "調査票", "");
    school.notice("theirs", "B組", "", "1-B", null);
    set("fee", "due = '2027-01-19'");
    set("theirs", "due = '2027-01-19'");
    set("late", "due = '2027-01-18'");
    set("far", "due = '2027-06-05'");

    assertThat(due())
        .containsExactly(
            "01-19 日記 [fee]", "01-26 日記 []", "01-28 音読 []", "03-10 作文 []", "06-05  [far]");
    assertThat(digest().has("more")).isFalse();
    assertThat(digest().toString()).doesNotContain("B組");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'2027-01-22' | 01-22  [fix];01-26  [fix, form] | ''",
        "'2027-01-29' | 01-26  [fix, form];01-29  [fix] | ''",
        "'2027-01-26' | 01-26  [fix, form]              | ''",
        "'2027-01-15' | 01-26  [fix, form]              | fix 01-22 due",
        "             | 01-26  [fix, form]              | fix 01-22 due"
      })
  void aCorrectedDeadlineKeepsItsDayBehindItsCorrection(String moved, String due, String named) {
    school.notice("form", "同意書", "").notice("fix", "訂正", "1月22日までに提出してください。");
    set("form", "due = '2027-01-26'");
    set("fix", "corrects = 'form', due = " + (moved == null ? null : "'" + moved + "'"));

    assertThat(String.join(";", due())).isEqualTo(due);
    assertThat(String.join(";", named())).isEqualTo(named);
    assertThat(digest().get("due").toString()).contains("\"correctedBy\":[{\"key\":\"fix\"");
  }

  @Test
  void aTeachersDeadlineStaysBehindTheSourcesNewText() {
    school.notice("row", "遠足", "").notice("edit", "遠足", "同意書");
    set("edit", "corrects = 'row', overtaken = 'edit', due = '2027-01-26'");

    assertThat(due()).containsExactly("01-26  [row, edit]");
    assertThat(recent()).containsExactly("row");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1月25日までに提出してください。                         |            | n 01-25 due",
        "Please return by Friday 22 January.                    |            | n 01-22 due",
        "説明会は1月20日です。申込書は1/27(水)までに出します。   |            | n 01-27 due",
        "We meet on Jan. 20. Payment is due by Feb. 3.          |            | n 02-03 due",
        "Devolva a autorização assinada até 5 de fevereiro.     |            | n 02-05 due",
        "Info on January 21. Tell your teacher by Feb 12.       |            | n 02-12 due",
        "納入業者の都合で、1月26日の献立を変えます。             |            | n 01-26",
        "同意書に署名してください。                              | 2027-02-10 | n 02-10 due",
        "2月10日は遠足です。                                     |            | n 02-10",
        "1月12日から1月29日まで工事をします。                    |            | n 01-29",
        "8時20分までに登校。3月20日は卒業式です。                |            | n 03-20",
        "カレーライス                                            | 2027-01-20 | ''",
        "毎週金曜日に日記を提出します。                          |            | ''",
        "1月18日までに提出してください。                         |            | ''",
        "3月21日までに提出してください。                         |            | ''"
      })
  void proseIsListedUnderItsDeadlineOrElseItsFirstComingDay(String body, String day, String named) {
    school.notice("n", "お知らせ", body, null, day).notice("theirs", "B組", body, "1-B", day);

    assertThat(String.join(";", named())).isEqualTo(named);
  }

  @Test
  void aCorrectionStandsBeforeAnOriginalThatNamesTheSameDay() {
    school.notice("a", "球技大会", "1月27日、校庭").notice("b", "訂正", "1月27日、体育館");
    set("b", "corrects = 'a'");

    assertThat(named()).containsExactly("b 01-27", "a 01-27");
  }

  @Test
  void everyListIsBoundedAndMenusNeverPushOutAForm() {
    many("menu", 40, "'1月20日の献立'", "NULL");
    school.notice("form", "同意書", "3月1日までに提出");
    assertThat(named()).hasSize(30).endsWith("form 03-01 due");
    assertThat(recent()).hasSize(30);
    assertThat(digest().has("more")).isTrue();

    sql("DELETE FROM notice WHERE school_id = ?");
    many("fee", 70, "''", "date '2027-04-30' - n");
    assertThat(due()).hasSize(60).startsWith("02-19  [fee70]");
    assertThat(digest().has("more")).isTrue();
  }

  @Test
  void longNoticesThatLastForWeeksAreCutBeforeOneThatIsDue() {
    many("rules", 20, "repeat('𠮷あ', 6000)", "NULL");
    sql("UPDATE notice SET first_day = '2027-01-01', last_day = '2027-03-01' WHERE school_id = ?");
    sql("UPDATE school SET languages = '{en}' WHERE school_id = ?");
    sql(
        """
        INSERT INTO rendering (school_id, text_hash, kind, title, body, faithful, check_version)
        VALUES (?, text_hash('お知らせ', repeat('𠮷あ', 6000)), 'en', 'Rules', repeat('rule ', 4000), true, 99)
        """);
    String form = "同意書".repeat(1000);
    school.notice("form", "同意書", form);
    set("form", "due = '2027-01-29'");

    JsonObject digest = get("/api/digest?locale=en");
    assertThat(digest.toString().length()).isLessThan(1_000_000);
    assertThat(digest.get("due").toString()).contains(form);
    assertThat(digest.get("days").toString()).contains("𠮷…\",\"cut\":true", "rule …");
    assertThat(get("/api/week?locale=en").toString().length()).isLessThan(1_000_000);
    assertThat(get("/api/notices?key=rules1").toString()).contains("𠮷あ".repeat(6000));
  }

  @Test
  void aNoticeIsUpdatedWhenStudentsCanFirstReadItAsItStands() {
    school.notice("old", "古い", "").notice("edited", "直した", "").notice("timed", "予約", "");
    set("old", "updated_at = '2027-01-10T00:00Z'");
    set("edited", "updated_at = '2027-01-18T01:02:03.456789Z', shown_from = '2027-01-05T00:00Z'");
    set("timed", "updated_at = '2027-01-01T00:00Z', shown_from = '2027-01-19T12:00Z'");
    assertThat(recent()).containsExactly("edited", "old");

    app.clock.set("2027-01-19T21:00:00+09:00");
    assertThat(each(digest(), "recent", notice -> text(notice, "updated")))
        .containsExactly(
            "2027-01-19T12:00:00.000Z", "2027-01-18T01:02:03.456Z", "2027-01-10T00:00:00.000Z");
    assertThat(get("/api/notices?key=old").toString()).contains("2027-01-10T00:00:00.000Z");
    assertThat(get("/api/notices?key=timetable:2027-01-23").toString())
        .contains("週末")
        .doesNotContain("updated");
  }

  @Test
  void thingsDueHaveTheirDaysTranslation() {
    usual(3, "日記");
    sql("UPDATE school SET languages = '{en}' WHERE school_id = ?");
    sql(
        """
        INSERT INTO rendering (school_id, text_hash, kind, title, body, faithful, check_version)
        VALUES (?, text_hash('日記', ''), 'en', 'Diary', '', true, 99)
        """);

    assertThat(
            each(
                get("/api/digest?locale=en"),
                "due",
                day -> text(day.getAsJsonObject("translation"), "due")))
        .containsExactly("Diary", "Diary");
  }

  @Test
  void itsTagHoldsUntilTheClassChanges() {
    String tag = header(Http.get(student, "/api/digest"), "ETag");
    assertThat(recheck("/api/digest", tag).statusCode()).isEqualTo(304);

    close("2027-01-20", "2027-01-20");
    assertThat(recheck("/api/digest", tag).body()).contains("大雪");
  }

  @Test
  void theClassTellsItsZoneAndTheTimeEvenInA304() {
    HttpResponse<String> first = Http.get(student, "/api/class");
    assertThat(text(Http.json(first), "zone")).isEqualTo("Asia/Tokyo");
    assertThat(header(first, "X-Now")).isEqualTo("2027-01-19T11:00:00Z");

    app.clock.set("2027-01-19T20:05:00+09:00");
    HttpResponse<String> again = recheck("/api/class", header(first, "ETag"));
    assertThat(again.statusCode()).isEqualTo(304);
    assertThat(header(again, "X-Now")).isEqualTo("2027-01-19T11:05:00Z");
  }

  @Test
  void theClassesTagChangesWithTheSchoolsHelplines() {
    for (String change :
        List.of(
            "INSERT INTO helpline VALUES (?, 1, '相談室', '内線12', '')",
            "DELETE FROM helpline WHERE school_id = ?")) {
      String tag = header(Http.get(student, "/api/class"), "ETag");
      sql(change);

      assertThat(recheck("/api/class", tag).statusCode()).as(change).isEqualTo(200);
    }
  }

  private void usual(int weekday, String due) {
    sql(
        """
        INSERT INTO timetable_day (school_id, class_name, school_year, weekday, lessons, bring, due)
        VALUES (?, '1-A', '2026-04-01', %d, '国語', '', '%s')
        """
            .formatted(weekday, due));
  }

  private void close(String first, String last) {
    sql(
        """
        INSERT INTO closure (id, school_id, first_day, last_day, reason, created_at)
        VALUES (gen_random_uuid(), ?, '%s', '%s', '大雪', now())
        """
            .formatted(first, last));
  }

  private void many(String key, int count, String body, String due) {
    sql(
        """
        INSERT INTO notice (school_id, key, title, body, due, updated_at)
        SELECT ?, '%s' || n, 'お知らせ', %s, %s, '2027-01-01' FROM generate_series(1, %d) n
        """
            .formatted(key, body, due, count));
  }

  private void set(String key, String columns) {
    sql("UPDATE notice SET %s WHERE school_id = ? AND key = '%s'".formatted(columns, key));
  }

  private void sql(String statement) {
    app.db.sql(statement, school.id);
  }

  private List<String> due() {
    return each(
        digest(),
        "due",
        day ->
            "%s %s %s"
                .formatted(
                    text(day, "date").substring(5),
                    text(day, "due"),
                    each(day, "notices", notice -> text(notice, "key"))));
  }

  private List<String> named() {
    return each(
        digest(),
        "named",
        it ->
            text(it, "key")
                + " "
                + text(it, "namedDay").substring(5)
                + (it.has("soundsDue") ? " due" : ""));
  }

  private List<String> recent() {
    return each(digest(), "recent", notice -> text(notice, "key"));
  }

  private JsonObject digest() {
    return get("/api/digest");
  }

  private JsonObject get(String path) {
    return Http.json(Http.get(student, path));
  }

  private HttpResponse<String> recheck(String path, String tag) {
    return Http.send(Http.request(student, path).header("If-None-Match", tag));
  }

  private static String header(HttpResponse<String> reply, String name) {
    return reply.headers().firstValue(name).orElseThrow();
  }

  private static List<String> each(
      JsonObject json, String list, Function<JsonObject, String> read) {
    return json.getAsJsonArray(list).asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(read)
        .toList();
  }

  private static String text(JsonObject json, String name) {
    return json.get(name).getAsString();
  }
}
