package org.asunani.bench;

import static org.asunani.config.Setting.ASUNANI_POOL_SIZE;
import static org.asunani.config.Setting.ASUNANI_STREAM_CONNECTION;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntFunction;
import org.asunani.config.Env;
import org.asunani.emulator.Script;
import org.asunani.testbed.ChatResult;
import org.asunani.testbed.Together;

/** Whether an instance takes a burst without refusing, and steady load without growing. */
record Capacity(Rig rig, Report report) {
  private static final int NOTICES = 200;
  private static final Duration TO_GET_IN_FLIGHT = Duration.ofSeconds(25);
  private static final int SOAK_READINGS = 10;

  void oneClassOnAColdInstance() throws IOException, SQLException {
    Board board = rig.board(1, NOTICES);
    // The server itself is slow here, so that a commit keeps its locks for its two milliseconds.
    board.sql(
        """
        ALTER DATABASE %1$s SET commit_delay = 2000; ALTER DATABASE %1$s SET commit_siblings = 0;
        CREATE FUNCTION slow_login() RETURNS event_trigger LANGUAGE plpgsql
          AS 'BEGIN PERFORM pg_sleep(0.05); END';
        CREATE EVENT TRIGGER slow_login ON login EXECUTE FUNCTION slow_login()
        """
            .formatted(board.logins().database()));
    try (Instance cold = rig.asunani(board)) {
      burst("`held`: 40 at once on a cold instance", 40, cold::ask);
    }
  }

  void aWholeBoardAtOnce() throws IOException, SQLException {
    Board board = rig.board(60, NOTICES);
    Env released =
        Rig.NO_SETTINGS.with(ASUNANI_STREAM_CONNECTION, "released").with(ASUNANI_POOL_SIZE, 10);
    try (Instance first = rig.asunani(board, 1024, released);
        Instance second = rig.asunani(board, 1024, released)) {
      burst(
          "`released`: 1,000 at once over 60 schools, two cold instances",
          1000,
          n -> (n % 2 == 0 ? first : second).ask(n / 2));
      double peak = Math.max(first.peakResidentMiB(), second.peakResidentMiB());
      report.check(
          "`released`: peak resident memory",
          "the larger instance",
          Report.number(peak) + " MiB",
          "at most 1,024",
          peak <= 1024);
    }
  }

  /** No answer ends until every question is in flight or has been refused. */
  private void burst(String measure, int questions, IntFunction<ChatResult> ask) {
    var allInFlight = new CountDownLatch(1);
    Script waiting = Workload.FIRST_WORDS.await(allInFlight).then(Workload.THE_REST);
    rig.model.reset();
    rig.answerWith(waiting);
    long start = System.nanoTime();
    var running = Together.start(questions, ask);
    while (rig.model.callCount() + running.stream().filter(CompletableFuture::isDone).count()
            < questions
        && System.nanoTime() - start < TO_GET_IN_FLIGHT.toNanos()) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
    }
    long inFlight = rig.model.callCount();
    double seconds = (System.nanoTime() - start) / 1e9;
    allInFlight.countDown();
    long refused =
        Together.results(running).stream().filter(r -> !r.outcome().equals("done")).count();
    rig.answerWith(Workload.ANSWER);
    report.check(
        measure,
        "%,d in flight after %s s".formatted(inFlight, Report.number(seconds)),
        refused + " refused",
        "none",
        refused == 0 && inFlight == questions);
  }

  /** Flat out, with a reading after each tenth of the time. */
  void steadyLoad(Duration length) throws IOException, SQLException {
    Board board = rig.board(20, NOTICES);
    List<Double> heap = new ArrayList<>();
    List<Long> connections = new ArrayList<>();
    long questions = 0;
    try (Instance instance = rig.asunani(board)) {
      for (int reading = 0; reading < SOAK_READINGS; reading++) {
        long until = System.nanoTime() + length.toNanos() / SOAK_READINGS;
        do {
          Load.flatOut(500, instance::answer);
          questions += 500;
        } while (System.nanoTime() - until < 0);
        heap.add(instance.liveHeapMiB());
        connections.add(board.studentConnections());
      }
    }
    String load = "%d s of steady load, %,d questions".formatted(length.toSeconds(), questions);
    report.ratioAtMost(
        load + ": live heap, last reading and first",
        heap.get(SOAK_READINGS - 1),
        heap.get(0),
        "MiB",
        1.1);
    long least = Collections.min(connections);
    long most = Collections.max(connections);
    report.check(
        load + ": connections", "over ten readings", least + " to " + most, "flat", least == most);
  }
}
