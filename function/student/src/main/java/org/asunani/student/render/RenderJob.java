package org.asunani.student.render;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.asunani.config.Env;
import org.asunani.config.SetupException;
import org.asunani.db.DatabaseException;
import org.asunani.school.SchoolId;
import org.asunani.student.model.ModelSettings;

/**
 * One run of the job, and its schedule: schools take turns, a call each, until nothing is left or
 * the time is up. {@link RenderCalls} makes the calls, and {@link RenderStore} stores what they
 * wrote. One thread does all the work in the database.
 */
public final class RenderJob {
  /**
   * What was done.
   *
   * @param problems what an operator should see; the next run tries again
   */
  public record Report(
      int calls, int callsFailed, int stored, Set<SchoolId> outOfMoney, Set<String> problems) {}

  /** A school's work in this run. */
  private static final class Backlog {
    final TextsToRender texts;
    final Deque<TextsToRender.Name> wanted = new ArrayDeque<>();
    boolean listed;
    int running;

    Backlog(TextsToRender texts) {
      this.texts = texts;
    }
  }

  private final RenderSettings settings;
  private final Clock clock;
  private final RenderDatabase database;
  private final RenderCalls calls;
  private final RenderStore store;
  private final Stopwatch elapsed = Stopwatch.createStarted();
  private final Deque<Backlog> turns = new ArrayDeque<>();
  private final Set<SchoolId> outOfMoney = new LinkedHashSet<>();
  private final Set<String> problems = new LinkedHashSet<>();
  private boolean stopped;

  private RenderJob(
      RenderSettings settings, Clock clock, RenderDatabase database, RenderCalls calls) {
    this.settings = settings;
    this.clock = clock;
    this.database = database;
    this.calls = calls;
    this.store = new RenderStore(database, clock);
  }

  /** An interrupt cuts the calls in flight, and the run ends once they are settled. */
  public static Report run(Env env, Clock clock) {
    RenderSettings settings = RenderSettings.from(env);
    boolean hasModel = ModelSettings.from(env).hasModel();
    try (var database = new RenderDatabase(settings);
        var calls = new RenderCalls(settings, database, clock)) {
      var job = new RenderJob(settings, clock, database, calls);
      if (!database.migrationIsRunning()) {
        List<TextsToRender> schools = database.atStart(TextsToRender::ofOpenSchools);
        // With no model, a run only forgets the work on texts that have gone.
        job.work(hasModel ? schools : schools.stream().map(TextsToRender::wantingNothing).toList());
      }
      return new Report(
          calls.started(), calls.failed(), job.store.stored(), job.outOfMoney, job.problems);
    }
  }

  private void work(List<TextsToRender> schools) {
    List<Backlog> shuffled = new ArrayList<>(schools.stream().map(Backlog::new).toList());
    // A run may end before every school has had a turn, so none is always last.
    Collections.shuffle(shuffled);
    Map<TextsToRender, Backlog> backlogs = Maps.uniqueIndex(shuffled, backlog -> backlog.texts);
    turns.addAll(shuffled);
    for (startCalls(); calls.anyIsRunning(); startCalls()) {
      database.disconnect();
      RenderCalls.Result result = awaitResult();
      finish(requireNonNull(backlogs.get(result.hold().texts())), result);
    }
    shuffled.forEach(this::store);
  }

  private void startCalls() {
    while (!stopped && !turns.isEmpty() && calls.mayStartAnother()) {
      Backlog next = turns.remove();
      attempt(
          next,
          () -> {
            stopped =
                elapsed.elapsed().compareTo(settings.time()) >= 0 || database.migrationIsRunning();
            if (!stopped && takeTurn(next)) {
              turns.add(next);
            } else if (next.running == 0) {
              store(next);
            }
          });
    }
  }

  /** Whether the school should have another turn. The end of one of its calls also gives it one. */
  private boolean takeTurn(Backlog backlog) {
    TextsToRender texts = backlog.texts;
    if (!backlog.listed) {
      backlog.listed = true;
      backlog.wanted.addAll(
          database.inSchool(
              texts.school(), tx -> texts.wanted(tx, settings.triedBy(), clock.instant())));
    }
    TextsToRender.Name name = backlog.wanted.poll();
    if (name == null) {
      return false;
    }
    Optional<RenderProgress> progress =
        database.inSchool(texts.school(), tx -> texts.progress(tx, name, clock.instant()));
    if (progress.filter(begun -> !begun.paidFor().isEmpty()).isPresent()) {
      store.add(texts, name);
    }
    return progress
        .flatMap(RenderProgress::nextRequest)
        .map(request -> start(backlog, new RenderingHold(UUID.randomUUID(), texts, name, request)))
        .orElse(true);
  }

  private boolean start(Backlog backlog, RenderingHold hold) {
    switch (calls.start(hold)) {
      case ADMITTED -> {
        backlog.running++;
        return true;
      }
      case NOT_THIS_TEXT -> {
        return true;
      }
      case BUSY -> backlog.wanted.addFirst(hold.name());
      case OUTAGE -> stop("The model has been failing, so it is left alone for up to an hour.");
      case NO_MONEY -> {
        outOfMoney.add(backlog.texts.school());
        backlog.wanted.clear();
      }
      case NO_PRICE -> {
        problems.add("The model has no price, so it was not called. See: asunani price set --help");
        backlog.wanted.clear();
      }
      case SWITCHED_OFF -> backlog.wanted.clear();
    }
    return false;
  }

  private RenderCalls.Result awaitResult() {
    while (true) {
      try {
        return calls.awaitOne();
      } catch (InterruptedException e) {
        stopped = true;
        calls.close();
      }
    }
  }

  private void finish(Backlog backlog, RenderCalls.Result result) {
    backlog.running--;
    attempt(backlog, () -> calls.settle(result));
    if (calls.modelIsFailing() && !stopped) {
      stop("The model is failing, so the rest is left for the next run: " + result.cause());
    }
    if (!result.written().isEmpty()) {
      store.add(backlog.texts, result.hold().name());
    }
    if (result.succeeded()) {
      // It may have more parts. A text that failed waits for the next run.
      backlog.wanted.addFirst(result.hold().name());
    }
    if (store.batchIsFull(backlog.texts)) {
      store(backlog);
    }
    if (!turns.contains(backlog)) {
      turns.add(backlog);
    }
  }

  private void store(Backlog backlog) {
    attempt(backlog, () -> store.flush(backlog.texts));
  }

  /** One school's stuck lock ends only its own turns. With no connection, every turn would fail. */
  private void attempt(Backlog backlog, Runnable step) {
    try {
      step.run();
    } catch (DatabaseException | SetupException failure) {
      backlog.wanted.clear();
      if (failure instanceof DatabaseException e
          && !e.sqlState().isEmpty()
          && !e.leavesOutcomeUnknown()) {
        problems.add(backlog.texts.school() + ": " + Throwables.getRootCause(e).getMessage());
      } else {
        stop(String.valueOf(failure.getMessage()));
      }
    }
  }

  private void stop(String problem) {
    stopped = true;
    problems.add(problem);
  }
}
