package org.asunani.student.quota;

import java.time.Instant;
import java.util.UUID;
import org.asunani.money.Money;
import org.asunani.student.reply.Done;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.sharing.Broadcast;
import org.asunani.student.sharing.Candidate;
import org.jspecify.annotations.Nullable;

/** What admission decided about a question. {@link Quota} says where the rule is. */
public sealed interface Verdict {
  /**
   * The question has its slot of the day, and the most that it can cost is held.
   *
   * @param followsUp whether its conversation has earlier turns
   * @param shareable null if its answer is for this student alone
   */
  record Admitted(Hold hold, Money heldAmount, boolean followsUp, @Nullable Shareable shareable)
      implements Verdict {}

  /** A question whose answer may go to everyone whose class has this view. */
  record Shareable(Candidate candidate, String view) {}

  /** A classmate had this answer, and the student's own message has been saved. */
  record Stored(String text, Done done) implements Verdict {}

  /** A classmate's answer is streaming. The student's own message is saved when it has ended. */
  record Following(Broadcast broadcast, UUID messageId, Instant askedAt) implements Verdict {}

  /** There is no answer to share, and the caller said that the model may not be called. */
  record NothingToShare() implements Verdict {}

  /** The school has changed since the candidate was checked for anything to mask. */
  record StaleIndex() implements Verdict {}

  /**
   * Nothing was taken or held, and the statement has counted the refusal.
   *
   * @param setupFault for the log, if the cause is one that the operator must mend
   */
  record Refused(ErrorReply reply, @Nullable String setupFault) implements Verdict {}
}
