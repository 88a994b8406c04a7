package org.asunani.bench;

import com.google.common.math.Quantiles;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.asunani.testbed.Together;

/** Whether an instance survives more notices than it can keep, and keeps those it was sized for. */
record Memory(Rig rig, Report report) {
  private static final int MOST_NOTICES = 20_000;

  /** With the most notices, this is 3.9 million characters. */
  private static final int NOTICE_CHARS = 195;

  private static final int LARGE_SCHOOLS = 16;
  private static final int SMALL_SCHOOL = LARGE_SCHOOLS;

  void schoolsAtTheBound() throws IOException, SQLException {
    Board board = rig.board(LARGE_SCHOOLS + 1, 0);
    board.addNotices(0, LARGE_SCHOOLS, MOST_NOTICES, NOTICE_CHARS);
    board.addNotices(SMALL_SCHOOL, SMALL_SCHOOL + 1, 200, NOTICE_CHARS);
    atOnce(board, LARGE_SCHOOLS, "done", "busy");
    atOnce(board, 4, "done");
    inTurn(board, 3, "3 schools of 20,000 notices");
  }

  void manyFullSchools() throws IOException, SQLException {
    Board board = rig.board(40, 0);
    board.addNotices(0, 40, 2000, NOTICE_CHARS);
    inTurn(board, 40, "40 schools of 2,000 notices");
  }

  /** A tenth of the largest board, with all that its size allows for, on a tenth of its memory. */
  void aTenthOfAThousandSchools() throws IOException, SQLException {
    Board board = rig.board(100, 0);
    board.addNotices(0, 100, 2000, NOTICE_CHARS);
    board.addCorrections();
    board.addRenderings(2000);
    board.sql("VACUUM ANALYZE notice, rendering");
    Size size = rig.size("1,000 schools");
    int memory = size.memoryMiB() / 10;
    String measure = "100 schools of 2,000 rendered notices on %d MiB".formatted(memory);
    try (Instance instance = rig.tenthOf(board, size)) {
      firstSearchesAndOneChange(board, instance, measure);
      Load.flatOut(1000, instance::answer);
      double peak = instance.peakResidentMiB();
      long evictions = instance.logged("index_evicted");
      report.check(
          measure,
          "%s MiB resident at most, %s MiB of live heap"
              .formatted(Report.number(peak), Report.number(instance.liveHeapMiB())),
          evictions + " evictions",
          "none, within its memory",
          evictions == 0 && peak <= memory);
    }
  }

  /**
   * What one new notice costs a school's next search, beside indexing the school. Afterwards the
   * instance has every school in memory, if they fit.
   */
  void firstSearchesAndOneChange(Board board, Instance instance, String measure)
      throws SQLException {
    int schools = board.codes().size();
    double[] first = IntStream.range(0, schools).mapToDouble(instance::search).toArray();
    board.sql(
        """
        INSERT INTO notice (school_id, key, title, body, updated_at)
        SELECT school_id, 'new', '数学 小テスト', '範囲は教科書のp.40からです。', now() FROM school
        """);
    double[] next = IntStream.range(0, schools).mapToDouble(instance::search).toArray();
    report.ratioAtMost(
        measure + ": a search after one new notice, and a school's first",
        Quantiles.median().compute(next),
        Quantiles.median().compute(first),
        "ms",
        0.1);
  }

  private void atOnce(Board board, int schools, String... allowed) throws IOException {
    Size size = rig.size(Size.DEFAULTS);
    String measure = "%d schools at the bound at once, cold, %s".formatted(schools, size.memory());
    try (Instance cold = rig.asunani(board, size)) {
      var asking = Together.start(schools, n -> Ended.timing(() -> cold.ask(n).outcome()));
      List<Ended> small = new ArrayList<>();
      do {
        small.add(Ended.timing(() -> cold.ask(SMALL_SCHOOL).outcome()));
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
      } while (!asking.stream().allMatch(CompletableFuture::isDone));
      List<Ended> large = Together.results(asking);

      report.allEnded(measure, large, allowed);
      report.allEnded(measure + ": a small school meanwhile", small, "done");
      // Cloud Run would stop an instance that passed its memory. Here nothing does.
      double peak = cold.peakResidentMiB();
      report.check(
          measure + ": peak resident memory",
          cold.isAlive() ? "still running" : "crashed",
          Report.number(peak) + " MiB",
          "at most " + size.memoryMiB(),
          cold.isAlive() && peak <= size.memoryMiB());
    }
  }

  /** Asking in turn is the worst for a cache that is too small: every question indexes again. */
  private void inTurn(Board board, int schools, String sizeName) throws IOException {
    Size size = rig.size(sizeName);
    try (Instance instance = rig.asunani(board, size)) {
      double first = medianMillis(instance, IntStream.range(0, schools));
      int samples = Math.max(30, 2 * schools);
      double inTurn = medianMillis(instance, IntStream.range(0, samples).map(n -> n % schools));
      double alone = medianMillis(instance, IntStream.range(0, samples).map(n -> 0));
      String measure = sizeName + ", " + size.memory();
      report.figure(measure + ": a school's first question", Report.number(first) + " ms");
      report.ratioAtMost(
          measure + ": first word in turn, and of one alone", inTurn, alone, "ms", 3);
    }
  }

  private static double medianMillis(Instance instance, IntStream schools) {
    return Quantiles.median().compute(schools.mapToLong(instance::answer).toArray()) / 1e6;
  }
}
