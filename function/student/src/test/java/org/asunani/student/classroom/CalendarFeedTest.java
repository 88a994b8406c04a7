package org.asunani.student.classroom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import net.fortuna.ical4j.data.CalendarBuilder;
import net.fortuna.ical4j.data.ParserException;
import net.fortuna.ical4j.model.Calendar;
import net.fortuna.ical4j.model.Component;
import net.fortuna.ical4j.model.Property;
import net.fortuna.ical4j.model.component.VEvent;
import org.asunani.link.LinkCode;
import org.asunani.log.Log;
import org.asunani.rendering.Original;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.Http;
import org.asunani.testing.JavaProcess;
import org.asunani.testing.StudentProcess;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The feed as a calendar app reads it. It is Tuesday 19 January, and the year ends in March. */
class CalendarFeedTest {
  private static final String NOW = "2027-01-19T20:00:00+09:00";
  private static final String INVENTED = "/calendar/" + "0".repeat(64) + ".ics";

  private static TestDeployment deployment;
  private TestDeployment.School school;
  private StudentClient student;
  private String path;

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
    deployment.clock.set(NOW);
    school = deployment.newSchool();
    student = school.student("1-A");
    path = overview(student).get("calendar").getAsString();
  }

  @Test
  void itHasTheTitlesOfDaysOffThingsDueAndDatedNoticesAndNoText() {
    school.notice("trip", "Trip", "secret body", "1-A", "2027-02-03");
    change("UPDATE notice SET last_day = '2027-02-04', due = '2027-01-25'");
    school.notice("other", "Not ours", "", "1-B", "2027-02-03");
    school.notice("old", "Long ago", "", null, "2026-12-01").notice("rule", "Undated", "");
    plan("2027-01-21", "Maths drill", false);
    plan("2027-01-22", "", true);
    plan("2027-01-23", "Diary", false);
    assertThat(events())
        .containsExactlyInAnyOrder(
            "20270111-20270112 No school: Coming of Age Day",
            "20270121-20270122 Hand in: Maths drill",
            "20270122-20270123 No school: Timetable change",
            "20270123-20270124 Hand in: Diary",
            "20270125-20270126 Hand in: Trip",
            "20270203-20270205 Trip",
            "20270211-20270212 No school: National Foundation Day",
            "20270223-20270224 No school: The Emperor's Birthday",
            "20270321-20270322 No school: Vernal Equinox Day",
            "20270322-20270323 No school: Substitute holiday");
    assertThat(fetch(path).body())
        .contains("DTSTAMP:20270119T110000Z", "X-WR-CALNAME:凪ヶ丘高校 1-A", "提出物：Trip")
        .doesNotContain("secret");
  }

  @Test
  void aBreakIsOneEventUnlessTheClassHasSchoolInIt() {
    close("2027-03-25", "2027-04-06", "Spring");
    close("2027-03-30", "2027-03-30", "Works");
    close("2027-01-29", "2027-01-29", "Flu");
    close("2027-02-01", "2027-02-01", "Flu");
    school.notice("its-notice", "Spring", "", null, "2027-03-25");
    close("2027-04-20", "2027-04-20", "Next year");
    assertThat(events("Spring|Works|Flu|Next year"))
        .containsExactlyInAnyOrder(
            "20270129-20270202 No school: Flu",
            "20270325-20270407 No school: Spring",
            "20270330-20270331 No school: Works");

    plan("2027-03-26", "Report card", false);
    assertThat(events("Spring|Report"))
        .as("a closure does not say that a thing is no longer due")
        .containsExactly(
            "20270325-20270407 No school: Spring", "20270326-20270327 Hand in: Report card");
    change(
        "UPDATE timetable_change SET despite_closures = ARRAY(SELECT id FROM closure WHERE reason = 'Spring')");
    assertThat(events("Spring|Report"))
        .containsExactlyInAnyOrder(
            "20270325-20270326 No school: Spring",
            "20270326-20270327 Hand in: Report card",
            "20270327-20270407 No school: Spring");
  }

  @Test
  void aCorrectedOrOvertakenNoticeDoesNotStandAsValid() {
    school.notice("trip", "Trip", "", null, "2027-02-03");
    school.notice("later", "Trip put off", "", null, "2027-02-10");
    change("UPDATE notice SET corrects = nullif('trip', key)");
    assertThat(events("Trip"))
        .containsExactly(
            "20270203-20270204 Changed, see the class page: Trip",
            "20270210-20270211 Trip put off");
    change("UPDATE notice SET overtaken = CASE key WHEN 'later' THEN 'correction' END");
    assertThat(events("Trip")).containsExactly("20270203-20270204 Trip");
    change("UPDATE notice SET withdrawn_at = CASE key WHEN 'trip' THEN now() END");
    assertThat(events("Trip"))
        .containsExactly("20270210-20270211 Changed, see the class page: Trip put off");
  }

  @Test
  void aTranslationIsMarkedAndOneOfAllergensHasItsOriginalInTheTitle() {
    change("UPDATE school SET languages = '{en}'");
    school.notice("trip", "遠足", "水筒", null, "2027-02-03");
    school.notice("lunch", "卵アレルギー調査", "", null, "2027-02-04");
    close("2027-02-05", "2027-02-05", "大雪");
    plan("2027-02-08", "日記", false);
    render(new Original("遠足", "水筒"), "Trip", "secret bottle");
    render(new Original("卵アレルギー調査", ""), "Egg allergy survey", "");
    render(new Original("大雪", ""), "Snow", "");
    render(new Original("日記", "secret notes"), "Diary", "secret notes");
    assertThat(events("2027020"))
        .containsExactlyInAnyOrder(
            "20270203-20270204 Trip",
            "20270204-20270205 Egg allergy survey / 卵アレルギー調査",
            "20270205-20270206 No school: Snow",
            "20270208-20270209 Hand in: Diary");
    assertThat(fetch(path + "?locale=en").body())
        .contains("DESCRIPTION:Machine translation. Original: 遠足")
        .doesNotContain("secret");
    assertThat(fetch(path + "?locale=pt").body()).contains("Sem aula: 大雪", "Entregar: 日記");
    change("UPDATE rendering SET hidden = true");
    assertThat(events("20270203-")).containsExactly("20270203-20270204 遠足");
  }

  @Test
  void peoplesTextStaysText() {
    String emoji = "𠮷野👨‍👩‍👧a".repeat(12);
    String title = "a,b;c\\n $0\r\nEND:VEVENT\rX\u0007\u007f:" + emoji;
    school.notice("odd", title, "", null, "2027-02-03");
    change("UPDATE notice SET last_day = '9999-12-31'");
    assertThat(events("20270203-"))
        .containsExactly("20270203-20280120 a,b;c\\n $0\nEND:VEVENT\nX  :" + emoji);
    school
        .notice("ancient", "Ancient", "", null, "0001-01-01")
        .notice("far", "Far", "", null, "9999-01-01");
    assertThat(events("Ancient|Far")).isEmpty();
    assertThat(fetch(path).body().split("\r\n"))
        .allMatch(line -> line.getBytes(UTF_8).length <= 75)
        .allMatch(line -> line.chars().noneMatch(Character::isISOControl));
  }

  @Test
  void aDailyMenuPushesOutNoDayOffAndNothingDue() {
    school.notice("fee", "Fee", "");
    change("UPDATE notice SET due = '2027-03-24'");
    close("2027-03-25", "2027-04-06", "Spring");
    deployment.db.sql(
        """
        INSERT INTO notice (school_id, key, title, body, first_day, last_day, updated_at)
        SELECT ?, n, 'Lunch', '', day, day, now()
        FROM generate_series(0, 599) n, LATERAL (SELECT date '2027-01-10' + n / 10 AS day) served
        """,
        school.id);
    assertThat(events("Fee|Spring")).hasSize(2);
    assertThat(events("Lunch")).hasSize(400).startsWith("20270119-20270120 Lunch");
  }

  @Test
  void anEventKeepsItsUidWhichTellsNothing() {
    school.notice("trip-key", "Trip", "", null, "2027-02-03");
    close("2026-11-01", "2027-01-31", "Rebuilding");
    List<String> before = uids(path);
    assertThat(before).doesNotHaveDuplicates();
    assertThat(fetch(path).body().replace("\r\n ", ""))
        .doesNotContain("trip-key", path.substring(10, 42));
    deployment.clock.set("2027-01-20T20:00:00+09:00");
    change("UPDATE notice SET title = 'Outing', first_day = '2027-02-04', last_day = '2027-02-04'");
    assertThat(uids(path)).isEqualTo(before);
    assertThat(uids(overview(school.student("1-B")).get("calendar").getAsString()))
        .doesNotContainAnyElementsOf(before);
  }

  @Test
  void itAnswersHeadAndConditionalRequestsAndSetsNoCookie() {
    HttpResponse<String> first = fetch(path);
    assertThat(first.headers().firstValue("X-Robots-Tag")).contains("noindex");
    assertThat(first.headers().firstValue("Set-Cookie")).isEmpty();
    String tag = first.headers().firstValue("ETag").orElseThrow();
    assertThat(Http.send(request(path).header("If-None-Match", tag)).statusCode()).isEqualTo(304);
    HttpResponse<String> head = Http.send(request(path).method("HEAD", BodyPublishers.noBody()));
    assertThat(head.statusCode()).isEqualTo(200);
    assertThat(head.headers().firstValue("ETag")).contains(tag);
    assertThat(Http.send(request(path).DELETE()).statusCode()).isEqualTo(405);
    close("2027-01-20", "2027-01-20", "Snow");
    assertThat(Http.send(request(path).header("If-None-Match", tag)).body()).contains("Snow");
  }

  @Test
  void twoLinksOfOneClassEachHaveTheirOwnAddressAndEnd() {
    deployment.clock.set("2027-01-19T21:00:00+09:00");
    StudentClient second = school.student("1-A");
    Instant ends = Instant.parse("2027-01-19T11:00:00Z").plus(Duration.ofDays(210));
    assertThat(overview(student).get("linkEnds").getAsString()).isEqualTo(ends.toString());
    assertThat(overview(second).get("linkEnds").getAsString())
        .isEqualTo(ends.plusSeconds(3600).toString());
    assertThat(overview(second).get("calendar").getAsString()).isNotEqualTo(path);
  }

  @Test
  void theAddressOpensNothingElseAndNothingElseIsAnAddress() {
    assertThat(events()).isNotEmpty();
    String secret = path.substring("/calendar/".length(), path.indexOf('.'));
    for (String code : List.of(path, secret, secret.substring(0, 16))) {
      StudentClient holder = StudentClient.of(student.port(), code);
      assertThat(Http.get(holder, "/api/class").statusCode()).isEqualTo(410);
      assertThat(Http.post(holder, "/api/chat", "{\"question\":\"遠足は？\"}").body())
          .contains("link_gone");
    }
    String codeHash = LinkCode.parse(student.code()).orElseThrow().hash().toString();
    assertThat(parse(Http.get(student, "/calendar/" + codeHash + ".ics"))).isEmpty();
    assertThat(parse(fetch("/calendar/" + student.code() + ".ics"))).isEmpty();
    assertThat(fetch(path + "/../../api/class").statusCode()).isIn(404, 410);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE class_link SET revoked_at = created_at",
        "UPDATE class_link SET expires_at = created_at",
        "UPDATE class_link SET starts_at = expires_at",
        "DELETE FROM class_link"
      })
  void itIsEmptyWhileItsLinkIsNotLive(String statement) {
    String tag = fetch(path).headers().firstValue("ETag").orElseThrow();
    change(statement);
    assertThat(parse(Http.send(request(path).header("If-None-Match", tag)))).isEmpty();
    assertThat(fetch(path).body()).isEqualTo(fetch(INVENTED).body());
  }

  @Test
  void aFloodIsRefusedAlarmsNoTeacherAndLeavesTheClassItsPageAndSearch() {
    List<HttpResponse<String>> replies = Stream.generate(() -> fetch(path)).limit(120).toList();
    assertThat(replies).as("three devices of forty families").allMatch(r -> r.statusCode() == 200);
    HttpResponse<String> refusal =
        Stream.generate(() -> fetch(path))
            .limit(2000)
            .filter(reply -> reply.statusCode() != 200)
            .findFirst()
            .orElseThrow();
    assertThat(refusal.statusCode()).isEqualTo(429);
    assertThat(refusal.headers().firstValue("Retry-After")).isPresent();
    assertThat(Http.get(student, "/api/class").statusCode()).isEqualTo(200);
    assertThat(Http.get(student, "/api/notices?q=trip").statusCode()).isEqualTo(200);
    assertThat(deployment.db.sql("SELECT day FROM link_flood WHERE school_id = ?", school.id))
        .isEmpty();
  }

  @Test
  void aFailureIsNoEmptyCalendarAndNoLogHasTheAddress() throws IOException {
    school.notice("trip", "Trip", "", null, "2027-02-03");
    try (var process = StudentProcess.start(deployment.studentEnv())) {
      student = StudentClient.of(process.port(), "");
      deployment.db.sql("REVOKE SELECT ON class_link FROM asunani_student");
      try {
        assertThat(fetch(path).statusCode()).isBetween(500, 503);
        assertThat(fetch(INVENTED).statusCode()).isBetween(500, 503);
      } finally {
        deployment.db.sql("GRANT SELECT ON class_link TO asunani_student");
      }
      assertThat(fetch(path).body()).contains("Trip");
      for (String rest : List.of("?locale=%zz", "%zz", "%2F..", "?" + "x".repeat(9000), " x")) {
        send(rest, false);
      }
      send("", true);
      process.terminate();
      process.exitStatus();
      assertThat(process.output()).contains("class_link").doesNotContain(path.substring(10, 26));
    }
  }

  @Test
  void norHasALibrarysWarning() throws IOException {
    try (var process = new JavaProcess(Library.class, deployment.studentEnv(), path)) {
      process.exitStatus();
      assertThat(process.output()).contains("/calendar/hidden").doesNotContain(path);
    }
  }

  /** Quotes an address, as Jetty does. */
  public static final class Library {
    private Library() {}

    public static void main(String[] args) {
      Log.captureLibraries();
      Logger.getLogger("jetty").log(Level.WARNING, "GET " + args[0], new IOException(args[0]));
    }
  }

  /** What an HTTP client would not send, or a phone that leaves before the reply. */
  private void send(String afterPath, boolean leave) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), student.port())) {
      String request = "GET %s%s HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n";
      socket.getOutputStream().write(request.formatted(path, afterPath).getBytes(UTF_8));
      socket.setSoLinger(leave, 0);
      if (!leave) {
        assertThat(socket.getInputStream().read()).isPositive();
      }
    }
  }

  private static JsonObject overview(StudentClient student) {
    return Http.json(Http.get(student, "/api/class"));
  }

  private HttpRequest.Builder request(String address) {
    return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + student.port() + address));
  }

  private HttpResponse<String> fetch(String address) {
    return Http.send(request(address));
  }

  private static List<VEvent> parse(HttpResponse<String> reply) {
    assertThat(reply.statusCode()).isEqualTo(200);
    assertThat(reply.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("text/calendar");
    try {
      Calendar calendar = new CalendarBuilder().build(new StringReader(reply.body()));
      assertThat(calendar.validate(true).getEntries()).isEmpty();
      return calendar.getComponents(Component.VEVENT);
    } catch (IOException | ParserException e) {
      throw new AssertionError(reply.body(), e);
    }
  }

  private List<String> uids(String address) {
    return parse(fetch(address)).stream().map(event -> value(event, Property.UID)).toList();
  }

  /** In English, each as its first day, the day after its last, and its title. */
  private List<String> events() {
    return parse(fetch(path + "?locale=en")).stream()
        .map(e -> value(e, "DTSTART") + "-" + value(e, "DTEND") + " " + value(e, "SUMMARY"))
        .toList();
  }

  private List<String> events(String regex) {
    return events().stream().filter(event -> event.matches("(?s).*(" + regex + ").*")).toList();
  }

  private static String value(VEvent event, String name) {
    return event.getProperty(name).orElseThrow().getValue();
  }

  private void change(String statement) {
    deployment.db.sql(statement + " WHERE school_id = ?", school.id);
  }

  private void close(String from, String to, String why) {
    deployment.db.sql(
        """
        INSERT INTO closure (id, school_id, first_day, last_day, reason, created_at)
        VALUES (gen_random_uuid(), ?, ?::date, ?::date, ?, now())
        """,
        school.id,
        from,
        to,
        why);
  }

  private void plan(String day, String due, boolean noSchool) {
    deployment.db.sql(
        """
        INSERT INTO timetable_change (school_id, class_name, day, lessons, bring, no_school, school_year, due, notes)
        VALUES (?, '1-A', ?::date, '', '', ?, ?::date, ?, 'secret notes')
        """,
        school.id,
        day,
        noSchool,
        school.year(),
        due);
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
}
