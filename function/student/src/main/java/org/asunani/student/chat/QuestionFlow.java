package org.asunani.student.chat;

import java.time.Clock;
import java.util.Optional;
import org.asunani.db.DatabaseException;
import org.asunani.help.HelpCategory;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.help.HelpDesk;
import org.asunani.student.pool.Place;
import org.asunani.student.pool.QuestionLine;
import org.asunani.student.quota.Admission;
import org.asunani.student.quota.Charge;
import org.asunani.student.quota.Hold;
import org.asunani.student.quota.Quota;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.EventStream;
import org.asunani.student.reply.NoRoom;
import org.asunani.student.reply.Reason;
import org.asunani.student.reply.Reply;

/**
 * The heart of Asunani: borrow one connection, take a slot of the day and a hold in the short quota
 * transaction, and only then open the tenant transaction that streams the answer.
 */
public final class QuestionFlow {
  private final QuestionLine line;
  private final Breaker modelBreaker;
  private final Quota quota;
  private final Answerer answerer;
  private final HelpDesk helpDesk;
  private final Clock clock;
  private final OwedHolds owed = new OwedHolds();

  public QuestionFlow(
      QuestionLine line, Quota quota, Answerer answerer, HelpDesk helpDesk, Clock clock) {
    this.line = line;
    this.modelBreaker = new Breaker(clock);
    this.quota = quota;
    this.answerer = answerer;
    this.helpDesk = helpDesk;
    this.clock = clock;
  }

  /** Throws {@link NoRoom} or {@link DatabaseException} only before any model has been called. */
  public Reply ask(Question question, EventStream events, QuestionLog log) {
    ClassLink link = question.link();
    try (Place place = line.join(link.school());
        Breaker.Pass pass = modelBreaker.pass()) {
      if (pass.refusal().isPresent()) {
        return pass.refusal().get();
      }
      Admission admission = admit(place, question);
      if (!(admission instanceof Admission.Admitted admitted)) {
        return refusal((Admission.Refused) admission, log);
      }
      log.admitted(admitted.heldAmount());
      Hold hold = admitted.hold();
      Reading reading = read(place, question, hold, log);
      Outcome outcome = answerer.stream(reading, hold, pass, events, log);
      HelpCategory heard = outcome.heardByModel();
      if (heard != null) {
        helpDesk.record(link.codeHash(), heard);
      }
      Reply reply = write(place, hold, outcome, log);
      return heard != null ? helpDesk.helplines(Optional.of(link.codeHash())) : reply;
    }
  }

  private Admission admit(Place place, Question question) {
    SchoolId school = question.link().school();
    // These come first, since admission would charge an expired one as an estimate.
    for (OwedHolds.Owed debt : owed.of(school)) {
      place.atTheGate(tx -> Quota.settle(tx, debt.hold(), debt.charge(), clock.instant()));
      owed.settled(debt);
    }
    Hold hold = Hold.fresh(school, clock.instant());
    try {
      return place.atTheGate(tx -> quota.admit(tx, hold, question.link().id(), question.device()));
    } catch (DatabaseException e) {
      if (e.leavesOutcomeUnknown()) {
        owed.add(hold, Charge.NOTHING);
      }
      throw e;
    }
  }

  private Reading read(Place place, Question question, Hold hold, QuestionLog log) {
    try {
      return place.read(tx -> answerer.read(tx, question, hold));
    } catch (RuntimeException e) {
      log.failure(e);
      return new Reading.Stopped(ErrorReply.after(e));
    }
  }

  private Reply write(Place place, Hold hold, Outcome outcome, QuestionLog log) {
    log.charge(outcome.charge());
    try {
      place.write(tx -> outcome.write(tx, hold, clock.instant())).get().ifPresent(log::cost);
      return outcome.reply();
    } catch (DatabaseException e) {
      log.failure(e);
      // The answer cannot be saved, but its hold must still end at the true cost.
      if (e.mayPass() || !settleAlone(place, hold, outcome.charge())) {
        owed.add(hold, outcome.charge());
      }
      return outcome.replyIfUnwritten();
    }
  }

  private boolean settleAlone(Place place, Hold hold, Charge charge) {
    try {
      place.write(tx -> Quota.settle(tx, hold, charge, clock.instant()));
      return true;
    } catch (DatabaseException e) {
      return false;
    }
  }

  private static ErrorReply refusal(Admission.Refused refused, QuestionLog log) {
    return switch (refused.obstacle()) {
      case NO_PRICE -> misconfigured(log, "the model has no price for this location and date");
      case OTHER_CURRENCY -> misconfigured(log, "the database's amounts are in another currency");
      default -> ErrorReply.retry(Reason.valueOf(refused.obstacle().name()), refused.retryAfter());
    };
  }

  private static ErrorReply misconfigured(QuestionLog log, String cause) {
    log.trouble(cause);
    return ErrorReply.of(Reason.QUOTA_UNAVAILABLE);
  }
}
