package org.asunani.staff.sweep;

import jakarta.mail.MessagingException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.asunani.config.Env;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.mail.Mail;
import org.asunani.staff.base.mail.MailServer;
import org.asunani.staff.base.mail.Mailbox;
import org.asunani.staff.base.mail.News;
import org.asunani.staff.base.mail.Smtp;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Role;
import org.asunani.staff.school.member.Members;
import org.jspecify.annotations.Nullable;

/** One sweep's mail. The server is spoken to between transactions, with no connection borrowed. */
final class Mailing {
  private record Letter(Mailbox mailbox, List<News> news, List<News> due) {}

  private record Addressee(@Nullable SchoolId school, Role role, String email) {}

  private final Steps steps;
  private final List<School> schools;
  private final Letters letters;
  private final Optional<String> firstAdmin;
  private final Optional<Smtp> smtp;
  private final Set<Addressee> failedNow = new HashSet<>();
  private MailServer state;
  private int sent;

  Mailing(Steps steps, List<School> schools, Env env) {
    this.steps = steps;
    this.schools = schools;
    letters = Letters.from(env);
    firstAdmin = Members.firstAdmin(env);
    smtp = Smtp.from(env);
    state = smtp.isPresent() ? MailServer.SET : MailServer.UNSET;
  }

  int sent() {
    return sent;
  }

  void callsForHelp() {
    mail(Role.SAFEGUARDING);
    steps.forBoard(state::save);
    mail(Role.ADMIN);
    for (School school : schools) {
      atDesk(school, NewsDesk::untoldCall)
          .flatMap(untold -> untold)
          .ifPresent(
              why ->
                  Log.error("help_call_untold")
                      .with("school", school.id())
                      .with("cause", why)
                      .write());
    }
  }

  void alerts() {
    mail(Role.FINANCE);
    schools.forEach(this::closeAlerts);
    mail(Role.TEACHER);
    mail(Role.ADMIN);
    steps.forBoard(state::save);
  }

  private void closeAlerts(School school) {
    atDesk(school, NewsDesk::closeMailedAlerts);
    int abandoned = atDesk(school, NewsDesk::closeOldAlerts).orElse(0);
    if (abandoned > 0 && smtp.isPresent()) {
      Log.error("mail_abandoned").with("school", school.id()).with("alerts", abandoned).write();
    }
  }

  private void mail(Role role) {
    if (state != MailServer.SET) {
      return;
    }
    try (Smtp server = smtp.orElseThrow()) {
      for (School school : schools) {
        mail(server, school, role);
      }
      if (!role.isPerSchool()) {
        mail(server, null, role);
      }
    } catch (MessagingException e) {
      state = MailServer.UNREACHABLE;
      steps.failed(Log.error("mail_server_unreachable"), e);
    }
  }

  /** The news of a school, or with none the board's. */
  private void mail(Smtp server, @Nullable School school, Role role) throws MessagingException {
    SchoolId id = school == null ? null : school.id();
    Function<Tx, List<Letter>> due =
        tx -> {
          Instant now = steps.now();
          var desk = new NewsDesk(tx, school, firstAdmin, now);
          List<News> news = desk.news(role);
          return desk.mailboxes(role, news).stream()
              .map(mailbox -> new Letter(mailbox, news, mailbox.due(news, now)))
              .filter(letter -> !letter.due().isEmpty())
              .toList();
        };
    for (Letter letter : steps.inTurn(id, due).orElse(List.of())) {
      var to = new Addressee(id, role, letter.mailbox().email());
      if (!failedNow.contains(to)) {
        server.connect();
        // Looks again just before sending: the role may have gone, or another sweep have sent it.
        steps
            .inTurn(id, tx -> claim(tx, due.apply(tx), to))
            .flatMap(claimed -> claimed)
            .ifPresent(claimed -> send(server, school, to, claimed));
      }
    }
  }

  private Optional<Letter> claim(Tx tx, List<Letter> due, Addressee to) {
    Optional<Letter> letter =
        due.stream().filter(each -> each.mailbox().email().equals(to.email())).findFirst();
    letter.ifPresent(found -> found.mailbox().claim(tx, steps.now()));
    return letter;
  }

  private void send(Smtp server, @Nullable School school, Addressee to, Letter letter) {
    Mailbox mailbox = letter.mailbox();
    Mail mail = letters.write(to.email(), school, letter.due());
    try {
      server.send(mail);
      sent++;
      steps.at(to.school(), tx -> mailbox.sent(tx, letter.news(), steps.now()));
    } catch (MessagingException e) {
      failedNow.add(to);
      steps.failed(Log.error("mail_refused").with("school", Objects.toString(to.school(), "")), e);
      steps.at(
          to.school(),
          tx -> Smtp.isRefusedForGood(e) ? mailbox.refused(tx, steps.now()) : mailbox.release(tx));
    }
  }

  private <T> Optional<T> atDesk(School school, Function<NewsDesk, T> work) {
    return steps.inTurn(
        school.id(), tx -> work.apply(new NewsDesk(tx, school, firstAdmin, steps.now())));
  }
}
