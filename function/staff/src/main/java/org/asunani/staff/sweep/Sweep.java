package org.asunani.staff.sweep;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import jakarta.mail.MessagingException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.asunani.config.Env;
import org.asunani.db.DatabaseException;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.asunani.staff.mail.Mail;
import org.asunani.staff.mail.Outbox;
import org.asunani.staff.mail.Smtp;
import org.asunani.staff.school.School;
import org.asunani.staff.school.Schools;
import org.asunani.staff.write.StaffDatabase;

/**
 * The periodic job: mails calls for help, closes expired holds, deletes expired text, mails alerts.
 */
public final class Sweep {
  /** What was done. Steps that failed are logged, and the next sweep tries them again. */
  public record Report(int holdsClosed, int messagesDeleted, int mailsSent, int failures) {}

  private final StaffDatabase database;
  private final Letters letters;
  private final Set<UUID> tried = new HashSet<>();
  private int holdsClosed;
  private int messagesDeleted;
  private int mailsSent;
  private int failures;
  private boolean mailServerDown;

  private Sweep(StaffDatabase database, Letters letters) {
    this.database = database;
    this.letters = letters;
  }

  public static Report run(StaffDatabase database, Env env) {
    var sweep = new Sweep(database, Letters.from(env));
    Optional<Smtp> smtp = Smtp.from(env);
    List<School> schools = database.readAcrossSchools(Schools::all);
    // Calls for help go first: the later steps may wait for a stuck school.
    smtp.ifPresent(server -> sweep.mail(server, schools, sweep.letters::queueHelpCalls));
    schools.forEach(sweep::tidy);
    smtp.ifPresent(server -> sweep.mail(server, schools, sweep.letters::queueAlerts));
    return new Report(sweep.holdsClosed, sweep.messagesDeleted, sweep.mailsSent, sweep.failures);
  }

  private void tidy(School school) {
    SchoolId id = school.id();
    Instant now = database.now();
    int closed = step(id, tx -> Upkeep.closeExpiredHolds(tx, id, now)).orElse(0);
    if (closed > 0) {
      holdsClosed += closed;
      Log.warning("estimated_charge").with("school", id).with("holds", closed).write();
    }
    int deleted;
    do {
      deleted = step(id, tx -> Upkeep.deleteExpiredMessages(tx, school, now)).orElse(0);
      messagesDeleted += deleted;
    } while (deleted > 0);
    step(id, tx -> Upkeep.deleteOldRates(tx, id, now));
    int abandoned = step(id, tx -> Outbox.abandon(tx, id, now.minus(Letters.NEWS))).orElse(0);
    if (abandoned > 0) {
      Log.error("mail_abandoned").with("school", id).with("mails", abandoned).write();
    }
  }

  private interface News {
    void queue(Tx tx, School school, Instant now);
  }

  private void mail(Smtp server, List<School> schools, News news) {
    try (server) {
      for (School school : schools) {
        Function<Tx, List<UUID>> queue =
            tx -> {
              Upkeep.takeTurn(tx, school.id());
              news.queue(tx, school, database.now());
              return Outbox.waiting(tx, school.id());
            };
        step(school.id(), queue).orElse(List.of()).forEach(id -> deliver(server, school.id(), id));
      }
    }
  }

  /** The mail server is spoken to between transactions, with no connection borrowed. */
  private void deliver(Smtp server, SchoolId school, UUID id) {
    if (mailServerDown || !tried.add(id) || !connect(server)) {
      return;
    }
    Optional<Mail> mail =
        step(school, tx -> Outbox.claim(tx, school, id, database.now()))
            .flatMap(claimed -> claimed);
    if (mail.isEmpty()) {
      return;
    }
    try {
      server.send(mail.get());
      mailsSent++;
      step(school, tx -> Outbox.remove(tx, school, id));
    } catch (MessagingException e) {
      failed(Log.error("mail_refused").with("school", school), e);
      step(school, tx -> Outbox.release(tx, school, id));
    }
  }

  private boolean connect(Smtp server) {
    try {
      server.connect();
    } catch (MessagingException e) {
      mailServerDown = true;
      failed(Log.error("mail_server_unreachable"), e);
    }
    return !mailServerDown;
  }

  /** One stuck step must not keep the others, or other schools, from theirs. */
  @CanIgnoreReturnValue
  private <T> Optional<T> step(SchoolId school, Function<Tx, T> work) {
    try {
      return Optional.of(database.maintain(school, work));
    } catch (DatabaseException e) {
      failed(Log.error("sweep_step_failed").with("school", school), e);
      // Not a lock but the connection: every other step would wait as long, and fail too.
      if (e.sqlState().isEmpty() || e.sqlState().startsWith("08")) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private void failed(Log line, Exception cause) {
    failures++;
    line.with("cause", Throwables.getRootCause(cause).getMessage()).write();
  }
}
