package org.asunani.student;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.asunani.classroom.ClassLink;
import org.asunani.db.Database;
import org.asunani.db.Lease;
import org.asunani.help.HelpCategory;
import org.asunani.link.LinkCode;
import org.asunani.log.Log;
import org.asunani.reply.Support;
import org.asunani.student.pool.Line;
import org.asunani.student.pool.LinkDirectory;
import org.asunani.support.HelpCalls;
import org.jspecify.annotations.Nullable;

/** Gives helplines, whatever has become of the link, the money or the database. */
final class HelpDesk {
  private final Database database;
  private final LinkDirectory links;
  private final Line line;
  private final Support withoutSchool;
  private final Clock clock;

  HelpDesk(Database database, LinkDirectory links, StudentSettings settings, Clock clock) {
    this.database = database;
    this.links = links;
    // A line of its own, so that a flood of searches cannot keep a call from being recorded.
    this.line = new Line("a call for help", settings.freeShare(), Duration.ofSeconds(3));
    this.withoutSchool = new Support(settings.country(), List.of());
    this.clock = clock;
  }

  /** Never fails. With no category, a student is only looking, and nothing is recorded. */
  Support help(Optional<LinkCode> code, @Nullable HelpCategory category) {
    Support support = withoutSchool;
    ClassLink link = null;
    try {
      link = code.flatMap(links::find).orElse(null);
      if (link == null) {
        return support;
      }
      ClassLink from = link;
      try (Line.Turn turn = line.join();
          Lease lease = database.borrow()) {
        // Apart from the record, so that a database that refuses writes still gives these.
        support = lease.asTenant(from.school(), tx -> HelpCalls.helplines(tx, from.school()));
        if (category != null) {
          lease.runInTransaction(tx -> HelpCalls.record(tx, from, category, clock.instant()));
        }
        turn.passed();
      }
    } catch (RuntimeException e) {
      if (category != null) {
        Log.error("help_not_recorded")
            .with("school", link == null ? null : link.school())
            .with("cause", e.getMessage())
            .write();
      }
    }
    return support;
  }
}
