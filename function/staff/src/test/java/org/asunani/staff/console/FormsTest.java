package org.asunani.staff.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.asunani.school.SchoolId;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.base.write.Role;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.ConsoleUser.Response;
import org.asunani.testing.TestConsole;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

class FormsTest extends ConsoleFixture {
  final ConsoleUser admin = console.as(TestConsole.FIRST_ADMIN);
  final SchoolId school = console.addSchool("north", "1-A");

  @Test
  void aRefusedFormKeepsWhatWasTypedAsText() {
    Response refused =
        admin.post(
            "/admin/schools/north",
            "name",
            "\"><script>北",
            "country",
            "JP",
            "plan",
            "large",
            "uses_model",
            "false",
            "retention_days",
            "0");

    assertThat(refused.status()).isEqualTo(400);
    assertThat(refused.body())
        .contains(
            "<a href=\"#retention_days\">Days for which questions are kept must be a whole number from 1 to 366.")
        .contains("&#34;>&lt;script>北", "<option value=\"large\" selected")
        .doesNotContain("<script>", " checked");
    assertThat(db.sql("SELECT name, plan FROM school")).containsExactly("School north|standard");
  }

  @Test
  void aLimitsFormNamesEveryBadFieldAndSavesNone() {
    Response refused =
        console
            .hire(Role.FINANCE, null)
            .post(
                "/finance/schools/north/limits",
                "monthly",
                "much",
                "daily_questions",
                "5",
                "link_per_day",
                "-1");

    assertThat(refused.body())
        .contains("href=\"#monthly\"", "href=\"#link_per_day\"")
        .doesNotContain("href=\"#daily_questions\"");
    assertThat(db.sql("SELECT daily_questions FROM school_gate")).containsExactly("1000");
  }

  @Test
  void unreadableAndOversizedRequestsAreRefusedByTheirCause() {
    ConsoleUser officer = console.hire(Role.FINANCE, null);
    String classes = "/admin/schools/north/classes";
    String form = "application/x-www-form-urlencoded";
    long events = auditEvents();

    assertThat(admin.post(classes, "class", "x".repeat(600_000)).status()).isEqualTo(413);
    assertThat(admin.postBytes(classes, form, "a=1&".repeat(1001).getBytes(UTF_8)).status())
        .isEqualTo(413);
    assertThat(admin.postBytes(classes, form, "class=%FF".getBytes(UTF_8)).status()).isEqualTo(400);
    assertThat(admin.postBytes(classes, "application/json", "{}".getBytes(UTF_8)).status())
        .isEqualTo(400);
    assertThat(
            admin
                .postBytes(classes, "multipart/form-data; boundary=b", "--b\r\ncut".getBytes(UTF_8))
                .status())
        .isEqualTo(400);
    assertThat(admin.post(classes, "class", "\0").body()).contains("Class must not be empty");
    assertThat(admin.get(classes).header("Allow")).isEqualTo("POST");
    assertThat(admin.get("/admin/schools/nowhere").status()).isEqualTo(404);
    assertThat(officer.get("/finance?month=soon").body()).contains("like 2027-01");
    assertThat(officer.upload("/finance/limits", "big.csv", new byte[20 << 20]).body())
        .contains("at most 10 MB");
    assertThat(auditEvents()).isEqualTo(events);
  }

  @Test
  void twoTricklingUploadsKeepOutAThirdButNoPageAndAreCutOff() throws IOException {
    ConsoleUser officer = console.hire("sato@example.org", Role.FINANCE, null);
    byte[] file = "school,monthly\nnorth,1".getBytes(UTF_8);
    try (Socket first = connect();
        Socket second = connect()) {
      var trickle = Executors.newSingleThreadScheduledExecutor();
      try {
        for (Socket slow : List.of(first, second)) {
          beginUpload(slow);
          var unused =
              trickle.scheduleWithFixedDelay(() -> sendAByte(slow), 0, 100, TimeUnit.MILLISECONDS);
        }
        assertThat(officer.upload("/finance/limits", "a.csv", file).refusal()).isEqualTo("BUSY");
        officer.get("/finance").succeeded();

        clock.advance(Duration.ofMinutes(3));
        Awaitility.await()
            .atMost(Duration.ofMinutes(1))
            .until(() -> officer.upload("/finance/limits", "a.csv", file).status() == 200);
      } finally {
        trickle.shutdownNow();
      }
    }
  }

  @Test
  void theLanguageSwitchReturnsOnlyToTheConsole() {
    Response switched = admin.get("/language?to=ja&back=%2Faudit%3Fschool%3Dnorth");

    assertThat(switched.header("Location")).isEqualTo("/audit?school=north");
    assertThat(
            admin.with("Cookie", switched.header("Set-Cookie").split(";")[0]).get("/audit").body())
        .contains("操作履歴");
    for (String elsewhere :
        List.of("//example.org", "/\\example.org", "https://example.org", "/\t/example.org")) {
      assertThat(admin.get(Visit.href("/language", "back", elsewhere)).header("Location"))
          .isEqualTo("/");
    }
  }

  private static void sendAByte(Socket socket) {
    try {
      socket.getOutputStream().write('-');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Socket connect() throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(console.url()).getPort());
    socket.setSoTimeout(60_000);
    return socket;
  }

  /** Returns once the console asks for the body, which it does when the upload has its place. */
  private void beginUpload(Socket socket) throws IOException {
    String head =
        "POST /finance/limits HTTP/1.1\r\nHost: localhost\r\nSec-Fetch-Site: same-origin\r\n%s: %s\r\nContent-Length: 99999\r\nExpect: 100-continue\r\n\r\n";
    socket
        .getOutputStream()
        .write(
            head.formatted(IapSignIn.HEADER, console.header("sato@example.org")).getBytes(UTF_8));
    String goOn = "HTTP/1.1 100";
    assertThat(socket.getInputStream().readNBytes(goOn.length())).asString(UTF_8).isEqualTo(goOn);
  }
}
