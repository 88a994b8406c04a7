package org.asunani.student;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import org.asunani.config.Setting;
import org.asunani.config.SetupException;
import org.asunani.link.LinkCode;
import org.asunani.testbed.Login;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.Http;
import org.asunani.testing.StudentProcess;
import org.asunani.testing.TcpProxy;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test begins with the database out of reach: nothing listens on its port. */
class WithoutDatabaseTest {
  private static final String CALL = "もう死にたい";
  private static final String QUESTION = "調理実習の持ち物は？";
  private static final Duration PATIENTLY = Duration.ofSeconds(60);

  @AutoClose final TestDeployment app = new TestDeployment();
  final TestDeployment.School school = app.newSchool().unhurried().notice("cook", "調理実習", "エプロン");
  final String code = school.code("1-A");
  @AutoClose final Socket reservation = boundAndNotListening();
  final int databasePort = reservation.getLocalPort();
  @AutoClose TcpProxy database;

  /** It refuses connections, and no class that runs beside this one can be given its port. */
  private static Socket boundAndNotListening() {
    try {
      var socket = new Socket();
      socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      return socket;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private StudentService start() {
    return app.startInstance(
        env -> app.db.through(databasePort, env).with(Setting.K_REVISION, "r2"));
  }

  private void databaseReturns() throws IOException {
    reservation.close();
    database = new TcpProxy(databasePort, app.db.port());
  }

  private List<String> calls() {
    return app.db.sql("SELECT class_name, times FROM help_call");
  }

  @Test
  void anInstanceStartsServesThePageAndHelpAndAnswersOnceTheDatabaseIsBack() throws IOException {
    var student = StudentClient.of(start().port(), code);

    assertThat(Http.get(student, "/health").statusCode()).isEqualTo(200);
    assertThat(Http.get(student, "/ready").statusCode()).isEqualTo(503);
    assertThat(Http.get(student, "/").statusCode()).isEqualTo(200);
    assertThat(Http.get(student, "/api/help").body()).contains("0120-0-78310");
    assertThat(student.ask(CALL).outcome()).isEqualTo("support");
    assertThat(student.ask(QUESTION).outcome()).isEqualTo("quota_unavailable");
    assertThat(app.model.callCount()).isZero();

    databaseReturns();
    await().atMost(PATIENTLY).until(() -> student.ask(QUESTION).outcome(), "done"::equals);
    await().atMost(PATIENTLY).until(this::calls, List.of("1-A|1")::equals);
    assertThat(Http.get(student, "/ready").body()).isEqualTo("{\"revision\":\"r2\"}");
  }

  @Test
  void aDatabaseThatReturnsAndFailsTheStartChecksIsNeverServed() throws IOException {
    app.db.sql("UPDATE deployment SET schema_version = 0");
    try (var process = StudentProcess.start(app.db.through(databasePort, app.studentEnv()))) {
      var student = StudentClient.of(process.port(), code);
      databaseReturns();

      await()
          .atMost(PATIENTLY)
          .until(
              () -> {
                assertThat(student.ask(QUESTION).outcome()).isEqualTo("quota_unavailable");
                return process.output().contains("The schema is at version 0");
              });

      assertThat(Http.get(student, "/ready").statusCode()).isEqualTo(503);
      assertThat(app.model.callCount()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({"user=, user=nobody_", "/asunani_test_, /no_such_"})
  void aDatabaseThatAnswersAndRefusesTheLoginRefusesTheStart(String right, String wrong) {
    String url = app.db.logins().url(Login.STUDENT).replace(right, wrong);

    assertThatThrownBy(() -> app.startInstance(env -> env.with(Setting.ASUNANI_DB_URL, url)))
        .isInstanceOf(SetupException.class)
        .hasMessageStartingWith("Cannot connect to the database");
  }

  @Test
  void aCallFromTheOutageIsRecordedAtShutdownHoweverManyInventedOnesFollowedIt()
      throws IOException {
    StudentService instance = start();
    assertThat(StudentClient.of(instance.port(), code).ask(CALL).outcome()).isEqualTo("support");
    for (int i = 0; i < 1100; i++) {
      StudentClient.of(instance.port(), LinkCode.random().printed()).ask(CALL);
    }

    databaseReturns();
    instance.close();

    assertThat(calls()).containsExactly("1-A|1");
  }

  @Test
  void aRunningInstanceKeepsTheSchoolsOwnHelplinesAndRecordsTheCallAtShutdown() throws IOException {
    app.db.sql("INSERT INTO helpline VALUES (?, 1, '保健室', '03-1234-5678', '')", school.id);
    databaseReturns();
    StudentService instance = start();
    var student = StudentClient.of(instance.port(), code);
    await().atMost(PATIENTLY).until(() -> Http.get(student, "/api/help").body().contains("保健室"));

    database.close();
    assertThat(student.ask(CALL).last().data().toString()).contains("03-1234-5678");
    assertThat(calls()).isEmpty();
    databaseReturns();
    instance.close();

    assertThat(calls()).containsExactly("1-A|1");
  }
}
