package org.asunani.student.chat;

import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.asunani.db.Tx;
import org.asunani.help.HelpCategory;
import org.asunani.money.Money;
import org.asunani.student.quota.Admission;
import org.asunani.student.quota.Charge;
import org.asunani.student.quota.Hold;
import org.asunani.student.quota.Quota;
import org.asunani.student.reply.Done;
import org.asunani.student.reply.ErrorReply;
import org.asunani.student.reply.Reason;
import org.asunani.student.reply.Reply;
import org.jspecify.annotations.Nullable;

/**
 * How an admitted question ended: all that is still to be written, and then said.
 *
 * @param reply for the student, once {@link #write} has committed
 * @param heardByModel what the model heard as a call for help, however its stream then ended
 */
record Outcome(
    Reply reply,
    Charge charge,
    SavedAnswers.@Nullable Answered message,
    @Nullable HelpCategory heardByModel) {

  /** For the student, if {@link #write} could not commit. */
  ErrorReply replyIfUnwritten() {
    return reply instanceof ErrorReply refusal ? refusal : ErrorReply.of(Reason.INTERNAL);
  }

  /**
   * Settles first: the school's lock comes before any write. To commit it twice is harmless. The
   * result is the cost, as {@link Quota#settle} gives it.
   */
  Supplier<Optional<Money>> write(Tx tx, Admission.Admitted admitted, Instant now) {
    Hold hold = admitted.hold();
    // A call for help counts as a plain answer. Finance sees how many questions were paid for, so
    // leaving it out would give it away.
    boolean notInNotices = message != null && message.answer().unanswered();
    var cost = Quota.settle(tx, hold, charge, now, reply instanceof Done, notInNotices);
    if (message != null) {
      boolean whole = reply instanceof Done done && !done.truncated();
      SavedAnswers.save(tx, hold, message, whole ? admitted.shareable() : null, now);
    }
    return cost;
  }
}
