package org.asunani.student.chat;

import java.time.Clock;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.asunani.db.DatabaseException;
import org.asunani.help.HelpCategory;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.help.HelpDesk;
import org.asunani.student.pool.AnswerSlot;
import org.asunani.student.pool.QuestionQueue;
import org.asunani.student.quota.Admission;
import org.asunani.student.quota.Quota;
import org.asunani.student.reply.Done;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.InstanceBusy;
import org.asunani.student.reply.Reason;
import org.asunani.student.reply.Reply;
import org.asunani.student.sharing.Broadcast;
import org.asunani.student.sharing.Sharing;
import org.jspecify.annotations.Nullable;

/** The heart of Asunani. {@link #ask} is one question's way, as docs/architecture.md tells it. */
public final class QuestionFlow {
  /** How a question's wait in the queue ended. */
  private sealed interface Wait {
    record GotSlot(AnswerSlot slot) implements Wait {}

    /** It needs no slot after all: it shares a classmate's answer, or a limit refuses it. */
    record LeftQueue(Admission admission) implements Wait {}
  }

  /**
   * How a question ended.
   *
   * @param uncounted what is still to be counted, if it is a refusal
   */
  private record Result(Reply reply, @Nullable Reply uncounted) {
    Result(Reply reply) {
      this(reply, reply);
    }
  }

  private final QuestionQueue queue;
  private final Breaker breaker;
  private final Admissions admissions;
  private final Sharing sharing;
  private final Answerer answerer;
  private final Settlements settlements;
  private final HelpDesk helpDesk;
  private final UncountedRefusals refusals;

  public QuestionFlow(
      QuestionQueue queue,
      Quota quota,
      Sharing sharing,
      Answerer answerer,
      HelpDesk helpDesk,
      Clock clock) {
    this.queue = queue;
    this.breaker = new Breaker(clock);
    this.refusals = new UncountedRefusals(clock);
    this.settlements = new Settlements(refusals, clock);
    this.admissions = new Admissions(quota, sharing, settlements, clock);
    this.sharing = sharing;
    this.answerer = answerer;
    this.helpDesk = helpDesk;
  }

  /**
   * Throws {@link InstanceBusy} or {@link DatabaseException} only if the question has cost nothing.
   */
  private Result ask(Question question, Consumer<String> show, QuestionLog log) {
    // 1. Screen. ChatEndpoint has answered calls for help, checked the text and found the link.

    // 2. Wait for an answer slot, holding no connection. The slot comes with the one connection.
    try (QuestionQueue.Entry entry = queue.enter(question.link().school())) {
      Wait wait = awaitAnswerSlot(entry, question);
      if (wait instanceof Wait.LeftQueue left) {
        return shareOrRefuse(entry, question, left.admission(), show, log);
      }
      try (AnswerSlot slot = ((Wait.GotSlot) wait).slot();
          Breaker.Pass pass = breaker.pass(question.link().id())) {

        // 3. Admit. One statement checks every limit, holds the worst-case cost and commits, or
        // finds a classmate's answer. While the model is failing, only such an answer will do.
        boolean mayCall = pass.refusal().isEmpty();
        Admission admission =
            slot.withIndex(() -> admissions.admit(slot::inOneStatement, question, mayCall));
        if (admission instanceof Admission.NotShared) {
          return new Result(pass.refusal().orElseThrow());
        }
        if (!(admission instanceof Admission.Admitted admitted)) {
          // It is shared or refused. Following a stream takes long, and needs neither of these.
          pass.close();
          slot.close();
          return shareOrRefuse(entry, question, admission, show, log);
        }
        log.admitted(admitted.heldAmount());

        // 4. Read, in the tenant transaction, and build the prompt. The broadcast opens before the
        // school's next question is admitted, so that a classmate finds it.
        ReadResult read = read(slot, question, admitted, log);
        try (Broadcast broadcast = openBroadcast(admitted, read)) {
          slot.letNextQuestionIn();

          // 5. Stream the model's words to the student, and to classmates who follow. No row is
          // locked. In held mode the transaction stays open, and in released mode it has ended.
          Consumer<String> toFollowers = broadcast::add;
          Outcome outcome =
              answerer.stream(read, admitted.hold(), pass, toFollowers.andThen(show), log);
          HelpCategory help = outcome.helpSignalled();
          if (help != null) {
            helpDesk.record(question.link().codeHash(), help);
          }

          // 6. Write: settle the hold, count the use, save the message and commit. Only then are
          // the followers and the student told how it ended.
          Reply reply = settlements.write(slot::write, question, admitted, outcome, log);
          broadcast.end(new Broadcast.End(reply, help));
          // The write has counted a stream that failed, but cannot count its own failure.
          boolean unsavedAnswer = outcome.reply() instanceof Done && !(reply instanceof Done);
          return new Result(
              help != null ? helplines(question) : reply, unsavedAnswer ? reply : null);
        }
      }
    }
  }

  /** Runs {@link #ask}, and counts any refusal that its admission or its write has not counted. */
  public Reply askAndCount(Question question, Consumer<String> show, QuestionLog log) {
    Result result;
    try {
      result = ask(question, show, log);
    } catch (RuntimeException e) {
      log.failure(e);
      result = new Result(ErrorReply.after(e));
    }
    if (result.uncounted() instanceof ErrorReply refusal) {
      countRefusal(question.link(), refusal.reason());
    }
    return result.reply();
  }

  /** Screening's refusals are counted this way too. */
  public void countRefusal(ClassLink link, Reason reason) {
    refusals.add(link, reason);
  }

  /**
   * A shared answer needs no slot. So while all are taken, the question asks the database for one
   * each time that this instance sees a classmate's answer. That never takes a hold.
   */
  private Wait awaitAnswerSlot(QuestionQueue.Entry entry, Question question) {
    BooleanSupplier mayShare = admissions.watchForAnswers(question);
    while (true) {
      AnswerSlot slot = entry.awaitAnswerSlot(mayShare);
      if (slot != null) {
        return new Wait.GotSlot(slot);
      }
      Admission admission = admissions.askForShared(entry::runOnPageConnection, question);
      if (!(admission instanceof Admission.NotShared)) {
        return new Wait.LeftQueue(admission);
      }
    }
  }

  /** Ends a question that calls no model. It has no answer slot and no connection. */
  private Result shareOrRefuse(
      QuestionQueue.Entry entry,
      Question question,
      Admission admission,
      Consumer<String> show,
      QuestionLog log) {
    if (admission instanceof Admission.Stored stored) {
      log.shared("stored");
      show.accept(stored.text());
      return new Result(stored.done());
    } else if (admission instanceof Admission.Following following) {
      log.shared("followed");
      Broadcast.End end = following.broadcast().follow(show);
      if (end.helpSignalled() != null) {
        helpDesk.record(question.link().codeHash(), end.helpSignalled());
        return new Result(helplines(question));
      }
      return new Result(
          Settlements.writeFollowed(entry::writeAsFollower, question, following, end.reply(), log));
    }
    var refused = (Admission.Refused) admission;
    if (refused.setupFault() != null) {
      log.warn(refused.setupFault());
    }
    return new Result(refused.reply(), null);
  }

  /** Never throws: there is a hold to settle. */
  private ReadResult read(
      AnswerSlot slot, Question question, Admission.Admitted admitted, QuestionLog log) {
    try {
      return slot.read(tx -> answerer.read(tx, question, admitted));
    } catch (RuntimeException e) {
      log.failure(e);
      return new ReadResult.Stopped(ErrorReply.after(e));
    }
  }

  /** Nobody follows a question that stops short of the model, as one on a revoked link does. */
  private Broadcast openBroadcast(Admission.Admitted admitted, ReadResult read) {
    Admission.Shareable shareable = admitted.shareable();
    return shareable != null && read instanceof ReadResult.Ready
        ? sharing.open(shareable.candidate(), shareable.view(), admitted.hold().id())
        : Broadcast.unlisted();
  }

  private Reply helplines(Question question) {
    return helpDesk.helplines(Optional.of(question.link().codeHash()));
  }
}
