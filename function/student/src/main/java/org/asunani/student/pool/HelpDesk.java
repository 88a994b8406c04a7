package org.asunani.student.pool;

import com.google.common.collect.Lists;
import com.google.common.hash.HashCode;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.asunani.classroom.ClassLink;
import org.asunani.db.DatabaseException;
import org.asunani.db.Lease;
import org.asunani.db.Tx;
import org.asunani.help.HelpCategory;
import org.asunani.log.Log;
import org.asunani.reply.Support;
import org.asunani.school.SchoolId;
import org.asunani.support.HelpCalls;
import org.jspecify.annotations.Nullable;

/**
 * Answers a call for help, whatever has become of the link, the money or the database.
 *
 * <p>One thread does the database's part in rounds, for everyone who asked meanwhile, on one
 * connection. A student waits for a round only briefly, and then gets the helplines last read.
 */
public final class HelpDesk implements AutoCloseable {
  private static final int CODES_PER_LOOKUP = 500;
  private static final Duration CATCHING_UP = Duration.ofMillis(250);
  private static final Duration BETWEEN_CATCH_UPS = Duration.ofSeconds(1);
  private static final Duration AT_SHUTDOWN = Duration.ofSeconds(7);

  private final StudentDatabase database;
  private final LinkDirectory links;
  private final Support withoutSchool;
  private final Duration patience;
  private final Clock clock;
  private final UnrecordedCalls unrecorded = new UnrecordedCalls();
  private final Map<SchoolId, Support> lastRead = new ConcurrentHashMap<>();
  private final ExecutorService clerk =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setNameFormat("help-desk").setDaemon(true).build());
  private @Nullable Round next;
  private Deadline nextCatchUp = Deadline.after(Duration.ZERO);

  /** The codes of those who asked before it began, and of those among them who called for help. */
  private record Round(Set<HashCode> asking, Set<HashCode> calling, CompletableFuture<Void> done) {}

  public HelpDesk(
      StudentDatabase database,
      LinkDirectory links,
      String country,
      Duration patience,
      Clock clock) {
    this.database = database;
    this.links = links;
    this.withoutSchool = Support.withoutSchool(country);
    this.patience = patience;
    this.clock = clock;
  }

  /** Gives the helplines and records the call, now or once the database is back. Never fails. */
  public Support help(HashCode code, HelpCategory category) {
    var call = new UnrecordedCalls.Call(category, clock.instant());
    if (!unrecorded.add(code, call, links.known(code).isPresent())) {
      reportUnrecorded(List.of(code), "too many calls are waiting");
    }
    return after(joinRound(Set.of(code), Set.of(code)), code);
  }

  /** Gives the helplines and records nothing. Never fails. */
  public Support helplines(Optional<HashCode> code) {
    return code.map(hash -> after(joinRound(Set.of(hash), Set.of()), hash)).orElse(withoutSchool);
  }

  private Support after(CompletableFuture<Void> round, HashCode code) {
    Deadline.after(patience).await(round);
    return links.known(code).map(link -> lastRead.get(link.school())).orElse(withoutSchool);
  }

  /** For a request that has just seen the database work. It lends its CPU to calls that wait. */
  public void catchUp() {
    if (!unrecorded.isEmpty() && catchUpIsDue()) {
      Deadline.after(CATCHING_UP).await(joinRound(Set.of(), Set.of()));
    }
  }

  private synchronized boolean catchUpIsDue() {
    boolean due = nextCatchUp.hasPassed();
    if (due) {
      nextCatchUp = Deadline.after(BETWEEN_CATCH_UPS);
    }
    return due;
  }

  /** At most one round runs and one waits, however many ask. */
  private synchronized CompletableFuture<Void> joinRound(
      Set<HashCode> asking, Set<HashCode> calling) {
    if (clerk.isShutdown()) {
      return CompletableFuture.completedFuture(null);
    } else if (next == null) {
      var round = new Round(new HashSet<>(), new HashSet<>(), new CompletableFuture<>());
      next = round;
      clerk.execute(() -> run(round));
    }
    // Past this, the students are better served by the defaults than by a longer list.
    if (next.asking().size() < CODES_PER_LOOKUP) {
      next.asking().addAll(asking);
      next.calling().addAll(calling);
    }
    return next.done();
  }

  private void run(Round round) {
    synchronized (this) {
      next = null;
    }
    String cause = "its row could not be written";
    try {
      // Apart from the records, so that a database that refuses writes still gives these.
      links.findAll(round.asking()).values().stream()
          .map(ClassLink::school)
          .distinct()
          .forEach(id -> lastRead.put(id, asTenant(id, tx -> HelpCalls.helplines(tx, id))));
      record(round.calling());
      Lists.partition(unrecorded.codes(), CODES_PER_LOOKUP).forEach(this::record);
    } catch (RuntimeException e) {
      cause = String.valueOf(e.getMessage());
    } finally {
      round.done().complete(null);
    }
    reportUnrecorded(
        round.calling().stream().filter(c -> !unrecorded.of(c).isEmpty()).toList(), cause);
  }

  private void record(Collection<HashCode> codes) {
    Map<HashCode, ClassLink> found = links.findAll(codes);
    for (HashCode code : codes) {
      List<UnrecordedCalls.Call> calls = unrecorded.of(code);
      ClassLink link = found.get(code);
      if (link == null || calls.isEmpty() || recorded(link, calls)) {
        unrecorded.forget(code, calls.size());
      }
    }
  }

  /** One school's trouble must not keep the others' calls waiting. */
  private boolean recorded(ClassLink link, List<UnrecordedCalls.Call> calls) {
    try (Lease lease = database.borrow()) {
      lease.runAsTenant(
          link.school(),
          tx -> calls.forEach(call -> HelpCalls.record(tx, link, call.category(), call.at())));
      return true;
    } catch (DatabaseException e) {
      if (e.sqlState().isEmpty() || e.leavesOutcomeUnknown()) {
        throw e;
      }
      return false;
    }
  }

  private <T> T asTenant(SchoolId school, Function<Tx, T> work) {
    try (Lease lease = database.borrow()) {
      return lease.asTenant(school, work);
    }
  }

  /** Names the class where it is known, so that an operator can tell the school by other means. */
  private void reportUnrecorded(List<HashCode> codes, String cause) {
    codes.stream()
        .map(links::known)
        .distinct()
        .forEach(
            link ->
                Log.error("help_not_recorded")
                    .with("school", link.map(ClassLink::school).orElse(null))
                    .with("class", link.map(ClassLink::className).orElse(null))
                    .with("cause", cause)
                    .write());
  }

  /** Keeps trying to record what is waiting, which would die with the instance. */
  @Override
  public void close() {
    if (clerk.isShutdown()) {
      return;
    }
    Deadline deadline = Deadline.after(AT_SHUTDOWN);
    while (!unrecorded.isEmpty() && !deadline.hasPassed()) {
      deadline.await(joinRound(Set.of(), Set.of()));
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
    }
    reportUnrecorded(unrecorded.codes(), "the instance stopped first");
    synchronized (this) {
      clerk.shutdown();
    }
  }
}
