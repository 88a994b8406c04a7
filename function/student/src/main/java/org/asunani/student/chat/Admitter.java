package org.asunani.student.chat;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.asunani.db.DatabaseException;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.NotIndexed;
import org.asunani.student.quota.Asker;
import org.asunani.student.quota.Charge;
import org.asunani.student.quota.Hold;
import org.asunani.student.quota.Quota;
import org.asunani.student.quota.Verdict;
import org.asunani.student.sharing.Candidate;
import org.asunani.student.sharing.Sharing;
import org.jspecify.annotations.Nullable;

/** Step 3 of a question: the quota transaction. It never gives {@link Verdict.StaleIndex}. */
record Admitter(Quota quota, Sharing sharing, Settlements settlements, Clock clock) {
  private static final Verdict NOTHING_TO_SHARE = new Verdict.NothingToShare();

  /** Unless it {@code mayCallModel}, only a shared answer will do. Throws {@link NotIndexed}. */
  Verdict admit(TxRunner database, Question question, boolean mayCallModel) {
    settlements.settleOwed(database, question.link().school());
    Candidate candidate = candidate(question);
    if (candidate == null && !mayCallModel) {
      return NOTHING_TO_SHARE;
    }
    Hold hold = Hold.fresh(question.link().school(), clock.instant());
    Verdict verdict;
    try {
      verdict = run(database, hold, question, candidate, mayCallModel);
    } catch (DatabaseException e) {
      if (e.leavesOutcomeUnknown()) {
        settlements.owe(hold, Charge.NOTHING);
      }
      throw e;
    }
    if (verdict instanceof Verdict.StaleIndex) {
      throw sharing.outdated(requireNonNull(candidate));
    } else if (verdict instanceof Verdict.Stored) {
      sharing.noteAnswered(requireNonNull(candidate));
    }
    return verdict;
  }

  /** The result is true once for each answer to the same question that this instance sees. */
  BooleanSupplier watchForAnswers(Question question) {
    if (question.mayBeHelp()) {
      return () -> false;
    }
    var seen = new AtomicLong(Sharing.NO_ANSWER);
    return () -> {
      long latest =
          sharing.latestAnswer(question.link().school(), question.text(), question.language());
      return seen.getAndSet(latest) < latest;
    };
  }

  /** For a question with no answer slot. It takes no hold, and never waits for an index. */
  Verdict askForShared(TxRunner database, Question question) {
    SchoolId school = question.link().school();
    Candidate candidate;
    try {
      candidate = candidate(question);
    } catch (NotIndexed e) {
      return NOTHING_TO_SHARE;
    }
    if (candidate == null) {
      return NOTHING_TO_SHARE;
    }
    settlements.settleOwed(database, school);
    Hold hold = Hold.fresh(school, clock.instant());
    Verdict verdict = run(database, hold, question, candidate, /* mayCallModel= */ false);
    return verdict instanceof Verdict.StaleIndex ? NOTHING_TO_SHARE : verdict;
  }

  private @Nullable Candidate candidate(Question question) {
    return question.mayBeHelp()
        ? null
        : sharing.candidate(question.link().school(), question.text(), question.language());
  }

  private Verdict run(
      TxRunner database,
      Hold hold,
      Question question,
      @Nullable Candidate candidate,
      boolean mayCallModel) {
    Asker asker = SavedAnswers.asker(question, hold.askedAt());
    return database.run(tx -> quota.admit(tx, hold, asker, candidate, mayCallModel)).get();
  }
}
