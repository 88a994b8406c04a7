package org.asunani.staff.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.config.SetupException;
import org.asunani.help.HelpCategory;
import org.asunani.staff.Asking;
import org.asunani.staff.ConsoleFixture;
import org.asunani.staff.base.mail.Mailbox;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.money.limit.Limit;
import org.asunani.staff.money.limit.Limits;
import org.asunani.staff.school.member.Members;
import org.asunani.testbed.Login;
import org.asunani.testing.AtOnce;
import org.asunani.testing.ConsoleUser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Alerts and calls for help, mailed by the sweep to a real SMTP server on loopback. */
class MailTest extends ConsoleFixture {
  final GreenMail server = mailServer(ServerSetup.PROTOCOL_SMTP);
  final Asking north = school("north", "北高校\r\nBcc: stranger@example.org");
  final ConsoleUser officer = console.hire("finance@example.org", Role.FINANCE, null);
  Env env;

  private static GreenMail mailServer(String protocol) {
    ServerSetup setup = new ServerSetup(0, "127.0.0.1", protocol).dynamicPort();
    // A loaded machine may need more than the default of two seconds.
    setup.setServerStartupTimeout(Duration.ofMinutes(1).toMillis());
    return new GreenMail(setup);
  }

  @BeforeEach
  void startTheServer() {
    server.start();
    server.setUser("relay@example.org", "relay@example.org", "secret");
    env =
        db.env(Login.STAFF)
            .with(
                Setting.ASUNANI_SMTP_URL,
                "smtp://relay%40example.org@127.0.0.1:" + server.getSmtp().getPort())
            .with(Setting.ASUNANI_SMTP_PASSWORD, "secret")
            .with(Setting.ASUNANI_MAIL_FROM, "あすなに <asunani@example.org>")
            .with(Setting.ASUNANI_CONSOLE_URL, "https://console.example.org");
  }

  @AfterEach
  void stopTheServer() {
    server.stop();
  }

  @Test
  void eachAlertIsShownAndMailedOnceHoweverManySweepsRun() {
    console.arrange(Limits.set(north.school, Map.of(Limit.LINK_PER_DAY, 3L)));
    north.spend(2000);
    north.spend(2000);
    north.spend(1000);
    north.spend(1);

    AtOnce.results(4, i -> sweep(env));
    sweep(env);

    String[] alerts = {
      "80% of the limit for January 2027 (¥5,000) is spent",
      "(¥5,000) is reached",
      "class 1-A used up its questions"
    };
    assertThat(received())
        .singleElement()
        .asString()
        .startsWith("finance@example.org\n[Asunani] 北高校  Bcc")
        .contains(alerts)
        .contains("80%に達しました", "https://console.example.org/finance/schools/north");
    assertThat(officer.get("/finance/schools/north").body()).contains(alerts);
    assertThat(officer.get("/finance/alerts").body())
        .contains(alerts[0], alerts[1], "A class link used up");
  }

  @Test
  void aCallForHelpReachesThatSchoolsSafeguardingStaffAlone() {
    console.hire("nurse@example.org", Role.SAFEGUARDING, north.school);
    console.hire("elsewhere@example.org", Role.SAFEGUARDING, console.addSchool("south"));
    console.hire("admin@example.org", Role.ADMIN, null);
    for (HelpCategory category : HelpCategory.values()) {
      north.callForHelp(category.name().toLowerCase(Locale.ROOT));
    }

    AtOnce.results(4, i -> sweep(env));

    assertThat(received())
        .singleElement()
        .asString()
        .startsWith("nurse@example.org\n")
        .contains("19 Jan 2027, 20:00, class 1-A: bullying", "いじめ");
  }

  @Test
  void withNobodyInSafeguardingAdminsAreToldThatAndNoDetails() {
    north.callForHelp("abuse");
    sweep(env);
    assertThat(received()).isEmpty();

    sweep(env.with(Setting.ASUNANI_FIRST_ADMIN, "admin@example.org"));

    assertThat(received())
        .singleElement()
        .asString()
        .startsWith("admin@example.org\n")
        .contains("nobody there has the Safeguarding role")
        .doesNotContain("1-A", "abuse");
  }

  @Test
  void withNobodyInFinanceAdminsAreToldThatAndNoFigures() {
    console.arrange(Members.remove(new Members.Member("finance@example.org", Role.FINANCE, null)));
    north.spend(4000);
    sweep(env);
    assertThat(received()).isEmpty();

    console.hire("admin@example.org", Role.ADMIN, null);
    sweep(env);
    sweep(env);

    assertThat(received())
        .singleElement()
        .asString()
        .startsWith("admin@example.org\n")
        .contains("Nobody has the Finance role", "https://console.example.org/admin/staff")
        .doesNotContain("¥");
  }

  @Test
  void mailWaitsForAServerThatIsUnsetOrRefusesTheLogin() {
    north.spend(4000);

    assertThat(sweep().mailsSent()).isZero();
    assertThat(trySweep(env.with(Setting.ASUNANI_SMTP_PASSWORD, "wrong")).failures()).isPositive();
    assertThat(received()).isEmpty();

    assertThat(sweep(env).mailsSent()).isEqualTo(1);
  }

  @Test
  void mailThatADeadSweepHadClaimedIsSentOnceTheClaimLapses() {
    north.spend(4000);
    var mailbox =
        new Mailbox(north.school, Role.FINANCE, "finance@example.org", Set.of(), null, null);
    console.database().maintain(north.school, tx -> mailbox.claim(tx, clock.instant()));

    assertThat(sweep(env).mailsSent()).isEqualTo(0);
    clock.advance(Duration.ofMinutes(5));
    assertThat(sweep(env).mailsSent()).isEqualTo(1);
  }

  @Test
  void noConnectionIsHeldWhileTheMailServerIsSlow() throws IOException {
    north.spend(4000);
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Env slow =
          env.with(Setting.ASUNANI_SMTP_URL, "smtp://relay@127.0.0.1:" + silent.getLocalPort());
      var sweep = CompletableFuture.supplyAsync(() -> Sweep.run(console.database(), slow));

      try (Socket unused = silent.accept()) {
        // The sweep's pool has one connection, and this needs it.
        console.addSchool("south");
      }
      assertThat(sweep.join().failures()).isOne();
    }
  }

  @Test
  void aServerWhoseCertificateIsNotTrustedGetsNoMail() {
    north.spend(4000);
    GreenMail selfSigned = mailServer(ServerSetup.PROTOCOL_SMTPS);
    selfSigned.start();
    try {
      selfSigned.setUser("relay@example.org", "relay", "secret");
      String url = "smtps://relay@127.0.0.1:" + selfSigned.getSmtps().getPort();

      assertThat(trySweep(env.with(Setting.ASUNANI_SMTP_URL, url)).failures()).isPositive();
      assertThat(selfSigned.getReceivedMessages()).isEmpty();
    } finally {
      selfSigned.stop();
    }
  }

  @Test
  void aBadSettingIsNamedAndAPasswordIsNeverShown() {
    for (String url :
        List.of(
            "127.0.0.1:25",
            "http://127.0.0.1",
            "smtp://relay:hunter2@127.0.0.1",
            "smtp://a@b:hunter2@127.0.0.1")) {
      assertThatThrownBy(() -> sweep(env.with(Setting.ASUNANI_SMTP_URL, url)))
          .isInstanceOf(SetupException.class)
          .hasMessageContaining("ASUNANI_SMTP_URL must be")
          .hasMessageNotContaining("hunter2");
    }
    assertThatThrownBy(() -> sweep(env.with(Setting.ASUNANI_MAIL_FROM, "nobody")))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("ASUNANI_MAIL_FROM");
  }

  /** Each as its recipient, subject and body, on lines of their own. */
  private List<String> received() {
    return Arrays.stream(server.getReceivedMessages()).map(MailTest::describe).toList();
  }

  private static String describe(MimeMessage mail) {
    try {
      assertThat(mail.getFrom()[0].toString()).contains("asunani@example.org");
      assertThat(mail.getAllRecipients()).hasSize(1);
      return mail.getAllRecipients()[0] + "\n" + mail.getSubject() + "\n" + mail.getContent();
    } catch (MessagingException | IOException e) {
      throw new IllegalStateException(e);
    }
  }
}
