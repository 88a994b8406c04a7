package org.asunani.staff.sweep;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.money.Exchange;
import org.asunani.school.SchoolId;
import org.asunani.staff.admin.MemberPages;
import org.asunani.staff.admin.SchoolPages;
import org.asunani.staff.alert.Alert;
import org.asunani.staff.console.Words;
import org.asunani.staff.finance.FinancePages;
import org.asunani.staff.link.WebAddress;
import org.asunani.staff.mail.Mail;
import org.asunani.staff.mail.Outbox;
import org.asunani.staff.member.Members;
import org.asunani.staff.school.School;
import org.asunani.staff.text.Message;
import org.asunani.staff.text.StaffLanguage;
import org.asunani.staff.write.Role;
import org.jspecify.annotations.Nullable;

/** Turns a school's new alerts and calls for help into mail, in Japanese and then in English. */
record Letters(Currency currency, Optional<String> consoleUrl, Optional<String> firstAdmin) {
  /** Older news is not sent, as when mail is first set up, or has been failing for that long. */
  static final Duration NEWS = Duration.ofDays(7);

  static Letters from(Env env) {
    return new Letters(
        Exchange.from(env).currency(),
        WebAddress.from(env, Setting.ASUNANI_CONSOLE_URL),
        Members.firstAdmin(env));
  }

  private record HelpCall(UUID id, Instant at, String className, String category) {
    String in(Words words, ZoneId zone) {
      return words.of(
          "mail.help_call",
          words.time(at, zone),
          className,
          Message.of("mail.category." + category));
    }
  }

  /** To Finance. Where nobody has that role, admins are told that, and no figures. */
  void queueAlerts(Tx tx, School school, Instant now) {
    List<String> finance = addresses(tx, Role.FINANCE, null);
    List<String> recipients = finance.isEmpty() ? admins(tx) : finance;
    if (recipients.isEmpty()) {
      return;
    }
    List<Alert> alerts = Alert.takeUnmailed(tx, school.id(), now.minus(NEWS), now);
    if (alerts.isEmpty()) {
      return;
    }
    List<Mail> mails =
        finance.isEmpty()
            ? write(
                recipients,
                school,
                "mail.alerts",
                MemberPages.BOARD,
                words -> Stream.of(words.of("mail.nobody_in_finance")))
            : write(
                recipients,
                school,
                "mail.alerts",
                FinancePages.href(school.id()),
                words -> alerts.stream().map(alert -> alert.in(words)));
    Outbox.add(tx, school.id(), mails, now);
  }

  /**
   * To the school's Safeguarding staff. Where it has none, admins are told that, and no details.
   */
  void queueHelpCalls(Tx tx, School school, Instant now) {
    List<HelpCall> calls =
        tx.list(
            """
            SELECT * FROM help_call
            WHERE school_id = ? AND mailed_at IS NULL AND seen_at IS NULL AND first_at > ? ORDER BY first_at
            """,
            row ->
                new HelpCall(
                    row.uuid("id"),
                    row.instant("first_at"),
                    row.text("class_name"),
                    row.text("category")),
            school.id(),
            now.minus(NEWS));
    if (calls.isEmpty()) {
      return;
    }
    List<Mail> mails = helpMails(tx, school, calls);
    if (mails.isEmpty()) {
      Log.error("help_call_untold").with("school", school.id()).write();
      return;
    }
    Outbox.add(tx, school.id(), mails, now);
    tx.update(
        "UPDATE help_call SET mailed_at = ? WHERE school_id = ? AND id = ANY (?)",
        now,
        school.id(),
        calls.stream().map(HelpCall::id).toArray(UUID[]::new));
  }

  private List<Mail> helpMails(Tx tx, School school, List<HelpCall> calls) {
    List<String> safeguarding = addresses(tx, Role.SAFEGUARDING, school.id());
    if (safeguarding.isEmpty()) {
      return write(
          admins(tx),
          school,
          "mail.help",
          SchoolPages.href(school.id()),
          words -> Stream.of(words.of("mail.nobody_safeguarding")));
    }
    return write(
        safeguarding,
        school,
        "mail.help",
        "/",
        words ->
            Stream.concat(
                Stream.of(words.of("mail.help_intro")),
                calls.stream().map(call -> call.in(words, school.zone()))));
  }

  private List<Mail> write(
      List<String> recipients,
      School school,
      String subjectKey,
      String page,
      Function<Words, Stream<String>> lines) {
    var japanese = new Words(StaffLanguage.JA, currency);
    var english = new Words(StaffLanguage.EN, currency);
    String subject =
        "[Asunani] %s: %s / %s"
            .formatted(school.name(), japanese.of(subjectKey), english.of(subjectKey));
    String body =
        Stream.of(
                Stream.of(school.name()),
                lines.apply(japanese),
                lines.apply(english),
                consoleUrl.stream().map(url -> url + page))
            .map(paragraph -> paragraph.collect(Collectors.joining("\n")))
            .collect(Collectors.joining("\n\n"));
    return recipients.stream().map(recipient -> new Mail(recipient, subject, body)).toList();
  }

  private List<String> admins(Tx tx) {
    return Stream.concat(addresses(tx, Role.ADMIN, null).stream(), firstAdmin.stream())
        .distinct()
        .toList();
  }

  private static List<String> addresses(Tx tx, Role role, @Nullable SchoolId school) {
    return Members.of(tx, school).stream()
        .filter(member -> member.role() == role)
        .map(Members.Member::email)
        .toList();
  }
}
