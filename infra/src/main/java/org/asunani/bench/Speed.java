package org.asunani.bench;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToLongFunction;
import org.asunani.bench.Load.Times;
import org.asunani.config.Env;
import org.asunani.model.Model;
import org.asunani.model.ModelSettings;
import org.asunani.model.Prompt;
import org.asunani.school.SchoolId;

/** How close Asunani is to the floor, and how little it slows as its data grows. */
public final class Speed {
  private static final int SCHOOLS = 20;
  private static final int NOTICES = 200;
  private static final int ROUNDS = 5;

  private final Rig rig;
  private final Report report;
  private final int warmUp;
  private final int samples;

  /** {@code share} of 1 is the full run; less is quicker and noisier. */
  public Speed(Rig rig, Report report, double share) {
    this.rig = rig;
    this.report = report;
    this.warmUp = (int) (30_000 * share);
    this.samples = (int) (4000 * share);
  }

  public void againstTheFloor() throws IOException, SQLException {
    Board board = rig.board(SCHOOLS, NOTICES);
    try (Instance floor = warm(rig.floor(board));
        Instance asunani = warm(rig.asunani(board));
        Model model = ModelSettings.from(rig.modelSettings(new Env(Map.of()))).open(Load.CLIENTS)) {
      IntToLongFunction direct = n -> firstWord(model);
      Load.flatOut(warmUp, direct);
      List<Times> times = Load.oneAtATime(samples, List.of(direct, floor::answer, asunani::answer));
      report.figure(
          "First word, the emulator called directly",
          "median %s ms, p99 %s ms"
              .formatted(Report.number(times.get(0).median()), Report.number(times.get(0).p99())));
      report.ratioAtMost(
          "First word, median", times.get(2).median(), times.get(1).median(), "ms", 2.5);
      report.ratioAtMost("First word, p99", times.get(2).p99(), times.get(1).p99(), "ms", 4);

      List<Double> floorRates = new ArrayList<>();
      List<Double> ourRates = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        floorRates.add(Load.flatOut(samples, floor::answer));
        ourRates.add(Load.flatOut(samples, asunani::answer));
      }
      report.ratioAtLeast(
          "Questions a second, 20 schools", median(ourRates), median(floorRates), "a second", 0.6);
    }
  }

  private static long firstWord(Model model) {
    long start = System.nanoTime();
    var first = new AtomicLong();
    model.stream(
        new Prompt("Answer.", List.of(), Workload.question()),
        new SchoolId("direct"),
        text -> first.compareAndSet(0, System.nanoTime() - start));
    return first.get();
  }

  public void launch() throws IOException, SQLException {
    Board board = rig.board(1, NOTICES);
    List<Double> floorMillis = new ArrayList<>();
    List<Double> ourMillis = new ArrayList<>();
    for (int round = 0; round < Math.max(1, samples / 400); round++) {
      long start = System.nanoTime();
      floorMillis.add(millisToFirstAnswer(start, rig.floor(board)));
      start = System.nanoTime();
      ourMillis.add(millisToFirstAnswer(start, rig.asunani(board)));
    }
    report.ratioAtMost("Launch to first answer", median(ourMillis), median(floorMillis), "ms", 1);
  }

  private static double millisToFirstAnswer(long launchedAt, Instance launched) {
    try (launched) {
      var unused = launched.answer(0);
      return (System.nanoTime() - launchedAt) / 1e6;
    }
  }

  public void asDataGrows() throws IOException, SQLException {
    Board longLedger = rig.board(SCHOOLS, NOTICES);
    longLedger.addLedgerRows(250 * samples);
    try (Instance usual = warm(rig.asunani(rig.board(SCHOOLS, NOTICES)));
        Instance notices = warm(rig.asunani(rig.board(SCHOOLS, 10 * NOTICES)));
        Instance schools = warm(rig.asunani(rig.board(10 * SCHOOLS, NOTICES)));
        Instance ledger = warm(rig.asunani(longLedger))) {
      List<Times> times =
          Load.oneAtATime(
              samples, List.of(usual::answer, notices::answer, schools::answer, ledger::answer));
      double base = times.get(0).median();
      report.ratioAtMost("First word, ten times the notices", times.get(1).median(), base, "ms", 2);
      report.ratioAtMost(
          "First word, ten times the schools", times.get(2).median(), base, "ms", 1.2);
      report.ratioAtMost(
          "First word, %,d ledger rows".formatted(250 * samples),
          times.get(3).median(),
          base,
          "ms",
          1.2);
    }
  }

  public void financeScreen() throws SQLException {
    int rowsEach = samples / 4;
    try (var shorter = new FinanceScreen(rig.newDatabase(), 1000, rowsEach / 10);
        var longer = new FinanceScreen(rig.newDatabase(), 1000, rowsEach)) {
      List<IntToLongFunction> screens = List.of(n -> shorter.open(), n -> longer.open());
      var unusedWarmUp = Load.oneAtATime(50, screens);
      List<Times> times = Load.oneAtATime(100, screens);
      report.ratioAtMost(
          "Finance screen, 1,000 schools: %,d ledger rows against %,d"
              .formatted(longer.ledgerRows(), shorter.ledgerRows()),
          times.get(1).median(),
          times.get(0).median(),
          "ms",
          3);
    }
  }

  private Instance warm(Instance instance) {
    Load.flatOut(warmUp, instance::answer);
    return instance;
  }

  private static double median(List<Double> values) {
    return Quantiles.median().compute(values);
  }
}
