package org.asunani.staff;

import java.time.Duration;
import java.util.List;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.testbed.Login;
import org.asunani.testing.CommandRun;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestSmtp;
import org.junit.jupiter.api.AutoClose;

/** A school, its board's admin and a mail server that can refuse. */
abstract class MailFixture extends ConsoleFixture {
  static final String CONSOLE = "https://console.example.org";

  @AutoClose final TestSmtp server = new TestSmtp(null);
  final Asking north = school("north");
  final ConsoleUser admin = console.as(TestConsole.FIRST_ADMIN);
  final Env env =
      db.env(Login.STAFF)
          .with(Setting.ASUNANI_SMTP_URL, "smtp://127.0.0.1:" + server.port())
          .with(Setting.ASUNANI_MAIL_FROM, "asunani@example.org")
          .with(Setting.ASUNANI_FIRST_ADMIN, TestConsole.FIRST_ADMIN)
          .with(Setting.ASUNANI_CONSOLE_URL, CONSOLE);

  /** The mail of the sweep that runs five minutes from now. */
  final List<String> nextSweep() {
    clock.advance(Duration.ofMinutes(5));
    CommandRun.of(env, clock, "sweep");
    return server.takeMails();
  }

  static List<String> recipients(List<String> mails) {
    return mails.stream().map(mail -> mail.lines().findFirst().orElseThrow()).toList();
  }

  /** The path of the first link to the console. */
  static String linkIn(String mail) {
    return mail.substring(mail.indexOf(CONSOLE) + CONSOLE.length()).lines().findFirst().get();
  }
}
