package org.asunani.staff.sweep;

import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.money.Exchange;
import org.asunani.staff.base.address.WebAddress;
import org.asunani.staff.base.mail.Mail;
import org.asunani.staff.base.mail.News;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.StaffLanguage;
import org.asunani.staff.base.text.Words;
import org.jspecify.annotations.Nullable;

/** Puts a school's news, or the board's, into one mail, in Japanese and then in English. */
record MailWriter(Currency currency, Optional<String> consoleUrl) {
  static MailWriter from(Env env) {
    return new MailWriter(
        Exchange.from(env).currency(), WebAddress.from(env, Setting.ASUNANI_CONSOLE_URL));
  }

  Mail write(String recipient, @Nullable School school, List<News> news) {
    var japanese = new Words(StaffLanguage.JA, currency);
    var english = new Words(StaffLanguage.EN, currency);
    String about =
        school == null
            ? japanese.of("mail.board") + " / " + english.of("mail.board")
            : school.name();
    String subjectKey = news.get(0).subjectKey();
    String subject =
        "[Asunani] %s: %s / %s".formatted(about, japanese.of(subjectKey), english.of(subjectKey));
    String body =
        Stream.of(
                Stream.of(about),
                lines(news, japanese),
                lines(news, english),
                consoleUrl.stream().flatMap(url -> news.stream().map(each -> url + each.page())))
            .map(paragraph -> paragraph.distinct().collect(Collectors.joining("\n")))
            .collect(Collectors.joining("\n\n"));
    return new Mail(recipient, subject, body);
  }

  private static Stream<String> lines(List<News> news, Words words) {
    return news.stream().flatMap(each -> each.lines().apply(words).stream());
  }
}
