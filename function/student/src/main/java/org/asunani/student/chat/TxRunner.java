package org.asunani.student.chat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.function.Function;
import org.asunani.db.Tx;

/** Runs work on a connection that {@link QuestionFlow} has chosen. No other class here borrows. */
interface TxRunner {
  @CanIgnoreReturnValue
  <T> T run(Function<Tx, T> work);
}
