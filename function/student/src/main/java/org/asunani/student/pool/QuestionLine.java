package org.asunani.student.pool;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.asunani.db.DatabaseException;
import org.asunani.reply.NoRoom;
import org.asunani.school.SchoolId;

/** The one line that a question waits in, holding no connection, until there is room for it. */
public final class QuestionLine {
  /** For a place among the answers: long enough for one ordinary answer ahead to finish. */
  private static final Duration FOR_A_PLACE = Duration.ofSeconds(6);

  /** For lines that keep moving, such as a whole board's at a cold instance. */
  private static final Duration FOR_A_TURN = Duration.ofSeconds(16);

  private final Line requestSlots;
  private final SchoolLines schools = new SchoolLines("the school's gate");
  private final Line answers;
  private final QuestionConnections connections;
  private final Indexer indexer;
  private final StreamConnection mode;
  private final int mostWaitingOfOneSchool;

  public QuestionLine(StudentDatabase database, Indexer indexer, Room room, StreamConnection mode) {
    this.requestSlots = new Line("a request slot", room.questions());
    this.answers = new Line("a place among the answers", room.answers());
    this.connections = new QuestionConnections(database, room);
    this.indexer = indexer;
    this.mode = mode;
    // One school's flood, or its stuck gate, leaves slots for the others.
    this.mostWaitingOfOneSchool = Math.max(1, room.questions() * 3 / 4);
  }

  /** Throws {@link NoRoom} or {@link DatabaseException}, having taken nothing. */
  public Place join(SchoolId school) {
    Line gate = schools.of(school);
    if (gate.waiting() >= mostWaitingOfOneSchool) {
      throw new NoRoom("the school's share of the request slots");
    }
    List<Line.Turn> taken = new ArrayList<>();
    try {
      Line.Turn slot = take(requestSlots, Deadline.after(Duration.ZERO), taken);
      indexer.ensureIndexed(school, Deadline.after(FOR_A_TURN));
      Deadline forAPlace = Deadline.after(FOR_A_PLACE);
      Deadline forATurn = Deadline.after(FOR_A_TURN);
      Line.Turn schoolsTurn = take(gate, forATurn, taken);
      Line.Turn answer = take(answers, forAPlace, taken);
      var borrowed = schoolsTurn.forEveryone(() -> connections.borrow(forATurn));
      return new Place(school, mode, connections, slot, schoolsTurn, answer, borrowed);
    } catch (RuntimeException e) {
      taken.forEach(Line.Turn::close);
      throw e;
    }
  }

  private static Line.Turn take(Line line, Deadline deadline, List<Line.Turn> taken) {
    Line.Turn turn = line.join(deadline);
    taken.add(turn);
    return turn;
  }
}
