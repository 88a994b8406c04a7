package org.asunani.student;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.asunani.chat.Answerer;
import org.asunani.chat.Answerer.Attempt;
import org.asunani.chat.Question;
import org.asunani.chat.QuestionLog;
import org.asunani.db.Database;
import org.asunani.db.DatabaseException;
import org.asunani.db.Lease;
import org.asunani.help.HelpCategory;
import org.asunani.quota.Admission;
import org.asunani.quota.Charge;
import org.asunani.quota.Hold;
import org.asunani.quota.OwedSettlements;
import org.asunani.quota.Quota;
import org.asunani.reply.EventStream;
import org.asunani.reply.Reason;
import org.asunani.reply.Refusal;
import org.asunani.reply.Reply;
import org.asunani.student.pool.Line;
import org.asunani.student.pool.SchoolLines;
import org.asunani.student.pool.Settlements;
import org.asunani.student.pool.StreamConnection;

/**
 * The heart of Asunani: borrow one connection, take a quota slot in a short transaction, and only
 * then open the tenant transaction that streams the answer.
 */
final class QuestionFlow {
  private final Database database;
  private final StreamConnection mode;
  private final Quota quota;
  private final Answerer answerer;
  private final Clock clock;
  private final SchoolLines lines;
  private final Settlements settlements;
  private final OwedSettlements owed = new OwedSettlements();
  private final Semaphore inFlight;

  QuestionFlow(Database database, StudentSettings settings, Answerer answerer, Clock clock) {
    this.database = database;
    this.mode = settings.mode();
    this.quota = new Quota(settings.model(), settings.exchange(), settings.holdExpiry());
    this.answerer = answerer;
    this.clock = clock;
    this.lines = new SchoolLines(settings.linePatience());
    this.settlements = new Settlements(database);
    // In held mode the pool is this bound.
    this.inFlight =
        new Semaphore(mode == StreamConnection.HELD ? Integer.MAX_VALUE : settings.concurrency());
  }

  /** Throws {@link DatabaseException} only before admission, when no model has been called. */
  Reply ask(
      Question question, EventStream events, QuestionLog log, Function<HelpCategory, Reply> help) {
    Attempt attempt;
    RuntimeException failure = null;
    try (Line.Turn turn = lines.join(question.link().school());
        Place place = takePlace();
        Lease lease = database.borrow()) {
      Instant now = clock.instant();
      Hold hold = Hold.fresh(question.link().school(), now);
      Admission admission = admit(lease, question, hold, now);
      settleOwed(lease, hold);
      turn.passed();
      if (admission instanceof Admission.Refused refused) {
        return refusal(refused, now, log);
      }

      log.admitted(((Admission.Admitted) admission).held());
      attempt = answerer.attempt(question, hold, now, log);
      try {
        mode.answer(lease, settlements, attempt, events);
        attempt.logCost();
      } catch (RuntimeException e) {
        failure = e;
      }
    }
    Reply reply = failure == null ? attempt.reply() : settleAlone(attempt, failure, log);
    return attempt.help().map(help).orElse(reply);
  }

  private Admission admit(Lease lease, Question question, Hold hold, Instant now) {
    try {
      return lease.inOneStatement(
          tx -> quota.admit(tx, hold, question.link().id(), question.device(), now));
    } catch (DatabaseException e) {
      if (e.leavesOutcomeUnknown()) {
        owed.add(hold, Charge.NOTHING);
      }
      throw e;
    }
  }

  /** One for each question, and only once the gate has shown itself healthy. */
  private void settleOwed(Lease lease, Hold beside) {
    owed.take(beside.school())
        .ifPresent(
            debt -> {
              try {
                lease.inOneStatement(
                    tx -> Quota.settle(tx, debt.hold(), debt.charge(), clock.instant()));
              } catch (DatabaseException e) {
                owed.add(debt.hold(), debt.charge());
              }
            });
  }

  /**
   * The tenant transaction has rolled back, and its connection, which may be broken, is returned.
   */
  private Refusal settleAlone(Attempt attempt, RuntimeException failure, QuestionLog log) {
    log.failure(failure);
    try {
      settlements.asTenant(attempt.hold().school(), attempt::settle);
      attempt.logCost();
    } catch (DatabaseException e) {
      owed.add(attempt.hold(), attempt.charge());
    }
    boolean nothingSpent = attempt.charge().equals(Charge.NOTHING);
    return nothingSpent && failure instanceof DatabaseException
        ? Refusal.UNAVAILABLE
        : Refusal.of(Reason.INTERNAL);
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

  private interface Place extends AutoCloseable {
    @Override
    void close();
  }

  private Place takePlace() {
    if (!inFlight.tryAcquire()) {
      throw new DatabaseException("this instance has as many answers in flight as it may");
    }
    return inFlight::release;
  }
}
