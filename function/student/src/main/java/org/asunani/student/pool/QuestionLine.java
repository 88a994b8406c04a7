package org.asunani.student.pool;

import static java.util.Objects.requireNonNull;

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
import org.asunani.student.classroom.Need;
import org.asunani.student.reply.NoRoom;
import org.jspecify.annotations.Nullable;

/** The one line that a question waits in, holding no connection, until there is room for it. */
public final class QuestionLine {
  /** For a place among the answers: long enough for one ordinary answer ahead to finish. */
  private static final Duration FOR_A_PLACE = Duration.ofSeconds(6);

  /** For all the waits together, so that an admitted answer still fits the request's timeout. */
  private static final Duration IN_ALL = Duration.ofSeconds(18);

  private final RequestSlots slots;
  private final SchoolLines gates = new SchoolLines("the school's gate", 1);
  private final Line answers;
  private final SchoolLines asides = new SchoolLines("the school's shared answers", 1);
  private final Reads reads;
  private final Place.Shared shared;

  public QuestionLine(
      StudentDatabase database,
      RequestSlots slots,
      Reads reads,
      Indexer indexer,
      Room room,
      StreamConnection mode) {
    this.slots = slots;
    this.answers = new Line("a place among the answers", room.answers());
    this.reads = reads;
    this.shared = new Place.Shared(mode, new QuestionConnections(database, room), indexer);
  }

  /** Throws {@link NoRoom} or {@link DatabaseException}, having taken nothing. */
  public Ticket join(SchoolId school) {
    var ticket = new Ticket(school);
    try {
      shared.indexer().ensure(school, RequestSlots.Use.QUESTION, Need.SEARCH, ticket.deadline);
      return ticket;
    } catch (RuntimeException e) {
      ticket.close();
      throw e;
    }
  }

  /** A question's request slot, which is all that it has while it waits or follows a stream. */
  public final class Ticket implements AutoCloseable {
    private final SchoolId school;
    private final RequestSlots.Slot slot;
    private final Deadline deadline = Deadline.after(IN_ALL);
    private final List<Line.Turn> taken = new ArrayList<>();
    private @Nullable Deadline forAPlace;
    private Place.@Nullable Turns turns;

    private Ticket(SchoolId school) {
      this.school = school;
      this.slot = slots.take(RequestSlots.Use.QUESTION, school);
    }

    /**
     * Waits for a place, and gives false if every place is taken and the question {@code
     * mayDoWithout}. It may then wait again, for what is left of its time. Throws {@link NoRoom} or
     * {@link DatabaseException}.
     */
    public boolean awaitPlaceUnless(BooleanSupplier mayDoWithout) {
      if (forAPlace == null) {
        forAPlace = Deadline.after(Comparators.min(FOR_A_PLACE, deadline.left()));
      }
      BooleanSupplier needless = () -> answers.isFull() && mayDoWithout.getAsBoolean();
      Line.Turn schoolsTurn = gates.of(school).joinUnless(needless, deadline);
      if (schoolsTurn == null) {
        return false;
      }
      taken.add(schoolsTurn);
      Line.Turn answer = answers.joinUnless(needless, forAPlace);
      if (answer == null) {
        schoolsTurn.close();
        return false;
      }
      taken.add(answer);
      turns = new Place.Turns(schoolsTurn, answer);
      return true;
    }

    /** Takes the place that it has waited for, and borrows the question's connection. */
    public Place takePlace() {
      return new Place(shared, school, deadline, requireNonNull(turns));
    }

    /** One statement for a question with no place, on a connection that no answer can hold. */
    @CanIgnoreReturnValue
    public <T> T aside(Function<Tx, T> statement) {
      Deadline soon = Deadline.after(FOR_A_PLACE);
      try (Line.Turn turn = asides.of(school).join(soon)) {
        return turn.forEveryone(() -> reads.inOneStatement(soon, statement));
      }
    }

    /** A follower's last statement, which is repeated as a settlement is. */
    public <T> T settle(Function<Tx, T> statement) {
      return shared.connections().patiently(school, until -> settleOnce(until, statement));
    }

    private <T> T settleOnce(Deadline until, Function<Tx, T> statement) {
      // Held answers may keep all the questions' connections for longer than a settlement waits.
      boolean held = shared.mode() == StreamConnection.HELD;
      try (var borrowed = shared.connections().borrow(held ? Deadline.NOW : until)) {
        return borrowed.lease().inOneStatement(statement);
      } catch (NoRoom e) {
        try (Line.Turn ignored = asides.of(school).join(until)) {
          return reads.inOneStatement(until, statement);
        }
      }
    }

    @Override
    public void close() {
      taken.forEach(Line.Turn::close);
      slot.close();
    }
  }
}
