package org.asunani.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.ObjectArrays;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import org.asunani.cli.Asunani;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.emulator.OpenAiEmulator;
import org.asunani.migration.Migrator;
import org.asunani.testbed.Login;
import org.asunani.testbed.Stack;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.CommandRun;
import org.asunani.testing.JavaProcess;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Order(1) // Slow, so it starts first.
class LocalRunTest {
  private static final Env NO_SETTINGS = new Env(Map.of());

  /** With a long wait, so that a loaded machine is slow, and does not refuse. */
  private static final Env SMALL =
      NO_SETTINGS
          .with(Setting.ASUNANI_POOL_SIZE, 2)
          .with(Setting.ASUNANI_CONNECTION_TIMEOUT_MS, 10_000);

  @TempDir Path temp;

  private String data() {
    return temp.resolve("my data").toString();
  }

  private JavaProcess local(String... options) {
    String[] command = {"local", "--data", data()};
    return new JavaProcess(
        Asunani.class, SMALL, ObjectArrays.concat(command, options, String.class));
  }

  private static StudentClient studentOf(JavaProcess local) {
    String link = local.awaitOutput("Student page: +(\\S+)\\s");
    return StudentClient.of(URI.create(link).getPort(), link);
  }

  private CommandRun spend() {
    return CommandRun.of(NO_SETTINGS, Clock.systemUTC(), "spend", "--data", data());
  }

  @Test
  void afterAKillItStartsAgainWithNothingLostAndASignalStopsEverything() throws IOException {
    String code;
    String spent;
    try (JavaProcess first = local("--port", "0")) {
      StudentClient student = studentOf(first);
      // This runs on the real clock, so it asks about a notice that has no day.
      var answer = student.ask("暴風警報が出たらどうする？");
      assertThat(answer.outcome()).isEqualTo("done");
      assertThat(answer.sourceKeys()).contains("storm");
      first.awaitOutput("(model-written) translations");
      code = student.code();
      spent = spend().succeeded();

      try (JavaProcess second = local("--port", "0")) {
        assertThat(second.exitStatus()).isEqualTo(1);
        assertThat(second.output()).contains("already running");
      }
      first.kill();
    }

    try (JavaProcess again = local("--port", "0")) {
      StudentClient student = studentOf(again);
      assertThat(student.code()).isEqualTo(code);
      assertThat(spend().succeeded()).isEqualTo(spent);
      assertThat(student.ask("図書室は何時まで？").outcome()).isEqualTo("done");
      assertThat(spend().succeeded()).isNotEqualTo(spent);
    }

    assertThat(Path.of(data(), "postgres", "postmaster.pid")).doesNotExist();
    assertThat(spend().err()).contains("ASUNANI_DB_URL", "not running");
  }

  @Test
  void itRendersWithARealModelAndNotWithTheEmulator() throws IOException {
    String calls = "SELECT count(*) FROM ledger WHERE kind = 'rendering'";
    try (var db = TestDatabase.migratedBy(Migrator::migrate);
        var model = OpenAiEmulator.start()) {
      var folder = new DataFolder(Path.of(data()));
      var options =
          new LocalRun.Options(folder, "127.0.0.1", 0, 0, db.logins().url(Login.OWNER), false);
      assertThat(LocalRun.hasRealModel(SMALL.with(Setting.VERTEX_EMULATOR_HOST, "127.0.0.1:1")))
          .isFalse();
      assertThat(LocalRun.hasRealModel(SMALL.with(Setting.ASUNANI_MODEL_PROVIDER, "none")))
          .isFalse();

      Env real = model.asProviderOf(SMALL).with(Setting.ASUNANI_MODEL, "gemini-3.5-flash-lite");
      try (var parts = new Stack()) {
        new LocalRun(options, parts, Clock.systemUTC()).start(real, Duration.ofMillis(20));
        db.sql("DELETE FROM rendering");
        await().atMost(Duration.ofMinutes(1)).until(() -> db.number(calls) > 0);
      }
    }
  }

  @Test
  void aBusyPortIsAClearError() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        JavaProcess local = local("--port", Integer.toString(taken.getLocalPort()))) {
      assertThat(local.exitStatus()).isEqualTo(1);
      assertThat(local.output())
          .contains("port " + taken.getLocalPort(), "--port")
          .doesNotContain("\tat ");
    }
  }

  @Test
  void itRunsOnAnExistingServerAsAnOwnerWhoIsNoSuperuser() throws IOException {
    try (var existing = TestDatabase.empty();
        JavaProcess local = local("--port", "0", "--db", existing.logins().url(Login.OWNER))) {
      assertThat(studentOf(local).ask("あした何いる？").outcome()).isEqualTo("done");
      assertThat(existing.number("SELECT count(*) FROM ledger")).isEqualTo(1);
      assertThat(Path.of(data(), "postgres")).doesNotExist();
    }
  }
}
