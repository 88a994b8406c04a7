package org.asunani.student.pool;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import org.asunani.school.SchoolId;
import org.asunani.student.reply.NoRoom;
import org.jspecify.annotations.Nullable;

/**
 * Shares out the requests that Cloud Run sends to an instance at once. Whatever may wait, other
 * than help, first takes a slot here or is refused at once. So however long the database or the
 * model hangs, Cloud Run has a slot in which to deliver a call for help.
 */
public final class RequestSlots {
  public enum Use {
    QUESTION,
    READ,
    /** A page that already shows something asks whether it has changed. Nobody is waiting. */
    RECHECK
  }

  /** Close it once. */
  public interface Slot extends AutoCloseable {
    @Override
    void close();
  }

  private final Room room;
  private final Multiset<SchoolId> requests = HashMultiset.create();
  private final Multiset<SchoolId> questions = HashMultiset.create();
  private final Multiset<Use> taken = HashMultiset.create();

  public RequestSlots(Room room) {
    this.room = room;
  }

  /** Throws {@link NoRoom}. {@code school} is null while it is not known. */
  public synchronized Slot take(Use use, @Nullable SchoolId school) {
    boolean asks = use == Use.QUESTION && school != null;
    if ((school != null && requests.count(school) >= room.ofOneSchool())
        || (asks && questions.count(school) >= room.questionsOfOneSchool())) {
      throw new NoRoom("the school's share of the request slots");
    } else if (isFullFor(use)) {
      throw new NoRoom("a request slot");
    }
    count(use, school, 1);
    return () -> count(use, school, -1);
  }

  private boolean isFullFor(Use use) {
    return switch (use) {
      case QUESTION -> taken.size() >= room.allButHelp() || taken.count(use) >= room.questions();
      case READ -> taken.size() >= room.allButHelp();
      // No sooner, or one school's load would keep every school's open pages out of date.
      case RECHECK -> taken.size() >= room.questions() || taken.count(use) >= room.rechecks();
    };
  }

  private synchronized void count(Use use, @Nullable SchoolId school, int more) {
    taken.setCount(use, taken.count(use) + more);
    if (school != null) {
      requests.setCount(school, requests.count(school) + more);
      questions.setCount(school, questions.count(school) + (use == Use.QUESTION ? more : 0));
    }
  }
}
