package org.asunani.staff.sweep;

import jakarta.mail.MessagingException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.asunani.config.Env;
import org.asunani.log.Log;
import org.asunani.staff.shared.mail.Mail;
import org.asunani.staff.shared.mail.MailServer;
import org.asunani.staff.shared.mail.Mailbox;
import org.asunani.staff.shared.mail.News;
import org.asunani.staff.shared.mail.Smtp;
import org.asunani.staff.shared.member.Members;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.write.Role;

/** One sweep's mail. The server is spoken to between transactions, with no connection borrowed. */
final class Mailing {
  private record Letter(Mailbox mailbox, List<News> news, List<News> due) {}

  private record Addressee(School school, Role role, String email) {}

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
        for (Letter letter : atDesk(school, desk -> due(desk, role)).orElse(List.of())) {
          var to = new Addressee(school, role, letter.mailbox().email());
          if (!failedNow.contains(to)) {
            server.connect();
            atDesk(school, desk -> claim(desk, to))
                .flatMap(claimed -> claimed)
                .ifPresent(claimed -> send(server, to, claimed));
          }
        }
      }
    } catch (MessagingException e) {
      state = MailServer.UNREACHABLE;
      steps.failed(Log.error("mail_server_unreachable"), e);
    }
  }

  private static List<Letter> due(NewsDesk desk, Role role) {
    List<News> news = desk.news(role);
    return Mailbox.open(desk.tx(), desk.school().id(), role, desk.holders(role), news).stream()
        .map(mailbox -> new Letter(mailbox, news, mailbox.due(news, desk.now())))
        .filter(letter -> !letter.due().isEmpty())
        .toList();
  }

  /** Looks again just before sending: the role may have gone, or another sweep have sent it. */
  private static Optional<Letter> claim(NewsDesk desk, Addressee to) {
    Optional<Letter> letter =
        due(desk, to.role()).stream()
            .filter(each -> each.mailbox().email().equals(to.email()))
            .findFirst();
    letter.ifPresent(found -> found.mailbox().claim(desk.tx(), desk.now()));
    return letter;
  }

  private void send(Smtp server, Addressee to, Letter letter) {
    Mailbox mailbox = letter.mailbox();
    Mail mail = letters.write(to.email(), to.school(), letter.due());
    try {
      server.send(mail);
      sent++;
      steps.inSchool(mailbox.school(), tx -> mailbox.sent(tx, letter.news(), steps.now()));
    } catch (MessagingException e) {
      failedNow.add(to);
      steps.failed(Log.error("mail_refused").with("school", mailbox.school()), e);
      steps.inSchool(
          mailbox.school(),
          tx -> Smtp.isRefusedForGood(e) ? mailbox.refused(tx, steps.now()) : mailbox.release(tx));
    }
  }

  private <T> Optional<T> atDesk(School school, Function<NewsDesk, T> work) {
    return steps.inSchool(
        school.id(),
        tx -> {
          Upkeep.takeTurn(tx, school.id());
          return work.apply(new NewsDesk(tx, school, firstAdmin, steps.now()));
        });
  }
}
