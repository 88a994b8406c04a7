package org.asunani.student.pool;

import com.google.common.collect.Comparators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.asunani.db.DatabaseException;
import org.asunani.db.Tx;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.IndexLayer;
import org.asunani.student.pool.PermitQueue.Permit;
import org.asunani.student.reply.InstanceBusy;
import org.jspecify.annotations.Nullable;

/** Where questions wait, holding no connection, for an {@link AnswerSlot}. */
public final class QuestionQueue {
  /** For an answer slot: long enough for one ordinary answer ahead to finish. */
  private static final Duration SLOT_WAIT = Duration.ofSeconds(6);

  /** For all the waits together, so that an admitted answer still fits the request's timeout. */
  private static final Duration TOTAL_WAIT = Duration.ofSeconds(18);

  private final Function<SchoolId, PermitQueue> gates = PermitQueue.perSchool("the school's gate");
  private final Function<SchoolId, PermitQueue> sharedAnswers =
      PermitQueue.perSchool("the school's shared answers");
  private final PermitQueue answerSlots;
  private final RequestSlots requestSlots;
  private final QuestionConnections connections;
  private final PageConnections pageConnections;
  private final Indexer indexer;

  public QuestionQueue(
      StudentDatabase database,
      RequestSlots requestSlots,
      PageConnections pageConnections,
      Indexer indexer,
      InstanceCapacity capacity,
      StreamConnection mode) {
    this.answerSlots = new PermitQueue("a place among the answers", capacity.answers());
    this.requestSlots = requestSlots;
    this.connections = new QuestionConnections(database, capacity, mode);
    this.pageConnections = pageConnections;
    this.indexer = indexer;
  }

  /**
   * Takes a request slot, and waits until the school is indexed. Throws {@link InstanceBusy} or
   * {@link DatabaseException}, having taken nothing.
   */
  public Entry enter(SchoolId school) {
    RequestSlots.Slot slot = requestSlots.take(RequestSlots.Kind.QUESTION, school);
    Deadline deadline = Deadline.after(TOTAL_WAIT);
    try {
      indexer.ensure(school, RequestSlots.Kind.QUESTION, IndexLayer.SEARCH, deadline);
      return new Entry(school, slot, deadline);
    } catch (RuntimeException e) {
      slot.close();
      throw e;
    }
  }

  /** One question. While it waits or follows a stream, it holds only its request slot. */
  public final class Entry implements AutoCloseable {
    private final SchoolId school;
    private final RequestSlots.Slot requestSlot;
    private final Deadline deadline;
    private final Deadline slotDeadline;
    private final List<Permit> permits = new ArrayList<>();

    private Entry(SchoolId school, RequestSlots.Slot requestSlot, Deadline deadline) {
      this.school = school;
      this.requestSlot = requestSlot;
      this.deadline = deadline;
      this.slotDeadline = Deadline.after(Comparators.min(SLOT_WAIT, deadline.left()));
    }

    /**
     * Waits for an answer slot, and borrows its connection. Null if every slot is taken and {@code
     * mayShare} turns true. The question may then wait again, for what is left of its time. Throws
     * {@link InstanceBusy} or {@link DatabaseException}.
     */
    public @Nullable AnswerSlot awaitAnswerSlot(BooleanSupplier mayShare) {
      BooleanSupplier stopWaiting = () -> answerSlots.isFull() && mayShare.getAsBoolean();
      Permit gate = gates.apply(school).acquireUnless(stopWaiting, deadline);
      if (gate == null) {
        return null;
      }
      permits.add(gate);
      Permit answer = answerSlots.acquireUnless(stopWaiting, slotDeadline);
      if (answer == null) {
        gate.close();
        return null;
      }
      permits.add(answer);
      return new AnswerSlot(connections, indexer, school, deadline, gate, answer);
    }

    /**
     * Runs one statement for a question with no answer slot. Answers never hold that connection.
     */
    @CanIgnoreReturnValue
    public <T> T runOnPageConnection(Function<Tx, T> statement) {
      Deadline soon = Deadline.after(SLOT_WAIT);
      try (Permit permit = sharedAnswers.apply(school).acquire(soon)) {
        return permit.runOrFailQueue(() -> pageConnections.inOneStatement(soon, statement));
      }
    }

    /** Runs a follower's last statement, and retries it as a settlement is retried. */
    public <T> T writeAsFollower(Function<Tx, T> statement) {
      return connections.withRetries(school, until -> writeOnce(until, statement));
    }

    private <T> T writeOnce(Deadline until, Function<Tx, T> statement) {
      // Held answers may keep all the questions' connections for longer than a settlement waits.
      try (var borrowed = connections.borrow(connections.areHeld() ? Deadline.NOW : until)) {
        return borrowed.lease().inOneStatement(statement);
      } catch (InstanceBusy e) {
        try (Permit ignored = sharedAnswers.apply(school).acquire(until)) {
          return pageConnections.inOneStatement(until, statement);
        }
      }
    }

    @Override
    public void close() {
      permits.forEach(Permit::close);
      requestSlot.close();
    }
  }
}
