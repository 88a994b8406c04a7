package org.asunani.student.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_MODEL_PROVIDER;

import com.google.common.hash.HashCode;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.asunani.school.SchoolId;
import org.asunani.student.StudentService;
import org.asunani.student.StudentSettings;
import org.asunani.student.classroom.ClassLink;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.Http;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FirstLoadsTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  @AutoClose static final TestDeployment app = new TestDeployment();

  private final TestDeployment.School school = app.newSchool();
  private final StudentClient student = school.student("1-A");

  @Test
  void loadsAreWrittenOnceAMinuteByAnyReadAndKeepTheirOwnDay() {
    app.clock.set("2027-01-19T23:59:30+09:00");
    String tag = open(student).headers().firstValue("ETag").orElseThrow();
    assertThat(AtOnce.results(4, i -> open(student).statusCode())).containsOnly(200);
    var unchanged = Http.request(student, "/api/class").header("If-None-Match", tag);
    assertThat(Http.send(unchanged.header("X-First-Load", "1")).statusCode()).isEqualTo(304);
    app.clock.advance(Duration.ofSeconds(59));
    StudentClient sibling = school.student("1-B");
    open(sibling);
    assertThat(days()).containsExactly("1-A|2027-01-19|1");

    app.clock.advance(Duration.ofSeconds(1));
    Http.send(Http.request(student, "/api/class").header("If-None-Match", tag));
    assertThat(days()).containsExactly("1-A|2027-01-19|6", "1-B|2027-01-20|1");
    app.clock.advance(MINUTE);
    Http.get(sibling, "/api/week");
    assertThat(total()).isEqualTo(7);
  }

  @Test
  void previewsEndedLinksAndOtherReadsAreNotCounted() {
    Http.get(student, "/api/class");
    Http.send(Http.request(student, "/api/week").header("X-First-Load", "1"));
    school.revokeLinks("1-A");
    assertThat(open(student).statusCode()).isEqualTo(410);
    StudentClient teacher = school.student("1-B");
    app.db.sql(
        "UPDATE class_link SET preview = true WHERE school_id = ? AND class_name = '1-B'",
        school.id);
    assertThat(open(teacher).statusCode()).isEqualTo(200);
    assertThat(total()).isZero();
  }

  @Test
  void theWriteNeedsNoGate() throws SQLException {
    try (Connection ignored =
        holding("SELECT FROM school_gate WHERE school_id = '%s' FOR UPDATE")) {
      open(student);
      assertThat(total()).isOne();
    }
  }

  @Test
  void aWriteThatFailsSparesThePageAndIsNotRepeated() throws SQLException {
    try (Connection closing =
        holding("SELECT pg_advisory_xact_lock(hashtextextended('open %s', 0))")) {
      assertThat(open(student).statusCode()).isEqualTo(200);
      closing.rollback();
    }
    app.clock.advance(MINUTE);
    open(student);
    assertThat(total()).isOne();
  }

  @Test
  void aDeploymentWithNoModelCounts() {
    try (var instance =
        StudentService.start(app.studentEnv().with(ASUNANI_MODEL_PROVIDER, "none"), app.clock)) {
      var reader = StudentClient.of(instance.port(), student.code());
      assertThat(Http.json(open(reader)).get("model").getAsString()).isEqualTo("none");
      assertThat(total()).isOne();
    }
  }

  @Test
  void loadsWaitForAFreeConnectionAndAFloodIsCutOff() {
    var settings = StudentSettings.from(app.studentEnv());
    String id = app.db.sql("SELECT id FROM class_link WHERE school_id = ?", school.id).get(0);
    var link =
        new ClassLink(
            new SchoolId(school.id),
            UUID.fromString(id),
            "1-A",
            HashCode.fromInt(0),
            app.clock.instant());
    try (var database = new StudentDatabase(settings.pool(), tx -> {})) {
      var connections = new PageConnections(database, settings.capacity());
      var loads = new FirstLoads(connections, app.clock);
      connections.inOneStatement(
          Deadline.NOW,
          tx -> {
            for (int i = 0; i < 10_001; i++) {
              loads.served(link, true);
            }
            return true;
          });
      assertThat(total()).isZero();
      loads.served(link, false);
      assertThat(total()).isEqualTo(10_000);
    }
  }

  private Connection holding(String lock) throws SQLException {
    Connection connection = DriverManager.getConnection(app.db.superuserUrl());
    connection.setAutoCommit(false);
    connection.createStatement().execute(lock.formatted(school.id));
    return connection;
  }

  private static HttpResponse<String> open(StudentClient visitor) {
    return Http.send(Http.request(visitor, "/api/class").header("X-First-Load", "1"));
  }

  private List<String> days() {
    return app.db.sql(
        """
        SELECT class_name, day, times FROM use_day JOIN class_link ON id = link_id
        WHERE use_day.school_id = ? AND kind = 'opened' ORDER BY 1, 2
        """,
        school.id);
  }

  private long total() {
    return app.db.number(
        "SELECT coalesce(sum(times), 0) FROM use_month WHERE school_id = ?", school.id);
  }
}
