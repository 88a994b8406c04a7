package org.asunani.student.pool;

import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.asunani.db.DatabaseException;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.asunani.student.classroom.ClassLink;
import org.asunani.student.classroom.WaitingCounts;
import org.asunani.student.reply.InstanceBusy;

/** Counts how often each class's page is opened. Requests write it, since only they have CPU. */
public final class FirstLoads {
  private final Map<SchoolId, Instant> nextWrite = new ConcurrentHashMap<>();
  private final PageConnections connections;
  private final WaitingCounts waiting;
  private final Clock clock;

  public FirstLoads(PageConnections connections, Clock clock) {
    this.connections = connections;
    this.waiting = new WaitingCounts(clock);
    this.clock = clock;
  }

  /** After any read that succeeded. It writes at most once a minute for a school. */
  public void served(ClassLink link, boolean firstLoad) {
    if (firstLoad) {
      waiting.add(link, null);
    }
    SchoolId school = link.school();
    Instant now = clock.instant();
    nextWrite.computeIfPresent(school, (id, next) -> now.isBefore(next) ? next : null);
    if (!waiting.hasAny(school) || nextWrite.putIfAbsent(school, now.plusSeconds(60)) != null) {
      return;
    }
    try {
      connections.inOneStatement(Deadline.NOW, tx -> waiting.writeAll(tx, school));
    } catch (InstanceBusy e) {
      nextWrite.remove(school); // Nothing was sent, so the next request may try.
    } catch (DatabaseException e) {
      Log.warning("loads_not_counted").with("cause", e.getMessage()).write();
    }
  }
}
