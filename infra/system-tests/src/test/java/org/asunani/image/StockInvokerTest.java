package org.asunani.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.config.Setting.ASUNANI_IAP_AUDIENCE;
import static org.asunani.image.Rendered.CHECKOUT;

import com.google.common.base.Joiner;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.asunani.bench.Program;
import org.asunani.config.Env;
import org.asunani.emulator.Script;
import org.asunani.staff.StaffFunction;
import org.asunani.student.StudentFunction;
import org.asunani.testbed.Login;
import org.asunani.testbed.Stack;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.JavaProcess;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Starts each function with Google's unmodified invoker jar, as docs/host.md describes. */
class StockInvokerTest {
  private static final Path INVOKER = Path.of("target/dependency/java-function-invoker.jar");

  @AutoClose final Stack parts = new Stack();
  final TestDeployment deployment = parts.push(new TestDeployment());

  @Test
  void theStudentFunctionStreamsAnAnswer() throws IOException {
    var firstWordsRead = new CountDownLatch(1);
    deployment.model.script(
        call -> Script.start().text("タオルを").await(firstWordsRead).text("持ってきて。").finish());
    var school = deployment.newSchool();
    int port = invoke(Program.STUDENT, StudentFunction.class, deployment.studentEnv());

    HttpURLConnection chat = StudentClient.of(port, school.code("1-A")).open("/api/chat", null);
    chat.setRequestProperty("Content-Type", "application/json");
    chat.setDoOutput(true);
    chat.getOutputStream().write("{\"question\":\"あした何いる？\"}".getBytes(UTF_8));

    try (var events = new BufferedReader(new InputStreamReader(chat.getInputStream(), UTF_8))) {
      assertThat(events.readLine()).isEqualTo("event: delta");
      assertThat(events.readLine()).contains("タオルを");
      firstWordsRead.countDown();
      assertThat(String.join("\n", events.lines().toList()))
          .containsSubsequence("持ってきて。", "event: done");
    }
    assertThat(school.ledger()).hasSize(1);
    assertThat(get(port, "/").getResponseCode()).isEqualTo(200);
  }

  /** With no signed header there is nothing to verify, so Google's keys are not fetched. */
  @Test
  void theStaffFunctionRefusesAVisitorWhoHasNotSignedIn() throws IOException {
    Env env =
        deployment
            .db
            .env(Login.STAFF)
            .with(ASUNANI_IAP_AUDIENCE, "/projects/1/locations/asia-northeast1/services/staff");
    int port = invoke(Program.STAFF, StaffFunction.class, env);

    HttpURLConnection home = get(port, "/");

    assertThat(home.getResponseCode()).isEqualTo(401);
    assertThat(home.getHeaderField("X-Refusal")).isEqualTo("NOT_SIGNED_IN");
    assertThat(new String(home.getErrorStream().readAllBytes(), UTF_8)).contains("<html");
  }

  /** Returns the port that the invoker took. */
  private int invoke(Program image, Class<?> function, Env env) throws IOException {
    String classpath = Joiner.on(File.pathSeparator).join(image.classpath(CHECKOUT));
    JavaProcess invoker =
        parts.push(
            JavaProcess.ofJar(
                INVOKER,
                env,
                "--classpath",
                classpath,
                "--target",
                function.getName(),
                "--port",
                "0"));
    return Integer.parseInt(invoker.awaitOutput("Started .*ServerConnector.*:(\\d+)}"));
  }

  private static HttpURLConnection get(int port, String path) throws IOException {
    URI address = URI.create("http://127.0.0.1:" + port + path);
    return (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
  }
}
