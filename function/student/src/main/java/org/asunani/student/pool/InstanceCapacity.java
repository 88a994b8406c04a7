package org.asunani.student.pool;

import com.google.common.primitives.Ints;

/**
 * How much of an instance questions may have. The rest is kept, so that the page, notices, search
 * and help work while every answer hangs. terraform/modules/sizing does the same sums.
 *
 * @param requestSlots all of them, which is Cloud Run's concurrency
 * @param questions request slots for questions, streaming or waiting
 * @param answers answer slots: how many of those questions stream at once
 * @param questionConnections connections for questions
 * @param pageConnections connections for the page, notices and search
 */
public record InstanceCapacity(
    int requestSlots, int questions, int answers, int questionConnections, int pageConnections) {
  public static final int MOST_KEPT_CONNECTIONS = 4;

  /** The request slots for everything but help, which keeps a tenth. */
  int allButHelp() {
    return requestSlots - Math.max(1, requestSlots / 10);
  }

  /** Few, since each that runs takes CPU from students who are waiting. */
  int rechecks() {
    return Math.max(2, requestSlots / 10);
  }

  /** They are part of the questions' slots, since a slow phone keeps one as long as an answer. */
  int downloads() {
    return Math.max(1, requestSlots / 10);
  }

  int ofOneSchool() {
    return Math.max(1, requestSlots * 3 / 4);
  }

  int questionsOfOneSchool() {
    return Math.max(1, questions * 3 / 4);
  }

  public static InstanceCapacity of(
      StreamConnection mode, int concurrency, int poolSize, int requestSlots) {
    int kept = poolSize == 1 ? 0 : Ints.constrainToRange(poolSize / 5, 1, MOST_KEPT_CONNECTIONS);
    int questions = requestSlots * 4 / 5;
    int answers = Math.min(concurrency, questions);
    return new InstanceCapacity(
        requestSlots,
        questions,
        mode == StreamConnection.HELD ? Math.min(answers, poolSize - kept) : answers,
        poolSize - kept,
        // With all four kept, even reads that are stuck leave one for help.
        Ints.constrainToRange(kept, 1, MOST_KEPT_CONNECTIONS - 1));
  }
}
