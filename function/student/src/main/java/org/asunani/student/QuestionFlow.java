package org.asunani.student;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.asunani.chat.Answerer;
import org.asunani.chat.Answerer.Attempt;
import org.asunani.chat.Question;
import org.asunani.chat.QuestionLog;
import org.asunani.db.Database;
import org.asunani.db.DatabaseException;
import org.asunani.db.Lease;
import org.asunani.db.Tx;
import org.asunani.help.HelpCategory;
import org.asunani.quota.Admission;
import org.asunani.quota.Charge;
import org.asunani.quota.Hold;
import org.asunani.quota.Quota;
import org.asunani.reply.EventStream;
import org.asunani.reply.Reason;
import org.asunani.reply.Refusal;
import org.asunani.reply.Reply;
import org.asunani.school.SchoolId;
import org.asunani.student.pool.Line;
import org.asunani.student.pool.SchoolLines;
import org.asunani.student.pool.Settlements;

/**
 * The heart of Asunani: borrow one connection, take a quota slot in a short transaction, and only
 * then open the tenant transaction that streams the answer.
 */
final class QuestionFlow {
  /** A hold that could not be settled. Left alone it would expire, and be charged in full. */
  private record Owed(Hold hold, Charge charge) {}

  private final Database database;
  private final StudentSettings settings;
  private final Quota quota;
  private final Answerer answerer;
  private final Clock clock;
  private final SchoolLines gates = new SchoolLines("the school's gate");
  private final Line inFlight;
  private final Line admitting;
  private final Settlements settlements;
  private final Backlog<Owed> owed = new Backlog<>();

  QuestionFlow(Database database, StudentSettings settings, Answerer answerer, Clock clock) {
    this.database = database;
    this.settings = settings;
    this.quota = new Quota(settings.model(), settings.exchange(), settings.holdExpiry());
    this.answerer = answerer;
    this.clock = clock;
    this.inFlight = new Line("a place among the answers in flight", settings.concurrency());
    // In released mode more schools than connections may ask at once. Each needs one only for a
    // moment, so they queue here for longer than the pool's short timeout would let them. They
    // leave some free, or looking up a link would time out behind them.
    this.admitting =
        new Line("a connection", Math.max(1, settings.pool().size() - settings.freeShare()));
    this.settlements = new Settlements(database);
  }

  /** Throws {@link DatabaseException} only before admission, when no model has been called. */
  Reply ask(
      Question question, EventStream events, QuestionLog log, Function<HelpCategory, Reply> help) {
    SchoolId school = question.link().school();
    Attempt attempt;
    boolean written;
    try (Line.Turn turn = gates.of(school).joinUnlessFailing(settings.linePatience());
        Line.Turn ignored = inFlight.join(settings.pool().borrowTimeout());
        Line.Turn preparing = admitting.join(settings.linePatience().dividedBy(2));
        Lease lease = database.borrow()) {
      settleOwed(lease, school);

      Instant now = clock.instant();
      Hold hold = Hold.fresh(school, now);
      Admission admission = admit(lease, question, hold, now);
      if (admission instanceof Admission.Refused refused) {
        turn.passed();
        return refusal(refused, now, log);
      }
      log.admitted(((Admission.Admitted) admission).held());

      attempt = answerer.attempt(question, hold, now, events, log);
      try {
        written =
            settings
                .mode()
                .answer(lease, attempt, () -> List.of(preparing, turn).forEach(Line.Turn::passed));
      } catch (RuntimeException e) {
        log.failure(e);
        written = false;
      }
    }
    Reply reply = written ? attempt.committed() : writeLater(attempt, log);
    return attempt.help().map(help).orElse(reply);
  }

  private Admission admit(Lease lease, Question question, Hold hold, Instant now) {
    try {
      return lease.inOneStatement(
          tx -> quota.admit(tx, hold, question.link().id(), question.device(), now));
    } catch (DatabaseException e) {
      if (e.leavesOutcomeUnknown()) {
        owed.add(new Owed(hold, Charge.NOTHING));
      }
      throw e;
    }
  }

  /** Before admission, which would charge an expired one as an estimate. */
  private void settleOwed(Lease lease, SchoolId school) {
    owed.drain(
        debt -> debt.hold().school().equals(school),
        debt ->
            lease.inOneStatement(
                tx -> Quota.settle(tx, debt.hold(), debt.charge(), clock.instant())));
  }

  /** On a new connection. If the answer cannot be saved, the hold is settled alone. */
  private Reply writeLater(Attempt attempt, QuestionLog log) {
    SchoolId school = attempt.hold().school();
    try {
      settlements.asTenant(school, attempt::write);
      return attempt.committed();
    } catch (DatabaseException e) {
      log.failure(e);
      if (e.mayPass() || !settles(school, attempt::settle)) {
        owed.add(new Owed(attempt.hold(), attempt.charge()));
      }
      return attempt.brokenOff();
    }
  }

  private boolean settles(SchoolId school, Consumer<Tx> settlement) {
    try {
      settlements.asTenant(school, settlement);
      return true;
    } catch (DatabaseException e) {
      return false;
    }
  }

  private static Refusal refusal(Admission.Refused refused, Instant now, QuestionLog log) {
    Instant retryAt = refused.retryAt();
    return switch (refused.gate()) {
      case NO_PRICE -> misconfigured(log, "the model has no price for this location and date");
      case OTHER_CURRENCY -> misconfigured(log, "the database's amounts are in another currency");
      default ->
          Refusal.retry(
              Reason.valueOf(refused.gate().name()),
              retryAt == null ? null : Duration.between(now, retryAt));
    };
  }

  private static Refusal misconfigured(QuestionLog log, String cause) {
    log.trouble(cause);
    return Refusal.of(Reason.QUOTA_UNAVAILABLE);
  }
}
