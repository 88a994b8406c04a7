package org.asunani.student.chat;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.asunani.db.DatabaseException;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.NotIndexed;
import org.asunani.student.quota.Admission;
import org.asunani.student.quota.Asker;
import org.asunani.student.quota.Charge;
import org.asunani.student.quota.Hold;
import org.asunani.student.quota.Quota;
import org.asunani.student.sharing.Candidate;
import org.asunani.student.sharing.Sharing;
import org.jspecify.annotations.Nullable;

/** Step 3 of a question: the quota transaction. It never gives {@link Admission.StaleIndex}. */
record Admissions(Quota quota, Sharing sharing, Settlements settlements, Clock clock) {
  private static final Admission NOT_SHARED = new Admission.NotShared();

  /** Unless the model {@code mayCall}, only a shared answer will do. Throws {@link NotIndexed}. */
  Admission admit(TxRunner database, Question question, boolean mayCall) {
    settlements.settleOwed(database, question.link().school());
    Candidate candidate = candidate(question);
    if (candidate == null && !mayCall) {
      return NOT_SHARED;
    }
    Hold hold = Hold.fresh(question.link().school(), clock.instant());
    Admission admission;
    try {
      admission = run(database, hold, question, candidate, mayCall);
    } catch (DatabaseException e) {
      if (e.leavesOutcomeUnknown()) {
        settlements.owe(hold, Charge.NOTHING);
      }
      throw e;
    }
    if (admission instanceof Admission.StaleIndex) {
      throw sharing.outdated(requireNonNull(candidate));
    } else if (admission instanceof Admission.Stored) {
      sharing.noteAnswered(requireNonNull(candidate));
    }
    return admission;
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
  Admission askForShared(TxRunner database, Question question) {
    SchoolId school = question.link().school();
    Candidate candidate;
    try {
      candidate = candidate(question);
    } catch (NotIndexed e) {
      return NOT_SHARED;
    }
    if (candidate == null) {
      return NOT_SHARED;
    }
    settlements.settleOwed(database, school);
    Hold hold = Hold.fresh(school, clock.instant());
    Admission admission = run(database, hold, question, candidate, /* mayCall= */ false);
    return admission instanceof Admission.StaleIndex ? NOT_SHARED : admission;
  }

  private @Nullable Candidate candidate(Question question) {
    return question.mayBeHelp()
        ? null
        : sharing.candidate(question.link().school(), question.text(), question.language());
  }

  private Admission run(
      TxRunner database,
      Hold hold,
      Question question,
      @Nullable Candidate candidate,
      boolean mayCall) {
    Asker asker = SavedAnswers.asker(question, hold.askedAt());
    return database.run(tx -> quota.admit(tx, hold, asker, candidate, mayCall)).get();
  }
}
