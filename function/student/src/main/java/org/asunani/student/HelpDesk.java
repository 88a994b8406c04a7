package org.asunani.student;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.asunani.classroom.ClassLink;
import org.asunani.db.Database;
import org.asunani.db.DatabaseException;
import org.asunani.help.HelpCategory;
import org.asunani.link.LinkCode;
import org.asunani.log.Log;
import org.asunani.reply.Support;
import org.asunani.student.pool.LinkDirectory;
import org.asunani.student.pool.PoolShare;
import org.asunani.support.HelpCalls;

/** Answers a call for help, whatever has become of the link, the money or the database. */
final class HelpDesk {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private record Call(LinkCode code, HelpCategory category, Instant at) {}

  private final LinkDirectory links;
  private final PoolShare share;
  private final Support withoutSchool;
  private final Clock clock;
  private final Backlog<Call> unrecorded = new Backlog<>();

  HelpDesk(Database database, LinkDirectory links, StudentSettings settings, Clock clock) {
    this.links = links;
    // A share of its own, so that a flood of searches cannot keep a call from being recorded.
    this.share = new PoolShare(database, "a call for help", settings.freeShare(), PATIENCE);
    this.withoutSchool = Support.withoutSchool(settings.country());
    this.clock = clock;
  }

  Support withoutSchool() {
    return withoutSchool;
  }

  /** Never fails. */
  Support help(Optional<LinkCode> code, HelpCategory category) {
    if (code.isEmpty()) {
      return withoutSchool;
    }
    var call = new Call(code.get(), category, clock.instant());
    Support support = withoutSchool;
    Optional<ClassLink> link = Optional.empty();
    try {
      link = links.find(call.code());
      // Apart from the record, so that a database that refuses writes still gives these.
      support =
          link.map(ClassLink::school)
              .map(school -> share.asTenant(school, tx -> HelpCalls.helplines(tx, school)))
              .orElse(withoutSchool);
      link.ifPresent(from -> record(from, call));
    } catch (RuntimeException e) {
      unrecorded.add(call);
      Log.error("help_not_recorded")
          .with("school", link.map(ClassLink::school).orElse(null))
          .with("class", link.map(ClassLink::className).orElse(null))
          .with("cause", e.getMessage())
          .write();
    }
    return support;
  }

  /** For a request that has just seen the database work. */
  void recordMissedCalls() {
    try {
      unrecorded.drain(
          call -> true, call -> links.find(call.code()).ifPresent(from -> record(from, call)));
    } catch (DatabaseException e) {
      Log.warning("help_still_not_recorded").with("cause", e.getMessage()).write();
    }
  }

  private void record(ClassLink link, Call call) {
    share.asTenant(link.school(), tx -> HelpCalls.record(tx, link, call.category(), call.at()));
  }
}
