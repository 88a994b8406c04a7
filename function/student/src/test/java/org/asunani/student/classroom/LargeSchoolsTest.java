package org.asunani.student.classroom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_REQUEST_SLOTS;
import static org.asunani.testing.Questions.untilNotBusy;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.AtOnce;
import org.asunani.testing.Http;
import org.asunani.testing.StudentProcess;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(1) // Slow, so it starts first.
class LargeSchoolsTest {
  private static final String QUESTION = "調理実習の持ち物は？";

  @AutoClose final TestDeployment app = new TestDeployment();

  /** 20,000 notices and 3.9 million characters. */
  private StudentClient schoolAtTheBound(int port) {
    var school = app.newSchool().unhurried();
    app.db.sql("UPDATE school SET plan = 'large' WHERE school_id = ?", school.id);
    app.db.sql(
        """
        WITH source (text) AS MATERIALIZED (
          SELECT array_agg(chr(CASE WHEN i % 3 = 0 THEN 12354 + i::bigint * i % 79
                                    ELSE 20000 + abs(hashint4(i)) % 900 END::int))
          FROM generate_series(1, 195 * 500) i),
        piece AS MATERIALIZED (
          SELECT p, array_to_string(text[p * 195 + 1:p * 195 + 195], '') AS text
          FROM source, generate_series(0, 499) p)
        INSERT INTO notice (school_id, key, title, body, updated_at)
        SELECT ?, n, left(text, 15), right(text, 180), now()
        FROM generate_series(1, 20000) n JOIN piece ON p = n % 500
        """,
        school.id);
    return StudentClient.of(port, school.code("1-A"));
  }

  @Test
  void fourSchoolsAtTheBoundAreAllServedOnTheHeapOfTheSmallestInstance() throws IOException {
    try (var instance =
        StudentProcess.start(app.studentEnv(), "-Xmx256m", "-XX:+ExitOnOutOfMemoryError")) {
      int port = instance.port();
      var large = Stream.generate(() -> schoolAtTheBound(port)).limit(4).toList();
      var small = StudentClient.of(port, app.newSchool().unhurried().code("1-A"));

      var questions = AtOnce.start(4, i -> untilNotBusy(large.get(i), QUESTION));

      assertThat(small.ask(QUESTION).outcome()).isEqualTo("done");
      assertThat(AtOnce.outcomes(questions)).isEqualTo(Map.of("done", 4L));
    }
  }

  @Test
  void anIndexOutlastsTheNightAndStillHidesWhatHasEnded() {
    var school = app.newSchool().notice("cook", "調理実習", "エプロン").notice("old", "調理室", "工事");
    app.db.sql("UPDATE notice SET shown_until = '2027-01-19' WHERE key = 'old'");
    var student = school.student("1-A");
    assertThat(Http.search(student, "調理")).containsExactlyInAnyOrder("cook", "old");

    // Any attempt to load the notices again would now fail.
    app.db.sql(
        "REVOKE SELECT ON notice FROM asunani_student; GRANT SELECT (school_id, shown_from) ON notice TO asunani_student");
    app.clock.advance(Duration.ofDays(1));

    assertThat(Http.search(student, "調理")).containsExactly("cook");
  }

  @Test
  void whenSchoolsDoNotFitOperatorsAreToldAndASchoolInMemoryLosesNoQuestion() throws IOException {
    // A quarter of this heap is for indexes, which is room for one such school.
    try (var instance =
        StudentProcess.start(
            app.studentEnv().with(ASUNANI_REQUEST_SLOTS, 10),
            "-Xmx150m",
            "-XX:+ExitOnOutOfMemoryError")) {
      int port = instance.port();
      var large = Stream.generate(() -> schoolAtTheBound(port)).limit(2).toList();
      var small = StudentClient.of(port, app.newSchool().unhurried().code("1-A"));
      assertThat(small.ask(QUESTION).outcome()).isEqualTo("done");
      large.forEach(student -> Http.get(student, "/api/help"));

      // On a loaded machine, the second school's turn to be indexed may come too late.
      for (int round = 0; round < 3 && !instance.output().contains("index_evicted"); round++) {
        var crowd = AtOnce.start(6, i -> large.get(i % 2).ask(QUESTION));
        while (!crowd.stream().allMatch(CompletableFuture::isDone)) {
          assertThat(small.ask(QUESTION).outcome()).isEqualTo("done");
        }
      }
      assertThat(instance.output()).contains("index_evicted");
    }
  }
}
