package org.asunani.student.chat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import org.asunani.db.DatabaseException;
import org.asunani.db.Tx;
import org.asunani.money.Money;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.WaitingCounts;
import org.asunani.student.quota.Charge;
import org.asunani.student.quota.Hold;
import org.asunani.student.quota.Quota;
import org.asunani.student.quota.Verdict;
import org.asunani.student.reply.Done;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.Reason;
import org.asunani.student.reply.Reply;

/** Step 6 of a question: writes how it ended, and remembers the holds that it could not settle. */
final class Settlements {
  private static final int MOST_OWED = 1000;

  /**
   * A hold whose true cost this instance knows but could not write. Left alone it would expire and
   * be charged in full, so the school's next question settles it. It dies with the instance, and no
   * limit depends on it.
   */
  private record Owed(Hold hold, Charge charge) {}

  private final BlockingQueue<Owed> owed = new LinkedBlockingQueue<>(MOST_OWED);
  private final WaitingCounts refusals;
  private final Clock clock;

  Settlements(WaitingCounts refusals, Clock clock) {
    this.refusals = refusals;
    this.clock = clock;
  }

  /** Returns the outcome's reply, except that an answer which could not be saved is a failure. */
  Reply write(
      TxRunner database,
      Question question,
      Verdict.Admitted admitted,
      Outcome outcome,
      QuestionLog log) {
    if (outcome.reply() instanceof ErrorReply refusal) {
      // Before the write, so that this same settlement counts it.
      refusals.add(question.link(), refusal.reason());
    }
    log.charge(outcome.charge());
    try {
      database.run(tx -> queueWrites(tx, question, admitted, outcome)).get().ifPresent(log::cost);
      return outcome.reply();
    } catch (DatabaseException e) {
      log.failure(e);
      // The answer cannot be saved, but its hold must still end at the true cost.
      if (e.mayPass() || !settleAlone(database, admitted.hold(), outcome.charge())) {
        owe(admitted.hold(), outcome.charge());
      }
      return outcome.reply() instanceof Done ? ErrorReply.of(Reason.INTERNAL) : outcome.reply();
    }
  }

  /**
   * Settles first: the school's lock comes before any write. To commit it twice is harmless. The
   * result is the cost, as {@link Quota#settle} gives it.
   */
  private Supplier<Optional<Money>> queueWrites(
      Tx tx, Question question, Verdict.Admitted admitted, Outcome outcome) {
    Hold hold = admitted.hold();
    Instant now = clock.instant();
    SavedAnswers.Answered message = outcome.message();
    // A call for help counts as a plain answer. Finance sees how many questions were paid for, so
    // leaving it out would give it away.
    boolean answered = outcome.reply() instanceof Done;
    boolean notInNotices = message != null && message.answer().unanswered();
    var cost = Quota.settle(tx, hold, outcome.charge(), now, answered, notInNotices);
    if (message != null) {
      boolean whole = outcome.reply() instanceof Done done && !done.truncated();
      SavedAnswers.save(tx, hold, message, whole ? admitted.shareable() : null, now);
    } else if (outcome.reply().equals(Breaker.THROTTLED)) {
      returnRates(tx, question, hold.askedAt());
    }
    refusals.writeAll(tx, hold.school());
    return cost;
  }

  private boolean settleAlone(TxRunner database, Hold hold, Charge charge) {
    try {
      settle(database, hold, charge);
      return true;
    } catch (DatabaseException e) {
      return false;
    }
  }

  private void settle(TxRunner database, Hold hold, Charge charge) {
    database.run(tx -> Quota.settle(tx, hold, charge, clock.instant(), false, false));
  }

  /** A follower has no hold. {@code first} is how the answer ended for the student who paid. */
  static Reply writeFollowed(
      TxRunner database,
      Question question,
      Verdict.Following following,
      Reply first,
      QuestionLog log) {
    if (first instanceof Done done) {
      return database.run(tx -> SavedAnswers.saveFollowed(tx, question, following, done));
    } else if (first.equals(Breaker.THROTTLED)) {
      try {
        return database.run(tx -> returnRates(tx, question, following.askedAt()));
      } catch (DatabaseException e) {
        log.failure(e);
      }
    }
    return first;
  }

  /**
   * After a throttle the page asks again by itself, which must not run the class into its limits.
   */
  @CanIgnoreReturnValue
  private static Reply returnRates(Tx tx, Question question, Instant askedAt) {
    Quota.returnRates(tx, question.link().school(), SavedAnswers.asker(question, askedAt), askedAt);
    return Breaker.THROTTLED;
  }

  /** When too many are owed, the oldest is dropped. */
  void owe(Hold hold, Charge charge) {
    while (!owed.offer(new Owed(hold, charge))) {
      owed.poll();
    }
  }

  /** Comes before any admission, which would charge an expired hold as an estimate. */
  void settleOwed(TxRunner database, SchoolId school) {
    for (Owed debt : owed.stream().filter(each -> each.hold().school().equals(school)).toList()) {
      settle(database, debt.hold(), debt.charge());
      owed.remove(debt);
    }
  }
}
