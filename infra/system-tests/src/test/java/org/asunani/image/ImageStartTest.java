package org.asunani.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.asunani.image.Rendered.CHECKOUT;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.asunani.bench.Program;
import org.asunani.config.Env;
import org.asunani.emulator.OpenAiEmulator;
import org.asunani.emulator.VertexEmulator;
import org.asunani.testbed.Login;
import org.asunani.testbed.Stack;
import org.asunani.testbed.StudentClient;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TestDatabase;
import org.asunani.testing.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Goes through a first deployment with each image's classpath, flags and main class, on the images'
 * JDK, in the environment that Terraform renders. Only addresses are replaced.
 */
class ImageStartTest {
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static final String TRACE = "logging.googleapis.com/trace";
  private static Path jdk;

  @AutoClose final Stack parts = new Stack();
  @TempDir Path logs;
  TestDatabase db;

  @BeforeAll
  static void findJdk() throws IOException {
    jdk = ImageJdk.assume();
  }

  @ParameterizedTest
  @EnumSource
  void aFirstDeploymentAnswersAQuestion(Rendered deployment) throws Exception {
    parts.push(ImageStartTest::dropLogins);
    db = parts.push(TestDatabase.empty());
    var gemini = parts.push(VertexEmulator.start());
    var openAi = parts.push(OpenAiEmulator.start());
    createLogins(deployment);

    runToEnd(Program.MIGRATE, environment(deployment, Program.MIGRATE), "migrated");

    Map<String, String> staffEnv = environment(deployment, Program.STAFF);
    Map<String, String> studentEnv = environment(deployment, Program.STUDENT);
    studentEnv.put("VERTEX_EMULATOR_HOST", gemini.address());
    studentEnv.replace("ASUNANI_MODEL_URL", openAi.url());
    Process staff = start(Program.STAFF, staffEnv);
    Process student = start(Program.STUDENT, studentEnv);

    asunani(staffEnv, "school add nagi --name 凪ヶ丘高校");
    asunani(staffEnv, "class add nagi 1-A");
    asunani(staffEnv, "price set school-model --input 1 --output 2");
    String link = asunani(staffEnv, "link create nagi 1-A").strip();
    assertThat(link).startsWith(staffEnv.get("ASUNANI_PUBLIC_URL") + "/#");

    int staffPort = port(Program.STAFF, staff);
    assertThat(status(staffPort, "/health")).isEqualTo(200);
    assertThat(status(staffPort, "/")).as("without IAP's signature").isEqualTo(401);
    int studentPort = port(Program.STUDENT, student);
    assertThat(status(studentPort, "/health")).isEqualTo(200);
    assertThat(StudentClient.of(studentPort, link).ask("あした何いる？").outcome()).isEqualTo("done");
    assertThat((deployment == Rendered.GEMINI ? gemini : openAi).callCount()).isOne();

    runToEnd(Program.SWEEP, environment(deployment, Program.SWEEP), "swept");
    Map<String, String> renderEnv = environment(deployment, Program.RENDER);
    renderEnv.put("VERTEX_EMULATOR_HOST", gemini.address());
    renderEnv.replace("ASUNANI_MODEL_URL", openAi.url());
    runToEnd(Program.RENDER, renderEnv, "rendered");

    // The fields that the dashboard and the alerts read.
    JsonObject question = awaitField(Program.STUDENT, student, "outcome");
    assertThat(question.get("outcome").getAsString()).isEqualTo("done");
    assertThat(question.get("charge").getAsString()).isEqualTo("charged");
    String trace = "0123456789abcdef".repeat(2);
    askWithTrace(studentPort, "00-" + trace + "-0123456789abcdef-01");
    assertThat(awaitField(Program.STUDENT, student, TRACE).get(TRACE).getAsString())
        .isEqualTo("projects/my-board/traces/" + trace);
    for (Program program : Program.values()) {
      assertThat(log(program)).allMatch(line -> line.startsWith("{\"severity\":\"INFO\""));
    }
  }

  private Map<String, String> environment(Rendered deployment, Program program) {
    Map<String, String> environment = new HashMap<>(deployment.environment(program));
    String url = db.logins().url(Login.OWNER);
    environment.put(
        "ASUNANI_DB_URL", url.replace(db.logins().user(Login.OWNER), login(deployment, program)));
    return environment;
  }

  private static String login(Rendered deployment, Program program) {
    String url = deployment.environment(program).get("ASUNANI_DB_URL");
    return org.postgresql.Driver.parseURL(url, null).getProperty("user");
  }

  /** As Cloud SQL makes them: with no rights, except that the migration's is in the owner role. */
  private void createLogins(Rendered deployment) {
    for (Program program : Program.values()) {
      db.sql(
          "CREATE ROLE \"%s\" LOGIN PASSWORD '%s' %s"
              .formatted(
                  login(deployment, program),
                  db.logins().password(),
                  program == Program.MIGRATE ? "IN ROLE " + db.logins().user(Login.OWNER) : ""));
    }
  }

  private static void dropLogins() throws SQLException {
    try (var admin = DriverManager.getConnection(TestServer.adminUrl());
        var sql = admin.createStatement()) {
      for (Program program : Program.values()) {
        sql.execute("DROP ROLE IF EXISTS \"%s\"".formatted(login(Rendered.GEMINI, program)));
      }
    }
  }

  private Process start(Program program, Map<String, String> environment) throws IOException {
    List<String> command = program.command(CHECKOUT, jdk, "-XX:MaxRAM=512m");
    Process process = ImageJdk.start(command, environment, logFile(program));
    parts.push(() -> process.destroyForcibly().waitFor());
    return process;
  }

  private void runToEnd(Program program, Map<String, String> environment, String event)
      throws Exception {
    int status = start(program, environment).waitFor();
    assertThat(log(program)).anyMatch(line -> line.contains("\"event\":\"" + event + "\""));
    assertThat(status).isZero();
  }

  private int port(Program program, Process process) throws IOException {
    return awaitField(program, process, "port").get("port").getAsInt();
  }

  /** The first log line that has the field. */
  private JsonObject awaitField(Program program, Process process, String field) throws IOException {
    Predicate<String> wanted = line -> line.contains("\"" + field + "\":") && line.endsWith("}");
    await()
        .atMost(PATIENCE)
        .until(() -> !process.isAlive() || log(program).stream().anyMatch(wanted));
    List<String> lines = log(program);
    assertThat(lines).anyMatch(wanted);
    return JsonParser.parseString(lines.stream().filter(wanted).findFirst().orElseThrow())
        .getAsJsonObject();
  }

  private List<String> log(Program program) throws IOException {
    return Files.readAllLines(logFile(program));
  }

  private Path logFile(Program program) {
    return logs.resolve(program + ".log");
  }

  private static String asunani(Map<String, String> environment, String words) {
    return CommandRun.of(new Env(environment), Clock.systemUTC(), words.split(" ")).succeeded();
  }

  /** An empty question is refused, and logged like any other. */
  private static void askWithTrace(int port, String traceparent) throws IOException {
    HttpURLConnection request = open(port, "/api/chat");
    request.setRequestMethod("POST");
    request.setRequestProperty("traceparent", traceparent);
    request.getInputStream().close();
  }

  private static int status(int port, String path) throws IOException {
    return open(port, path).getResponseCode();
  }

  private static HttpURLConnection open(int port, String path) throws IOException {
    URI address = URI.create("http://127.0.0.1:" + port + path);
    return (HttpURLConnection) address.toURL().openConnection();
  }
}
