package org.asunani.student.pool;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import org.asunani.school.SchoolId;
import org.asunani.student.reply.InstanceBusy;
import org.jspecify.annotations.Nullable;

/**
 * Shares out the requests that Cloud Run sends to an instance at once. Whatever may wait, other
 * than help, first takes a slot here or is refused at once. So however long the database or the
 * model hangs, Cloud Run has a slot in which to deliver a call for help.
 */
public final class RequestSlots {
  public enum Kind {
    QUESTION,
    READ,
    /** A page that already shows something asks whether it has changed. Nobody is waiting. */
    RECHECK,
    /** An app may not ask again for a day, so it waits as a read does, in a share of its own. */
    CALENDAR,
    /** Of a notice's PDF or photo. */
    DOWNLOAD
  }

  /** Close it once. */
  public interface Slot extends AutoCloseable {
    @Override
    void close();
  }

  private final InstanceCapacity capacity;
  private final Multiset<SchoolId> requests = HashMultiset.create();
  private final Multiset<SchoolId> questions = HashMultiset.create();
  private final Multiset<SchoolId> downloads = HashMultiset.create();
  private final Multiset<Kind> taken = HashMultiset.create();

  public RequestSlots(InstanceCapacity capacity) {
    this.capacity = capacity;
  }

  /** Throws {@link InstanceBusy}. {@code school} is null while it is not known. */
  public synchronized Slot take(Kind kind, @Nullable SchoolId school) {
    boolean asks = kind == Kind.QUESTION && school != null;
    if ((school != null && requests.count(school) >= capacity.ofOneSchool())
        || (asks && questions.count(school) >= capacity.questionsOfOneSchool())
        || (kind == Kind.DOWNLOAD && downloads.count(school) > capacity.downloads() * 2 / 3)) {
      throw new InstanceBusy("the school's share of the request slots");
    } else if (isFullFor(kind)) {
      throw new InstanceBusy("a request slot");
    }
    count(kind, school, 1);
    return () -> count(kind, school, -1);
  }

  private boolean isFullFor(Kind kind) {
    return switch (kind) {
      case QUESTION ->
          taken.size() >= capacity.allButHelp()
              || taken.count(kind) + taken.count(Kind.DOWNLOAD) >= capacity.questions();
      case DOWNLOAD ->
          taken.size() >= capacity.questions() || taken.count(kind) >= capacity.downloads();
      case READ -> taken.size() >= capacity.allButHelp();
      // No sooner, or one school's load would keep every school's open pages out of date.
      case RECHECK, CALENDAR ->
          taken.size() >= capacity.questions() || taken.count(kind) >= capacity.rechecks();
    };
  }

  private synchronized void count(Kind kind, @Nullable SchoolId school, int more) {
    taken.setCount(kind, taken.count(kind) + more);
    if (school != null) {
      requests.setCount(school, requests.count(school) + more);
      questions.setCount(school, questions.count(school) + (kind == Kind.QUESTION ? more : 0));
      downloads.setCount(school, downloads.count(school) + (kind == Kind.DOWNLOAD ? more : 0));
    }
  }
}
