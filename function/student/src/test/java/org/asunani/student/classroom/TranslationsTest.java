package org.asunani.student.classroom;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import org.asunani.rendering.Original;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.Http;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Translations in the HTTP API. It is Tuesday 19 January. */
class TranslationsTest {
  private static final Original TRIP = new Original("遠足", "水筒を持ってくること。");
  private static final Original PLAN = new Original("国語\n\n体育", "体操服");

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
    school = deployment.newSchool().monthlyLimit("0").notice("trip", TRIP.title(), TRIP.body());
    student = school.student("1-A");
    change("UPDATE school SET languages = '{en,vi}'");
    render(TRIP, "Trip", "Bring a bottle.");
  }

  @Test
  void aNoticeKeepsItsOriginalAndGainsTheTranslationOfTheRequestsLanguage() {
    JsonObject notice = notice("trip", "en");
    assertThat(notice.get("title").getAsString()).isEqualTo("遠足");
    assertJson(notice.get("translation"), "{language: en, title: Trip, body: 'Bring a bottle.'}");
    assertThat(Http.post(student, "/api/search?locale=en", "{\"q\":\"遠足\"}").body())
        .contains("Bring a bottle.");
    assertThat(notice("trip", "vi").has("translation")).isFalse();
    assertThat(notice("trip", "ja").has("translation")).isFalse();

    student = deployment.newSchool().notice("trip", TRIP.title(), TRIP.body()).student("1-A");
    deployment.db.sql("UPDATE school SET languages = '{en}' WHERE languages = '{}'");
    assertThat(notice("trip", "en").has("translation")).as("in another school").isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE rendering SET hidden = true",
        "UPDATE rendering SET faithful = false",
        "UPDATE rendering SET faithful = true, check_version = 1",
        "UPDATE rendering SET title = '遠足', body = '水筒を持ってくること。'",
        "UPDATE notice SET body = '水筒はいりません。'",
        "UPDATE school SET languages = '{vi}'"
      })
  void theNextRequestHasOnlyTheOriginalAfter(String statement) {
    assertThat(notice("trip", "en").has("translation")).isTrue();
    change(statement);
    assertThat(notice("trip", "en").has("translation")).isFalse();
  }

  @Test
  void lessonsKeepTheirPeriodsAndADayOffHasItsReasonEvenFromTheBoard() {
    deployment.db.sql(
        """
        INSERT INTO timetable_day (school_id, class_name, weekday, lessons, bring, school_year)
        VALUES (?, '1-A', 2, ?, ?, '2026-04-01');
        INSERT INTO closure (id, first_day, last_day, reason, created_at)
        VALUES (gen_random_uuid(), '2027-01-20', '2027-01-21', '大雪', now())
        """,
        school.id,
        PLAN.title(),
        PLAN.body());
    render(PLAN, "Japanese\n\nPE", "PE kit");
    render(new Original("大雪", ""), "Heavy snow", "");

    assertJson(
        translationIn("days", 0),
        "{language: en, lessons: [Japanese, '', PE], bring: 'PE kit', due: '', notes: ''}");
    assertJson(
        translationIn("days", 1),
        "{language: en, lessons: [], bring: '', due: '', notes: '', reason: 'Heavy snow'}");
    assertJson(translationIn("closures", 0), "{language: en, reason: 'Heavy snow'}");
    assertJson(
        notice("timetable:2027-01-19", "en").get("translation"),
        "{language: en, title: 'Timetable 2027-01-19', body: '1. Japanese\n3. PE\nBring: PE kit'}");
    assertThat(notice("timetable:2027-02-11", "vi").has("translation")).isFalse();
    assertThat(
            Http.post(student, "/api/sources?locale=en", "{\"keys\":[\"timetable:2027-01-20\"]}")
                .body())
        .contains("No school")
        .doesNotContain("translation");
    assertJson(
        notice("timetable:2027-01-20", "en").get("translation"),
        """
        {language: en, title: 'No school 2027-01-20 – 2027-01-21',
         body: 'Heavy snow\\nBack at school: 2027-01-22'}
        """);
  }

  @Test
  void aSchoolWithNoLanguagesHasFixedNamesAndCardsInTheReadersLanguage() {
    change("UPDATE school SET languages = '{}'");
    deployment.db.sql(
        """
        INSERT INTO timetable_day (school_id, class_name, weekday, lessons, bring, school_year)
        VALUES (?, '1-A', 2, ?, ?, '2026-04-01');
        INSERT INTO closure (id, school_id, first_day, last_day, reason, created_at)
        VALUES (gen_random_uuid(), ?, '2027-01-26', '2027-01-26', '台風', now())
        """,
        school.id,
        "国語\n\n茶道",
        "体操服\n水筒",
        school.id);

    assertJson(
        today("en").get("fixedNames"),
        "{lessons: [Japanese, '', 茶道], bring: 'PE kit\nWater bottle', due: ''}");
    assertThat(today("ja").has("fixedNames")).isFalse();
    assertCard(
        "2027-01-19",
        "en",
        "Timetable 2027-01-19",
        "1. 国語 (Japanese)\n3. 茶道\nBring: 体操服\n水筒 (PE kit, Water bottle)");
    assertCard("2027-01-26", "vi", "Nghỉ học 2027-01-26", "台風\nNgày đi học lại: 2027-01-27");
    assertCard(
        "2027-02-11", "vi", "Nghỉ học 2027-02-11", "Ngày Quốc khánh\nNgày đi học lại: 2027-02-12");
    assertThat(Http.post(student, "/api/search?locale=vi", "{\"q\":\"台風\"}").body())
        .contains("Nghỉ học 2027-01-26")
        .doesNotContain("休み");
  }

  private void assertCard(String date, String locale, String title, String body) {
    String key = "timetable:" + date;
    JsonObject card = notice(key, locale);
    assertThat(card.get("title").getAsString()).isEqualTo(title);
    assertThat(card.get("body").getAsString()).isEqualTo(body);
    assertThat(card.has("translation")).isFalse();
    assertJson(
        Http.json(
            Http.post(student, "/api/sources?locale=" + locale, "{\"keys\":[\"" + key + "\"]}")),
        "{sources: [{key: '%s', title: '%s'}]}".formatted(key, title));
  }

  private JsonObject today(String locale) {
    return Http.json(Http.get(student, "/api/class?locale=" + locale))
        .getAsJsonArray("days")
        .get(0)
        .getAsJsonObject();
  }

  @Test
  void aDaysTwoTextsAreTranslatedEachByItself() {
    deployment.db.sql(
        """
        INSERT INTO timetable_change (school_id, class_name, school_year, day, lessons, bring, due, notes, ends, no_school)
        VALUES (?, '1-A', '2026-04-01', '2027-01-19', ?, ?, '同意書', '卵を使います', '15:30', false),
               (?, '1-A', '2026-04-01', '2027-01-22', '', '', '', '音読', NULL, true)
        """,
        school.id,
        PLAN.title(),
        PLAN.body(),
        school.id);
    render(new Original("同意書", "卵を使います"), "Consent form", "We use eggs");
    assertJson(
        translationIn("days", 0),
        "{language: en, lessons: [国語, '', 体育], bring: 体操服, due: 'Consent form', notes: 'We use eggs'}");

    render(PLAN, "Japanese\n\nPE", "PE kit");
    render(new Original("", "音読"), "", "Read aloud");
    JsonObject card = notice("timetable:2027-01-19", "en");
    assertThat(card.getAsJsonObject("translation").get("body").getAsString())
        .isEqualTo(
            "1. Japanese\n3. PE\nBring: PE kit\nHand in: Consent form\nSchool ends: 15:30\nNotes: We use eggs");
    assertThat(card.get("showOriginal").getAsBoolean()).isTrue();
    assertThat(Http.get(student, "/api/week?locale=en").body()).contains("Read aloud");
    assertThat(notice("timetable:2027-01-22", "en").toString()).contains("Notes: Read aloud");
  }

  @Test
  void whatSpeaksOfAllergensOnEitherSideIsMarkedWhereverItIsGiven() {
    school.notice("stew", "給食", "筑前煮").notice("egg", "献立", "卵焼き");
    render(new Original("給食", "筑前煮"), "Lunch", "Chicken stew");
    render(new Original("献立", "卵焼き"), "Menu", "Tamagoyaki");

    assertThat(notice("stew", "en").get("showOriginal").getAsBoolean()).isTrue();
    assertThat(notice("egg", "en").get("showOriginal").getAsBoolean()).isTrue();
    assertThat(notice("egg", "vi").has("showOriginal")).isFalse();
    assertThat(notice("trip", "en").get("showOriginal").getAsBoolean()).isFalse();
    assertThat(Http.post(student, "/api/sources?locale=en", "{\"keys\":[\"egg\"]}").body())
        .contains("\"showOriginal\":true");
  }

  @Test
  void sourcesAreOnlyThoseThatTheClassMaySee() {
    school.notice("other", TRIP.title(), TRIP.body(), "1-B", null);
    String keys = "{\"keys\":[\"trip\",\"other\",\"gone\"]}";

    assertJson(
        Http.json(Http.post(student, "/api/sources?locale=en", keys)),
        "{sources: [{key: trip, title: 遠足, showOriginal: false, translation: {language: en, title: Trip}}]}");
    String tooMany = "{\"keys\":[" + "\"a\",".repeat(20) + "\"a\"]}";
    for (String bad : new String[] {"{}", "{\"keys\":[1]}", tooMany}) {
      var refused = Http.post(student, "/api/sources", bad);
      assertThat(refused.statusCode()).isEqualTo(400);
      assertThat(refused.body()).contains("at most 20 strings");
    }
  }

  private void render(Original original, String title, String body) {
    deployment.db.sql(
        """
        INSERT INTO rendering (school_id, text_hash, kind, title, body, faithful, check_version)
        VALUES (?, ?, 'en', ?, ?, true, 99)
        """,
        school.id,
        original.hash(),
        title,
        body);
  }

  private void change(String update) {
    deployment.db.sql(update + " WHERE school_id = ?", school.id);
  }

  private JsonObject notice(String key, String locale) {
    return Http.json(Http.get(student, "/api/notices?key=" + key + "&locale=" + locale))
        .getAsJsonArray("notices")
        .get(0)
        .getAsJsonObject();
  }

  private JsonElement translationIn(String list, int index) {
    return Http.json(Http.get(student, "/api/class?locale=en"))
        .getAsJsonArray(list)
        .get(index)
        .getAsJsonObject()
        .get("translation");
  }

  private static void assertJson(JsonElement actual, String expected) {
    assertThat(actual).isEqualTo(JsonParser.parseString(expected));
  }
}
