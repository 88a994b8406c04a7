package org.asunani.student.render;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.asunani.config.SetupException;
import org.asunani.db.DatabaseException;
import org.asunani.log.Log;
import org.asunani.rendering.Rendering;
import org.asunani.student.model.Ending;
import org.asunani.student.model.Ending.Blame;
import org.asunani.student.model.Model;

/**
 * Makes a run's calls: takes a hold, calls the model and settles. Only the call itself has a thread
 * of its own, which never sees the database.
 */
final class RenderCalls implements AutoCloseable {
  /** So many calls in a row that the model did not finish are an outage. */
  private static final int OUTAGE = 2;

  private static final int SETTLEMENT_TRIES = 5;

  /** How a call ended, and what of its reply can be used. */
  record Result(RenderingHold hold, Ending ending, List<Rendering> written) {
    boolean succeeded() {
      return written.size() == hold.request().kinds().size();
    }

    /** Why it did not succeed. */
    String cause() {
      return ending.isComplete() ? "the reply was not in the form asked for" : ending.cause();
    }
  }

  private final RenderSettings settings;
  private final RenderDatabase database;
  private final Clock clock;
  private final Map<Integer, Model> byOutputCap = new HashMap<>();
  private final BlockingQueue<Result> ended = new LinkedBlockingQueue<>();
  private int running;
  private int started;
  private int failed;
  private int unfinishedInARow;
  private boolean modelIsUp;

  RenderCalls(RenderSettings settings, RenderDatabase database, Clock clock) {
    this.settings = settings;
    this.database = database;
    this.clock = clock;
  }

  /**
   * False while a call waits to be settled. Until the model has finished a call, only one runs at a
   * time, so that an outage costs little.
   */
  boolean mayStartAnother() {
    return ended.isEmpty() && running < (modelIsUp ? settings.calls() : 1);
  }

  /** Starts the call if its hold is admitted. */
  RenderingHold.Verdict start(RenderingHold hold) {
    // Before the hold, so that missing credentials cost nothing.
    Model model =
        byOutputCap.computeIfAbsent(
            hold.request().outputCap(), cap -> settings.model(cap).open(settings.calls()));
    var verdict = database.inOneStatement(tx -> hold.admit(tx, settings, clock.instant()));
    if (verdict == RenderingHold.Verdict.ADMITTED) {
      new Thread(() -> call(model, hold), "render").start();
      started++;
      running++;
    }
    return verdict;
  }

  boolean anyIsRunning() {
    return running > 0;
  }

  /** Every call ends within its deadline. The caller must {@link #settle} it. */
  Result awaitOne() throws InterruptedException {
    Result result = ended.take();
    running--;
    modelIsUp = result.ending() instanceof Ending.Finished;
    unfinishedInARow = modelIsUp ? 0 : unfinishedInARow + 1;
    if (!result.succeeded()) {
      failed++;
      Log.warning("rendering_call_failed")
          .with("school", result.hold().texts().school())
          .with("text", result.hold().name().hash())
          .with("cause", result.cause())
          .write();
    }
    return result;
  }

  /** It is retried, or what was paid for would be lost and its hold charged in full. */
  void settle(Result result) {
    for (int tries = 1; ; tries++) {
      try {
        database.inSchool(
            result.hold().texts().school(),
            tx -> {
              result.hold().settle(tx, result.ending(), result.written(), clock.instant());
              return true;
            });
        return;
      } catch (DatabaseException | SetupException e) {
        database.disconnect();
        if (tries == SETTLEMENT_TRIES) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(250L << tries));
      }
    }
  }

  boolean modelIsFailing() {
    return unfinishedInARow >= OUTAGE;
  }

  int started() {
    return started;
  }

  int failed() {
    return failed;
  }

  private void call(Model model, RenderingHold hold) {
    var result = new Result(hold, new Ending.Unknown("the job failed", Blame.OTHER), List.of());
    try {
      var reply = new StringBuilder();
      Ending ending =
          model.stream(hold.request().prompt(), hold.texts().school(), text -> add(text, reply));
      List<Rendering> written =
          ending.isComplete() ? hold.request().read(reply.toString()) : List.of();
      result = new Result(hold, ending, written);
    } catch (RuntimeException e) {
      Log.error("render_failed").withStackTrace(e).write();
    } finally {
      ended.add(result);
    }
  }

  private static void add(String text, StringBuilder reply) {
    if (text.equals(Model.THAT_WAS_REASONING)) {
      reply.setLength(0);
    } else {
      reply.append(text);
    }
  }

  /** Cuts the calls that are still running. Their results still come. */
  @Override
  public void close() {
    byOutputCap.values().forEach(Model::close);
    byOutputCap.clear();
  }
}
