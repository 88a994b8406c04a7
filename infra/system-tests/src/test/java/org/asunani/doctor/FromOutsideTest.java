package org.asunani.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.grpc.Status;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.emulator.Script;
import org.asunani.testing.CommandRun;
import org.asunani.testing.TcpProxy;
import org.asunani.testing.TestDeployment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class FromOutsideTest {
  @AutoClose static final TestDeployment app = new TestDeployment();

  final TestDeployment.School school =
      app.newSchool().unhurried().notice("cook", "調理実習", "エプロンを持参", null, soon());
  final String code = school.code("1-A");
  final List<HttpServer> servers = new ArrayList<>();

  @AfterEach
  void stop() {
    servers.forEach(server -> server.stop(0));
    app.model.reset();
  }

  @Test
  void aSlowAnswerStreamsButNotThroughABufferingProxy() throws IOException {
    // A cold client could take the whole pause to read its first chunk.
    school.student("1-B").ask("調理実習の持ち物は？");
    // The verdict stands as long as the first words are late by less than half the pause.
    answerWithAPauseOf(Duration.ofSeconds(8));

    assertThat(doctor(app.url()).succeeded()).contains("1-A", "one question", "The answer streams");

    answerWithAPauseOf(Duration.ofSeconds(4));
    CommandRun buffered = doctor(serve(this::relayWhole));
    assertThat(buffered.status()).isEqualTo(1);
    assertThat(buffered.out()).containsPattern("FAILED +streaming +The answer arrives all at once");
  }

  @Test
  void itsQuestionIsNeverSharedListedOrTakenForACallForHelp() {
    school.notice("talk", "もう死にたい", "と思ったら、いつでも相談室に来てください。".repeat(5), null, soon());

    doctor(app.url()).succeeded();
    assertThat(doctor(app.url()).succeeded()).doesNotContain("teachers' list", "Not asked");

    assertThat(app.model.callCount()).isEqualTo(2);
    assertThat(rows("message WHERE NOT unanswered AND")).isEqualTo("2");
    assertThat(rows("shared_answer WHERE")).isEqualTo("0");
    assertThat(rows("help_call WHERE")).isEqualTo("0");
  }

  @Test
  void aLinkWithoutTheFlagIsTriedAndNotPrinted() {
    String link = app.url() + "/#" + code;
    var none = new Env(Map.of());
    assertThat(CommandRun.of(none, app.clock, "doctor", link).succeeded())
        .contains("1-A")
        .doesNotContain(code);
    assertThat(CommandRun.of(none, app.clock, "doctor", link, "--url", link).err())
        .contains("Give one link")
        .doesNotContain(code);
  }

  @Test
  void aShortAnswerOrNoneGivesNoVerdict() throws IOException {
    app.model.script(call -> Script.saying("An apron. [[1]]"));
    assertThat(doctor(serve(this::relayWhole)).succeeded()).contains("Could not tell: the answer");
    assertThat(Streaming.judge(1000, 300).verdict()).isEqualTo(Finding.Verdict.UNKNOWN);

    String withoutNotices = app.url() + "/#" + app.newSchool().code("1-A");
    assertThat(run(withoutNotices + "\n", "-").succeeded()).contains("no pinned or coming notice");
    assertThat(app.model.callCount()).isEqualTo(1);
  }

  @Test
  void eachRefusalGetsItsCause() {
    app.model.script(call -> Script.start().fail(Status.Code.NOT_FOUND));
    assertThat(failure(app.url())).contains("question", "the model did not answer");
    school.monthlyLimit("0.01");
    assertThat(failure(app.url())).contains("money for the month");
    school.pause();
    assertThat(failure(app.url())).contains("paused");
    school.revokeLinks("1-A");
    assertThat(failure(app.url())).contains("class", "revoked");

    assertThat(run("", code).err()).contains("whole class link").doesNotContain(code);
    assertThat(run("", app.url()).err()).contains("# and a code");
  }

  @Test
  void aDatabaseThatDiesAfterAGoodStartFailsReady() throws IOException {
    String url;
    try (var database = new TcpProxy(app.db.port())) {
      url =
          "http://127.0.0.1:"
              + app.startInstance(
                      env ->
                          app.db
                              .through(database.port(), env)
                              .with(Setting.ASUNANI_CONNECTION_TIMEOUT_MS, 1000))
                  .port();
      doctor(url).succeeded();
    }
    assertThat(failure(url)).contains("ready", "the database is down");
  }

  @Test
  void theCodeGoesToNoOtherSiteAndFollowsNoRedirect() throws IOException {
    List<String> seen = new CopyOnWriteArrayList<>();
    String other =
        serve(
            exchange -> {
              seen.add(exchange.getRequestURI() + " " + exchange.getRequestHeaders().entrySet());
              reply(exchange, 200, "Welcome".getBytes(UTF_8));
            });
    assertThat(failure(other)).contains("not with the student page");

    String redirecting =
        serve(
            exchange -> {
              if (exchange.getRequestURI().getPath().startsWith("/api/")) {
                exchange.getResponseHeaders().add("Location", other);
                reply(exchange, 307, "Moved".getBytes(UTF_8));
              } else {
                relayWhole(exchange);
              }
            });
    assertThat(failure(redirecting)).contains("class", "a redirect");
    assertThat(seen).singleElement().asString().doesNotContain(code);
  }

  @Test
  void whatAServiceSaysIsPrintedWithoutTheCodeOrControlCharacters() {
    try (var service = new RemoteService(app.url() + "/#" + code)) {
      assertThat(service.printable("\033[2J" + code.replace("-", ""))).isEqualTo("[2JCODE");
    }
  }

  private static void answerWithAPauseOf(Duration pause) {
    app.model.script(
        call ->
            Script.start()
                .text("Bring an apron to the lesson. ")
                .pause(pause)
                .text("That is all. [[1]]")
                .finish());
  }

  /** A proxy that reads the whole response before it passes any on. */
  private void relayWhole(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    HttpURLConnection upstream =
        (HttpURLConnection)
            URI.create(app.url() + exchange.getRequestURI()).toURL().openConnection(Proxy.NO_PROXY);
    exchange
        .getRequestHeaders()
        .forEach((name, values) -> upstream.setRequestProperty(name, values.get(0)));
    if (!body.isEmpty()) {
      upstream.setDoOutput(true);
      upstream.getOutputStream().write(body.getBytes(UTF_8));
    }
    byte[] whole = upstream.getInputStream().readAllBytes();
    if (upstream.getContentEncoding() != null) {
      exchange.getResponseHeaders().add("Content-Encoding", upstream.getContentEncoding());
    }
    reply(exchange, upstream.getResponseCode(), whole);
  }

  private static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private String serve(HttpHandler handler) throws IOException {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", handler);
    server.start();
    servers.add(server);
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private String rows(String from) {
    return app.db.sql("SELECT count(*) FROM " + from + " school_id = ?", school.id).get(0);
  }

  private String failure(String url) {
    CommandRun run = doctor(url);
    assertThat(run.status()).isEqualTo(1);
    return run.out().lines().filter(line -> line.startsWith("FAILED")).findFirst().orElseThrow();
  }

  private CommandRun doctor(String url) {
    CommandRun run = run("", url + "/#" + code);
    assertThat(run.out() + run.err()).doesNotContain(code);
    return run;
  }

  private static CommandRun run(String input, String link) {
    return CommandRun.typing(input, new Env(Map.of()), app.clock, "doctor", "--url", link);
  }

  private static String soon() {
    return LocalDate.ofInstant(app.clock.instant(), ZoneOffset.UTC).plusDays(2).toString();
  }
}
