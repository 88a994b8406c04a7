package org.asunani.staff;

import java.time.Duration;
import java.util.List;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.testbed.Login;
import org.asunani.testing.ConsoleUser;
import org.asunani.testing.TestConsole;
import org.asunani.testing.TestSmtp;
import org.junit.jupiter.api.AutoClose;

/** A school, its board's admin and a mail server that can refuse. */
public abstract class MailFixture extends ConsoleFixture {
  protected static final String CONSOLE = "https://console.example.org";

  @AutoClose protected final TestSmtp server = new TestSmtp(null);
  protected final Asking north = school("north");
  protected final ConsoleUser admin = console.as(TestConsole.FIRST_ADMIN);
  protected final Env env =
      db.env(Login.STAFF)
          .with(Setting.ASUNANI_SMTP_URL, "smtp://127.0.0.1:" + server.port())
          .with(Setting.ASUNANI_MAIL_FROM, "asunani@example.org")
          .with(Setting.ASUNANI_FIRST_ADMIN, TestConsole.FIRST_ADMIN)
          .with(Setting.ASUNANI_CONSOLE_URL, CONSOLE);

  /** The mail of the sweep that runs five minutes from now. */
  protected final List<String> nextSweep() {
    clock.advance(Duration.ofMinutes(5));
    trySweep(env);
    return server.takeMails();
  }

  protected static List<String> recipients(List<String> mails) {
    return mails.stream().map(mail -> mail.lines().findFirst().orElseThrow()).toList();
  }

  /** The path of the first link to the console. */
  protected static String linkIn(String mail) {
    return mail.substring(mail.indexOf(CONSOLE) + CONSOLE.length()).lines().findFirst().get();
  }
}
