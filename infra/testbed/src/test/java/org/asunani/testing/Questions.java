package org.asunani.testing;

import java.util.concurrent.atomic.AtomicInteger;
import org.asunani.testbed.ChatResult;
import org.asunani.testbed.StudentClient;

/** For tests in which many classmates ask at once. */
public final class Questions {
  private static final AtomicInteger ASKED = new AtomicInteger();

  private Questions() {}

  /** The question with an ending that no other has, so that its answer is shared with nobody. */
  public static String distinct(String question) {
    return question + " #" + ASKED.incrementAndGet();
  }

  /** Asks again, as the page does. On a loaded machine, a question's turn may come too late. */
  public static ChatResult untilNotBusy(StudentClient student, String question) {
    ChatResult result = student.ask(question);
    for (int retry = 0; retry < 3 && result.outcome().equals("busy"); retry++) {
      result = student.ask(question);
    }
    return result;
  }
}
