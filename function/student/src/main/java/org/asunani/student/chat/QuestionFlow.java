package org.asunani.student.chat;

import java.time.Clock;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.asunani.db.DatabaseException;
import org.asunani.help.HelpCategory;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.classroom.WaitingCounts;
import org.asunani.student.help.HelpDesk;
import org.asunani.student.pool.AnswerSlot;
import org.asunani.student.pool.QuestionQueue;
import org.asunani.student.quota.Quota;
import org.asunani.student.quota.Verdict;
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
    record LeftQueue(Verdict verdict) implements Wait {}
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

    /** The write has counted a stream that failed, but cannot count its own failure. */
    static Result afterWrite(Outcome streamed, Reply written, Reply reply) {
      boolean unsaved = streamed.reply() instanceof Done && !(written instanceof Done);
      return new Result(reply, unsaved ? written : null);
    }
  }

  private final QuestionQueue queue;
  private final Breaker breaker;
  private final Admitter admitter;
  private final Sharing sharing;
  private final Answerer answerer;
  private final Settlements settlements;
  private final HelpDesk helpDesk;
  private final WaitingCounts refusals;

  public QuestionFlow(
      QuestionQueue queue,
      Quota quota,
      Sharing sharing,
      Answerer answerer,
      HelpDesk helpDesk,
      Clock clock) {
    this.queue = queue;
    this.breaker = new Breaker(clock);
    this.refusals = new WaitingCounts(clock);
    this.settlements = new Settlements(refusals, clock);
    this.admitter = new Admitter(quota, sharing, settlements, clock);
    this.sharing = sharing;
    this.answerer = answerer;
    this.helpDesk = helpDesk;
  }

  /**
   * Throws {@link InstanceBusy} or {@link DatabaseException} only if the question has cost nothing.
   */
  private Result ask(Question question, Consumer<String> toStudent, QuestionLog log) {
    // 1. Screen. The caller has done that: it has answered a call for help, checked the text and
    // found the class's link.

    // 2. Wait in the school's queue, holding no connection. An answer slot comes with the
    // question's one connection, and keeps the school's other questions waiting until step 5.
    try (QuestionQueue.Entry entry = queue.enter(question.link().school())) {
      Wait wait = awaitAnswerSlot(entry, question);
      if (wait instanceof Wait.LeftQueue left) {
        // It saw a classmate's answer while it waited, and went through step 3 without a slot.
        return endWithoutModel(entry, question, left.verdict(), toStudent, log);
      }
      try (AnswerSlot slot = ((Wait.GotSlot) wait).slot();
          Breaker.Check breakerCheck = breaker.check(question.link().id())) {

        // 3. Admit. One statement, admit_question.sql, checks every limit, holds the worst-case
        // cost and commits. If it refuses, or finds a classmate's answer, no money is held.
        // The school's index says whether the question names someone, and so cannot be shared.
        boolean mayCallModel = breakerCheck.refusal().isEmpty();
        Verdict verdict =
            slot.withNoticeIndex(
                () -> admitter.admit(slot::inOneStatement, question, mayCallModel));
        if (verdict instanceof Verdict.NothingToShare) {
          // The model is failing, and there is no answer to share.
          return new Result(breakerCheck.refusal().orElseThrow());
        }
        if (!(verdict instanceof Verdict.Admitted admitted)) {
          // A classmate's answer may still be streaming, so give the connection back first.
          breakerCheck.close();
          slot.close();
          return endWithoutModel(entry, question, verdict, toStudent, log);
        }
        log.admitted(admitted.heldAmount());

        // 4. Read the class and the earlier turns, in a transaction that sees only this school, and
        // build the prompt. Then open the broadcast, which classmates who ask the same will follow.
        // A failure here or in step 5 is returned, not thrown, so that step 6 settles the hold.
        ReadResult read = readAndBuildPrompt(slot, question, admitted, log);
        try (Broadcast broadcast = openBroadcast(admitted, read)) {
          slot.letNextQuestionIn();

          // 5. Stream the model's words. By default the transaction and its connection stay open,
          // and lock no row. With StreamConnection.RELEASED, step 4 has given the connection back,
          // and step 6 borrows again.
          Consumer<String> toFollowers = broadcast::add;
          Outcome outcome =
              answerer.stream(
                  read, admitted.hold(), breakerCheck, toFollowers.andThen(toStudent), log);
          HelpCategory help = outcome.helpSignalled();
          if (help != null) {
            helpDesk.record(question.link().codeHash(), help);
          }

          // 6. Write: settle the hold at the true cost, save the message, commit and give the
          // connection back. Only then are the followers and the student told how it ended.
          Reply written = settlements.write(slot::write, question, admitted, outcome, log);
          broadcast.end(new Broadcast.End(written, help));
          return Result.afterWrite(outcome, written, help != null ? helplines(question) : written);
        }
      }
    }
  }

  /** Runs {@link #ask}, and counts any refusal that its admission or its write has not counted. */
  public Reply askAndCount(Question question, Consumer<String> toStudent, QuestionLog log) {
    Result result;
    try {
      result = ask(question, toStudent, log);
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
    BooleanSupplier mayShare = admitter.watchForAnswers(question);
    while (true) {
      AnswerSlot slot = entry.awaitAnswerSlot(mayShare);
      if (slot != null) {
        return new Wait.GotSlot(slot);
      }
      Verdict verdict = admitter.askForShared(entry::runOnPageConnection, question);
      if (!(verdict instanceof Verdict.NothingToShare)) {
        return new Wait.LeftQueue(verdict);
      }
    }
  }

  /** Ends a question that calls no model. It has no answer slot and no connection. */
  private Result endWithoutModel(
      QuestionQueue.Entry entry,
      Question question,
      Verdict verdict,
      Consumer<String> toStudent,
      QuestionLog log) {
    if (verdict instanceof Verdict.Stored stored) {
      log.shared("stored");
      toStudent.accept(stored.text());
      return new Result(stored.done());
    } else if (verdict instanceof Verdict.Following following) {
      log.shared("followed");
      Broadcast.End end = following.broadcast().follow(toStudent);
      if (end.helpSignalled() != null) {
        helpDesk.record(question.link().codeHash(), end.helpSignalled());
        return new Result(helplines(question));
      }
      return new Result(
          Settlements.writeFollowed(entry::writeAsFollower, question, following, end.reply(), log));
    }
    var refused = (Verdict.Refused) verdict;
    if (refused.setupFault() != null) {
      log.warn(refused.setupFault());
    }
    return new Result(refused.reply(), null);
  }

  /** Never throws: there is a hold to settle. */
  private ReadResult readAndBuildPrompt(
      AnswerSlot slot, Question question, Verdict.Admitted admitted, QuestionLog log) {
    try {
      return slot.read(tx -> answerer.read(tx, question, admitted));
    } catch (RuntimeException e) {
      log.failure(e);
      return new ReadResult.Stopped(ErrorReply.after(e));
    }
  }

  /** Nobody follows a question that stops short of the model, as one on a revoked link does. */
  private Broadcast openBroadcast(Verdict.Admitted admitted, ReadResult read) {
    Verdict.Shareable shareable = admitted.shareable();
    return shareable != null && read instanceof ReadResult.Ready
        ? sharing.open(shareable.candidate(), shareable.view(), admitted.hold().id())
        : Broadcast.unlisted();
  }

  private Reply helplines(Question question) {
    return helpDesk.helplines(Optional.of(question.link().codeHash()));
  }
}
