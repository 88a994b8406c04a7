package org.asunani.staff.notice;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.staff.base.address.ConsolePaths;
import org.asunani.staff.base.input.Fingerprint;
import org.asunani.staff.base.mail.News;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.calendar.closure.Closures;

/**
 * Tells teachers that a decision waits for them: a {@link Conflict} between a teacher's change and
 * a source's, or a closure whose notices have changed since it was made. The sweep mails this news,
 * and the console's banner counts it.
 */
public final class ConflictNews {
  private ConflictNews() {}

  /** One for each thing that waits, for the banner and the mail. None holds a notice's text. */
  public static List<News> of(Tx tx, School school, Instant now) {
    Stream<String> conflicts =
        Conflict.all(new NoticeStore(tx, school.id(), now)).stream()
            .map(it -> Fingerprint.of(List.of(it.kind(), it.mine().key())));
    Stream<String> closures =
        Closures.unsettled(tx, school, now).stream().map(it -> it.id().toString());
    return Stream.concat(conflicts, closures)
        .map(
            key ->
                News.once(
                    "settle/" + key,
                    "conflict.mail_subject",
                    ConsolePaths.school(school.id(), "notices/settle"),
                    words -> List.of(words.of("conflict.mail"))))
        .toList();
  }
}
