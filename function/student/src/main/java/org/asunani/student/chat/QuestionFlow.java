package org.asunani.student.chat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.asunani.db.DatabaseException;
import org.asunani.db.Tx;
import org.asunani.help.HelpCategory;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.help.HelpDesk;
import org.asunani.student.pool.Place;
import org.asunani.student.pool.QuestionLine;
import org.asunani.student.quota.Admission;
import org.asunani.student.quota.Charge;
import org.asunani.student.quota.Hold;
import org.asunani.student.quota.Quota;
import org.asunani.student.reply.Done;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.EventStream;
import org.asunani.student.reply.NoRoom;
import org.asunani.student.reply.Reason;
import org.asunani.student.reply.Reply;
import org.asunani.student.sharing.Broadcast;
import org.asunani.student.sharing.Sharing;

/**
 * The heart of Asunani: borrow one connection, take a slot of the day and a hold in the short quota
 * transaction, and only then open the tenant transaction that streams the answer. Where that first
 * transaction finds a classmate's answer, the question gives its connection back and shares it.
 */
public final class QuestionFlow {
  private final QuestionLine line;
  private final Breaker modelBreaker;
  private final Admissions admissions;
  private final Sharing sharing;
  private final Answerer answerer;
  private final HelpDesk helpDesk;
  private final Clock clock;
  private final OwedHolds owed = new OwedHolds();
  private final UncountedRefusals refusals = new UncountedRefusals();

  public QuestionFlow(
      QuestionLine line,
      Quota quota,
      Sharing sharing,
      Answerer answerer,
      HelpDesk helpDesk,
      Clock clock) {
    this.line = line;
    this.modelBreaker = new Breaker(clock);
    this.admissions = new Admissions(quota, sharing, owed, clock);
    this.sharing = sharing;
    this.answerer = answerer;
    this.helpDesk = helpDesk;
    this.clock = clock;
  }

  /** Throws {@link NoRoom} or {@link DatabaseException} only if the question has cost nothing. */
  public Reply ask(Question question, EventStream events, QuestionLog log) {
    Consumer<String> show = text -> show(text, events, log);
    try (QuestionLine.Ticket ticket = line.join(question.link().school())) {
      Admission inLine = admissions.waitInLine(ticket::awaitPlaceUnless, ticket::aside, question);
      return inLine instanceof Admission.NotShared
          ? admitAndAnswer(ticket, question, show, log)
          : shareOrRefuse(ticket, question, inLine, show, log);
    } catch (RuntimeException e) {
      countRefusal(question.link(), ErrorReply.after(e).reason());
      throw e;
    }
  }

  /** For any refusal but the quota statement's, which counts its own. */
  public void countRefusal(ClassLink link, Reason reason) {
    refusals.add(link, reason, clock.instant());
  }

  @CanIgnoreReturnValue
  private Reply counted(Question question, Reply reply) {
    if (reply instanceof ErrorReply refusal) {
      countRefusal(question.link(), refusal.reason());
    }
    return reply;
  }

  private Reply admitAndAnswer(
      QuestionLine.Ticket ticket, Question question, Consumer<String> show, QuestionLog log) {
    Admission admission;
    try (Place place = ticket.takePlace();
        Breaker.Pass pass = modelBreaker.pass(question.link().id())) {
      boolean mayCall = pass.refusal().isEmpty();
      admission = place.withIndex(() -> admissions.atTheGate(place::atTheGate, question, mayCall));
      if (admission instanceof Admission.Admitted admitted) {
        return answer(place, question, admitted, pass, show, log);
      } else if (admission instanceof Admission.NotShared) {
        return counted(question, pass.refusal().orElseThrow());
      }
    }
    return shareOrRefuse(ticket, question, admission, show, log);
  }

  /** The question has no connection, and no place among the answers. */
  private Reply shareOrRefuse(
      QuestionLine.Ticket ticket,
      Question question,
      Admission admission,
      Consumer<String> show,
      QuestionLog log) {
    if (admission instanceof Admission.Stored stored) {
      log.shared("stored");
      show.accept(stored.text());
      return stored.done();
    } else if (admission instanceof Admission.Following following) {
      log.shared("followed");
      return follow(ticket, question, following, show, log);
    }
    return refusal((Admission.Refused) admission, log);
  }

  private Reply answer(
      Place place,
      Question question,
      Admission.Admitted admitted,
      Breaker.Pass pass,
      Consumer<String> show,
      QuestionLog log) {
    log.admitted(admitted.heldAmount());
    Reading reading = read(place, question, admitted, log);
    // Before the school's next question is admitted, so that a classmate finds it.
    try (Broadcast broadcast = broadcast(admitted, reading)) {
      place.leaveTheGate();
      Consumer<String> toFollowers = broadcast::add;
      Outcome outcome =
          answerer.stream(reading, admitted.hold(), pass, toFollowers.andThen(show), log);
      HelpCategory heard = outcome.heardByModel();
      if (heard != null) {
        helpDesk.record(question.link().codeHash(), heard);
      }
      counted(question, outcome.reply());
      Reply reply = write(place, question, admitted, outcome, log);
      if (outcome.reply() instanceof Done) {
        counted(question, reply);
      }
      broadcast.end(new Broadcast.End(reply, heard));
      return heard != null ? helplines(question) : reply;
    }
  }

  private Reply follow(
      QuestionLine.Ticket ticket,
      Question question,
      Admission.Following following,
      Consumer<String> show,
      QuestionLog log) {
    Broadcast.End end = following.broadcast().follow(show);
    if (end.heardByModel() != null) {
      helpDesk.record(question.link().codeHash(), end.heardByModel());
      return helplines(question);
    } else if (end.reply().equals(Breaker.THROTTLED)) {
      try {
        return counted(
            question, ticket.settle(tx -> returnRates(tx, question, following.askedAt())));
      } catch (DatabaseException e) {
        log.failure(e);
      }
    }
    return end.reply() instanceof Done first
        ? ticket.settle(tx -> SavedAnswers.keepFollowed(tx, question, following, first))
        : counted(question, end.reply());
  }

  /** The page asks again by itself, which must not run the class into its limits. */
  @CanIgnoreReturnValue
  private static Reply returnRates(Tx tx, Question question, Instant askedAt) {
    Quota.returnRates(tx, question.link().school(), SavedAnswers.asker(question, askedAt), askedAt);
    return Breaker.THROTTLED;
  }

  private Reading read(
      Place place, Question question, Admission.Admitted admitted, QuestionLog log) {
    try {
      return place.read(tx -> answerer.read(tx, question, admitted));
    } catch (RuntimeException e) {
      log.failure(e);
      return new Reading.Stopped(ErrorReply.after(e));
    }
  }

  /** A question that stops short of the model, as on a revoked link, stops nobody else. */
  private Broadcast broadcast(Admission.Admitted admitted, Reading reading) {
    Admission.Shareable shareable = admitted.shareable();
    return shareable != null && reading instanceof Reading.Grounded
        ? sharing.open(shareable.candidate(), shareable.view(), admitted.hold().id())
        : Broadcast.unlisted();
  }

  private static void show(String text, EventStream events, QuestionLog log) {
    events.delta(text);
    log.wordSent();
  }

  private Reply helplines(Question question) {
    return helpDesk.helplines(Optional.of(question.link().codeHash()));
  }

  private Reply write(
      Place place,
      Question question,
      Admission.Admitted admitted,
      Outcome outcome,
      QuestionLog log) {
    Hold hold = admitted.hold();
    log.charge(outcome.charge());
    try {
      place
          .write(
              tx -> {
                var cost = outcome.write(tx, admitted, clock.instant());
                if (outcome.reply().equals(Breaker.THROTTLED)) {
                  returnRates(tx, question, hold.askedAt());
                }
                refusals.carry(tx, hold.school());
                return cost;
              })
          .get()
          .ifPresent(log::cost);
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
