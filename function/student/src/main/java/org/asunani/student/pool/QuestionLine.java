package org.asunani.student.pool;

import com.google.common.collect.Comparators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.asunani.db.DatabaseException;
import org.asunani.school.SchoolId;
import org.asunani.student.reply.NoRoom;

/** The one line that a question waits in, holding no connection, until there is room for it. */
public final class QuestionLine {
  /** For a place among the answers: long enough for one ordinary answer ahead to finish. */
  private static final Duration FOR_A_PLACE = Duration.ofSeconds(6);

  /** For all the waits together, so that an admitted answer still fits the request's timeout. */
  private static final Duration IN_ALL = Duration.ofSeconds(18);

  private final Line requestSlots;
  private final SchoolLines schoolsSlots;
  private final SchoolLines gates = new SchoolLines("the school's gate", 1);
  private final Line answers;
  private final Place.Shared shared;

  public QuestionLine(StudentDatabase database, Indexer indexer, Room room, StreamConnection mode) {
    this.requestSlots = new Line("a request slot", room.questions());
    this.schoolsSlots =
        new SchoolLines("the school's share of the request slots", room.ofOneSchool());
    this.answers = new Line("a place among the answers", room.answers());
    this.shared = new Place.Shared(mode, new QuestionConnections(database, room), indexer);
  }

  /** Throws {@link NoRoom} or {@link DatabaseException}, having taken nothing. */
  public Place join(SchoolId school) {
    Deadline deadline = Deadline.after(IN_ALL);
    List<Line.Turn> taken = new ArrayList<>();
    try {
      take(schoolsSlots.of(school), Deadline.NOW, taken);
      take(requestSlots, Deadline.NOW, taken);
      shared.indexer().ensureIndexed(school, deadline);
      Deadline forAPlace = Deadline.after(Comparators.min(FOR_A_PLACE, deadline.left()));
      Line.Turn schoolsTurn = take(gates.of(school), deadline, taken);
      Line.Turn answer = take(answers, forAPlace, taken);
      return new Place(shared, school, deadline, new Place.Turns(schoolsTurn, answer, taken));
    } catch (RuntimeException e) {
      taken.forEach(Line.Turn::close);
      throw e;
    }
  }

  @CanIgnoreReturnValue
  private static Line.Turn take(Line line, Deadline deadline, List<Line.Turn> taken) {
    Line.Turn turn = line.join(deadline);
    taken.add(turn);
    return turn;
  }
}
