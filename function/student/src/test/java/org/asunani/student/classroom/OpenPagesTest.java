package org.asunani.student.classroom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_REQUEST_SLOTS;
import static org.asunani.config.Setting.ASUNANI_STREAM_CONNECTION;
import static org.asunani.testing.Questions.distinct;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.asunani.emulator.Script;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.Http;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a page that stays open costs, and what it may take from others. */
class OpenPagesTest {
  @AutoClose final TestDeployment app = new TestDeployment();
  private final TestDeployment.School school =
      app.newSchool().unhurried().notice("trip", "遠足", "お弁当");
  private final StudentClient student = school.student("1-A");

  @ParameterizedTest
  @ValueSource(strings = {"/api/class", "/api/digest", "/api/notices", "/api/notices?key=trip"})
  void anUnchangedRecheckIsA304EvenOnAnInstanceThatCouldNotReadTheSchool(String path) {
    String tag = tagOf(student, path);
    app.db.sql(
        "REVOKE SELECT ON notice FROM asunani_student; GRANT SELECT (school_id, shown_from) ON notice TO asunani_student");
    var elsewhere = StudentClient.of(app.startInstance(env -> env).port(), student.code());

    HttpResponse<String> recheck = recheck(elsewhere, path, tag);

    assertThat(recheck.statusCode()).isEqualTo(304);
    assertThat(recheck.body()).isEmpty();
    assertThat(recheck.headers().firstValue("ETag")).contains(tag);
    assertThat(Http.get(elsewhere, path).statusCode()).isEqualTo(503);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE notice SET withdrawn_at = now()",
        "DELETE FROM notice",
        "UPDATE school SET name = 'Other'",
        "UPDATE school_class SET year_group = '2'",
        "INSERT INTO timetable_day SELECT school_id, '1-A', 3, 'Art', '', '2026-04-01' FROM school",
        "INSERT INTO rendering SELECT school_id, text_hash(title, body), 'en', 'Trip', 'Lunch', true FROM notice",
        "INSERT INTO closure (id, first_day, last_day, reason, created_at) VALUES (gen_random_uuid(), '2027-01-20', '2027-12-20', 'Typhoon', now())"
      })
  void anyChangeGivesANewReplyAndANewTag(String change) {
    String tag = tagOf(student, "/api/class");

    app.db.sql(change);

    HttpResponse<String> recheck = recheck(student, "/api/class", tag);
    assertThat(recheck.statusCode()).isEqualTo(200);
    String next = recheck.headers().firstValue("ETag").orElseThrow();
    assertThat(recheck(student, "/api/class", next).statusCode()).isEqualTo(304);
  }

  @Test
  void soDoesTimeThatShowsANoticeOrEndsADayAndAnEndedLinkIsGone() {
    app.clock.set("2027-01-19T08:00:00+09:00");
    app.db.sql("UPDATE notice SET shown_from = '2027-01-19T09:00+09', shown_until = '2027-01-19'");
    app.db.sql("UPDATE class_link SET expires_at = '2027-03-31'");
    String before = tagOf(student, "/api/notices");

    app.clock.advance(Duration.ofHours(2));
    assertThat(recheck(student, "/api/notices", before).body()).contains("遠足");
    String shown = tagOf(student, "/api/notices");
    app.clock.advance(Duration.ofDays(1));
    assertThat(recheck(student, "/api/notices", shown).body()).isEqualTo("{\"notices\":[]}");

    String last = tagOf(student, "/api/notices");
    school.revokeLinks("1-A");
    assertThat(recheck(student, "/api/notices", last).statusCode()).isEqualTo(410);
  }

  @Test
  void noOtherClassLanguageOrListSharesATagOrAKeptReply() {
    var neighbour = app.newSchool();
    // One transaction gives both schools' rows the same versions.
    app.db.sql("UPDATE school SET name = school_id; UPDATE school_class SET year_group = '1'");
    List<HttpResponse<String>> replies =
        List.of(
            Http.get(student, "/api/class"),
            Http.get(student, "/api/class?locale=en"),
            Http.get(student, "/api/notices"),
            Http.get(student, "/api/notices?offset=1"),
            Http.get(school.student("1-B"), "/api/class"),
            Http.get(neighbour.student("1-A"), "/api/class"));

    assertThat(replies)
        .map(reply -> reply.headers().firstValue("ETag").orElseThrow())
        .doesNotHaveDuplicates();
    assertThat(replies.get(5).body()).contains(neighbour.id);
  }

  @Test
  void daysAndListsAreServedWhileTheTextIndexCannotBeMade() {
    app.db.sql("REVOKE SELECT ON rendering FROM asunani_student");

    assertThat(Http.get(student, "/api/class").statusCode()).isEqualTo(200);
    assertThat(Http.get(student, "/api/notices").body()).contains("遠足");
    assertThat(Http.get(student, "/api/digest").body()).contains("遠足");
    assertThat(Http.get(student, "/api/notices?q=trip").statusCode()).isEqualTo(503);
  }

  @Test
  void aChangeOnOneInstanceIsInTheNextSearchOfEach() {
    var elsewhere = StudentClient.of(app.startInstance(env -> env).port(), student.code());
    Map<String, List<String>> steps = new LinkedHashMap<>();
    steps.put("UPDATE notice SET pinned = true", List.of("trip"));
    steps.put("UPDATE notice SET title = '面談', body = ''", List.of());
    steps.put("UPDATE notice SET title = '遠足'", List.of("trip"));
    steps.put("UPDATE notice SET withdrawn_at = now()", List.of());
    steps.put("UPDATE notice SET withdrawn_at = NULL", List.of("trip"));
    steps.put("DELETE FROM notice", List.of());
    steps.forEach(
        (change, found) -> {
          app.db.sql(change);
          assertThat(Http.search(student, "遠足")).as(change).isEqualTo(found);
          assertThat(Http.search(elsewhere, "遠足")).as(change).isEqualTo(found);
        });
  }

  @Test
  void withMostSlotsTakenARecheckIsRefusedAndAReadAndHelpAreNot() {
    int port =
        app.startInstance(
                env ->
                    env.with(ASUNANI_REQUEST_SLOTS, 20).with(ASUNANI_STREAM_CONNECTION, "released"))
            .port();
    var reader = StudentClient.of(port, student.code());
    String tag = tagOf(reader, "/api/class");
    String calendar = Http.json(Http.get(reader, "/api/class")).get("calendar").getAsString();
    List<String> codes = List.of(student.code(), app.newSchool().unhurried().code("1-A"));
    // Only twelve questions may wait for an index, so both schools are indexed first.
    codes.forEach(code -> Http.search(StudentClient.of(port, code), "遠足"));
    var finish = new CountDownLatch(1);
    app.model.script(call -> Script.start().text("Bring ").await(finish).finish());
    var questions =
        AtOnce.start(16, i -> StudentClient.of(port, codes.get(i % 2)).ask(distinct("持ち物は？")));
    await().atMost(Duration.ofMinutes(1)).until(() -> app.model.callCount() == 16);

    assertThat(recheck(reader, "/api/class", tag).statusCode()).isEqualTo(429);
    assertThat(Http.get(reader, calendar).statusCode()).isEqualTo(429);
    assertThat(Http.get(reader, "/calendar/invented.ics").statusCode()).isEqualTo(429);
    assertThat(Http.get(reader, "/api/class").statusCode()).isEqualTo(200);
    assertThat(reader.ask("もう死にたい").outcome()).isEqualTo("support");

    finish.countDown();
    assertThat(AtOnce.outcomes(questions)).containsOnlyKeys("done");
    assertThat(recheck(reader, "/api/class", tag).statusCode()).isEqualTo(304);
  }

  @Test
  void readsOfManySchoolsThatHangAreRefusedPastTheirSlotsAndGiveThemAllBack() throws SQLException {
    int port = app.startInstance(env -> env.with(ASUNANI_REQUEST_SLOTS, 20)).port();
    List<StudentClient> readers =
        Stream.generate(() -> StudentClient.of(port, app.newSchool().code("1-A")))
            .limit(6)
            .toList();
    String tag = tagOf(readers.get(0), "/api/class");
    readers.forEach(reader -> Http.get(reader, "/api/class"));

    try (Connection holder = DriverManager.getConnection(app.db.superuserUrl());
        var lock = holder.createStatement()) {
      holder.setAutoCommit(false);
      lock.execute("LOCK closure");
      // Each is refused at once, or has a slot until the lock's timeout.
      var reads =
          AtOnce.results(
              AtOnce.start(60, i -> Http.get(readers.get(i % 6), "/api/class").statusCode()));

      assertThat(reads).containsOnly(429, 503);
    }
    assertThat(recheck(readers.get(0), "/api/class", tag).statusCode()).isEqualTo(304);
  }

  @Test
  void aKeptReplyIsTheSameCompressedOrNot() throws IOException {
    String plain = Http.get(student, "/api/notices").body();
    var http = student.open("/api/notices", null);
    http.setRequestProperty("Accept-Encoding", "br, gzip");

    try (var in = new GZIPInputStream(http.getInputStream())) {
      assertThat(new String(in.readAllBytes(), UTF_8)).contains("遠足").isEqualTo(plain);
    }
    assertThat(http.getContentEncoding()).isEqualTo("gzip");
    assertThat(recheck(student, "/api/notices", http.getHeaderField("ETag")).statusCode())
        .isEqualTo(304);
  }

  private static String tagOf(StudentClient student, String path) {
    return Http.get(student, path).headers().firstValue("ETag").orElseThrow();
  }

  private static HttpResponse<String> recheck(StudentClient student, String path, String tag) {
    return Http.send(Http.request(student, path).header("If-None-Match", tag));
  }
}
