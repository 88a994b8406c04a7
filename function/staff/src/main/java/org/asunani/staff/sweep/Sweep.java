package org.asunani.staff.sweep;

import java.time.Instant;
import java.util.List;
import org.asunani.config.Env;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.fetch.Fetcher;
import org.asunani.staff.base.fetch.SourceHosts;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.write.Receipt;
import org.asunani.staff.base.write.StaffDatabase;
import org.asunani.staff.lifecycle.retention.Purge;
import org.asunani.staff.notice.translation.UnusedRenderings;
import org.asunani.staff.question.OpenQuestions;

/**
 * The periodic job: mails calls for help, closes expired holds, deletes expired text, mails alerts,
 * and with the time that is left reads subscriptions.
 */
public final class Sweep {
  /** What was done. Steps that failed are logged, and the next sweep tries them again. */
  public record Report(
      int holdsClosed, int messagesDeleted, int mailsSent, int feedsRead, int failures) {}

  private final Steps steps;
  private int holdsClosed;
  private int messagesDeleted;

  private Sweep(Steps steps) {
    this.steps = steps;
  }

  public static Report run(StaffDatabase database, Env env) {
    var steps = new Steps(database);
    var sweep = new Sweep(steps);
    List<School> schools = database.readAcrossSchools(School::all);
    var refreshing = new Refreshing(steps, schools, steps.now());
    var mailing = new Mailing(steps, schools, env);
    // Calls for help go first: the later steps may wait for a stuck school.
    mailing.callsForHelp();
    // An answer that was in flight when its school closed must still reach the ledger.
    database.readAcrossSchools(School::allEvenClosed).forEach(sweep::closeHolds);
    schools.forEach(sweep::tidy);
    steps.forBoard(tx -> Receipt.deleteOld(tx, steps.now()));
    steps.forBoard(tx -> Purge.ofBoard(tx, steps.now()));
    mailing.alerts();
    // Also before the feeds are read, so that a new school is up to date when one of them changes.
    refreshing.deliverPublications();
    int feedsRead;
    try (var fetcher = new Fetcher(SourceHosts.from(env))) {
      feedsRead = refreshing.readFeeds(fetcher);
    }
    refreshing.deliverPublications();
    return new Report(
        sweep.holdsClosed, sweep.messagesDeleted, mailing.sent(), feedsRead, steps.failures());
  }

  private void closeHolds(School school) {
    SchoolId id = school.id();
    Instant now = steps.now();
    int closed = steps.evenIfClosed(id, tx -> Upkeep.closeExpiredHolds(tx, id, now)).orElse(0);
    if (closed > 0) {
      holdsClosed += closed;
      Log.warning("estimated_charge").with("school", id).with("holds", closed).write();
    }
  }

  private void tidy(School school) {
    SchoolId id = school.id();
    Instant now = steps.now();
    int deleted;
    do {
      deleted = steps.inTurn(id, tx -> Upkeep.deleteExpiredMessages(tx, school, now)).orElse(0);
      messagesDeleted += deleted;
    } while (deleted > 0);
    steps.inTurn(id, tx -> OpenQuestions.closeAnswered(tx, school, now));
    steps.inSchool(id, tx -> new Purge(tx, id, now).run());
    steps.inSchool(id, tx -> new UnusedRenderings(tx, id).sweep(now));
    steps.inTurn(id, tx -> Upkeep.deleteOldRates(tx, id, now));
  }
}
