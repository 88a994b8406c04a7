package org.asunani.student.chat;

import org.asunani.help.HelpCategory;
import org.asunani.student.quota.Charge;
import org.asunani.student.reply.Reply;
import org.jspecify.annotations.Nullable;

/**
 * How an admitted question's stream ended: all that is still to be written, and then said.
 *
 * @param reply for the student, once the write has committed
 * @param message null if no text is to be saved
 * @param helpSignalled what the model took for a call for help, however its stream then ended
 */
record Outcome(
    Reply reply,
    Charge charge,
    SavedAnswers.@Nullable Answered message,
    @Nullable HelpCategory helpSignalled) {}
