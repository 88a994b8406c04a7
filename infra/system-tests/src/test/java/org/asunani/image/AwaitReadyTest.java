package org.asunani.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.K_REVISION;
import static org.asunani.image.Rendered.CHECKOUT;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ServerSocket;
import java.time.Duration;
import org.asunani.testing.TcpProxy;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The script that ends an apply, against a real function. */
class AwaitReadyTest {
  private static final String REVISION = "asunani-student-00002-abc";

  @AutoClose final TestDeployment app = new TestDeployment(env -> env.with(K_REVISION, REVISION));

  @Test
  void theApplyFailsWhileAnotherRevisionAnswers() throws Exception {
    int port = app.student().port();
    assertThat(awaitReady(port, REVISION, 60).waitFor()).isZero();

    Process other = awaitReady(port, "asunani-student-00003-def", 0);
    assertThat(output(other)).contains("00003-def has not reached its database", REVISION);
    assertThat(other.waitFor()).isOne();
  }

  @Test
  void theApplyFailsWithoutTheDatabaseAndPassesOnceItIsBack() throws Exception {
    int databasePort;
    try (var free = new ServerSocket(0)) {
      databasePort = free.getLocalPort();
    }
    int port = app.startInstance(env -> app.db.through(databasePort, env)).port();
    Process patient = awaitReady(port, REVISION, 120);

    Process failing = awaitReady(port, REVISION, 4);
    assertThat(output(failing)).contains("has not reached its database", "quota_unavailable");
    assertThat(failing.waitFor()).isOne();
    assertThat(patient.isAlive()).isTrue();

    try (var unused = new TcpProxy(databasePort, app.db.port())) {
      await().atMost(Duration.ofMinutes(3)).until(() -> !patient.isAlive());
      assertThat(patient.exitValue()).isZero();
    }
  }

  private static Process awaitReady(int port, String revision, int seconds) throws IOException {
    var builder =
        new ProcessBuilder(
                "sh", "await-ready.sh", "http://127.0.0.1:" + port, revision, "" + seconds)
            .directory(CHECKOUT.resolve("terraform").toFile())
            .redirectErrorStream(true);
    builder.environment().put("no_proxy", "127.0.0.1");
    return builder.start();
  }

  private static String output(Process process) throws IOException {
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }
}
