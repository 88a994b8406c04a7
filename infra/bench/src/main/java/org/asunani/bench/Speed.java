package org.asunani.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToLongFunction;
import org.asunani.bench.Load.Times;
import org.asunani.config.Env;
import org.asunani.config.Setting;
import org.asunani.config.SetupException;
import org.asunani.prompt.Prompt;
import org.asunani.school.SchoolId;
import org.asunani.student.model.Model;
import org.asunani.student.model.ModelSettings;

/** How close Asunani is to the floor, and how little it slows as its data grows. */
record Speed(Rig rig, Report report, int warmUp, int samples) {
  private static final int SCHOOLS = 20;
  private static final int NOTICES = 200;
  private static final int ROUNDS = 5;

  void againstTheFloor() throws IOException, SQLException {
    Board board = rig.board(SCHOOLS, NOTICES);
    // The plain floor has the optimising compiler, which needs three times as long to settle.
    try (Instance floor = warm(rig.floor(board));
        Instance plainFloor = warm(warm(warm(rig.plainFloor(board))));
        Instance asunani = warm(rig.asunani(board));
        Model model = ModelSettings.from(rig.modelSettings(Rig.NO_SETTINGS)).open(Load.CLIENTS)) {
      IntToLongFunction direct = n -> firstWord(model);
      Load.flatOut(warmUp, direct);
      List<Times> times =
          Load.oneAtATime(samples, asunani::answer, floor::answer, plainFloor::answer, direct);
      double[] rates =
          Load.medians(
              ROUNDS, rate(asunani::answer), rate(floor::answer), rate(plainFloor::answer));

      Times ours = times.get(0);
      for (int i = 1; i <= 2; i++) {
        String against = i == 1 ? ", against the floor" : ", against the plain floor";
        report.ratioAtMost(
            "First word, median" + against, ours.median(), times.get(i).median(), "ms", 2.5);
        report.ratioAtMost("First word, p99" + against, ours.p99(), times.get(i).p99(), "ms", 4);
        report.ratioAtLeast("Questions a second" + against, rates[0], rates[i], "a second", 0.6);
      }
      report.figure("First word, the emulator called directly", times.get(3).toString());
    }
  }

  /** The floor is asked the same, and calls the model each time. */
  void withSharedAnswers() throws IOException, SQLException {
    Board board = rig.board(Mix.SCHOOLS, NOTICES);
    try (Instance floor = rig.floor(board);
        Instance asunani = rig.asunani(board)) {
      Set<Mix.Asked> distinct = ConcurrentHashMap.newKeySet();
      IntToLongFunction ours = mornings(asunani, distinct);
      IntToLongFunction floors = mornings(floor, ConcurrentHashMap.newKeySet());
      long before = rig.model.callCount();
      Load.flatOut(warmUp, ours);
      report.equalCalls(
          "The mix flat out, one instance", rig.model.callCount() - before, distinct.size());
      Load.flatOut(warmUp, floors);
      double[] rates = Load.medians(ROUNDS, rate(ours), rate(floors));
      report.ratioAtLeast(
          "The mix, questions a second, against the floor", rates[0], rates[1], "a second", 0.6);

      String tapped = Mix.SUGGESTIONS.get(0);
      IntToLongFunction stored = n -> asunani.answer(n, tapped);
      Load.flatOut(Mix.SCHOOLS, stored);
      long paidFor = board.count("ledger");
      List<Times> times = Load.oneAtATime(samples, stored, n -> floor.answer(n, tapped));
      if (board.count("ledger") != paidFor) {
        throw new SetupException("Some of the answers that were timed as stored were paid for.");
      }
      report.ratioAtMost(
          "A stored answer's first word, median, against the floor",
          times.get(0).median(),
          times.get(1).median(),
          "ms",
          1.5);
    }
  }

  /** Sends the mix's next student each time, morning after morning, and notes what was asked. */
  private static IntToLongFunction mornings(Instance instance, Set<Mix.Asked> distinct) {
    var students = new AtomicInteger();
    return unused -> {
      Mix.Asked asked = Mix.of(students.getAndIncrement());
      distinct.add(asked);
      return instance.answer(asked.school(), asked.text());
    };
  }

  private Load.Trial rate(IntToLongFunction question) {
    return () -> Load.flatOut(samples, question);
  }

  private static long firstWord(Model model) {
    long start = System.nanoTime();
    var first = new AtomicLong();
    model.stream(
        new Prompt("Answer.", List.of(), Mix.SUGGESTIONS.get(0)),
        new SchoolId("direct"),
        text -> first.compareAndSet(0, System.nanoTime() - start));
    return first.get();
  }

  void launch() throws IOException, SQLException {
    Board board = rig.board(1, NOTICES);
    double[] millis =
        Load.medians(
            Math.max(1, samples / 400),
            () -> millisToFirstAnswer(System.nanoTime(), rig.plainFloor(board)),
            launchWithSlotsOf(rig.size(Size.DEFAULTS), board),
            launchWithSlotsOf(rig.size(Morning.SIZE), board));
    String measure = "Launch to first answer, against the plain floor";
    report.ratioAtMost(measure, millis[1], millis[0], "ms", 1.15);
    report.ratioAtMost(
        measure + ", with the slots for " + Morning.SIZE, millis[2], millis[0], "ms", 1.15);
  }

  /** An instance starts a thread for each of its request slots. */
  private Load.Trial launchWithSlotsOf(Size size, Board board) {
    Env slots = Rig.NO_SETTINGS.with(Setting.ASUNANI_REQUEST_SLOTS, size.concurrency());
    return () ->
        millisToFirstAnswer(
            System.nanoTime(), rig.asunani(board, Rig.MIB_OF_A_HELD_INSTANCE, slots));
  }

  private static double millisToFirstAnswer(long launchedAt, Instance launched) {
    try (launched) {
      var unused = launched.answer(0);
      return (System.nanoTime() - launchedAt) / 1e6;
    }
  }

  void asDataGrows() throws IOException, SQLException {
    Board longLedger = rig.board(SCHOOLS, NOTICES);
    longLedger.addLedgerRows(250 * samples);
    try (Instance usual = warm(rig.asunani(rig.board(SCHOOLS, NOTICES)));
        Instance notices = warm(rig.asunani(rig.board(SCHOOLS, 10 * NOTICES)));
        Instance schools = warm(rig.asunani(rig.board(10 * SCHOOLS, NOTICES)));
        Instance ledger = warm(rig.asunani(longLedger))) {
      List<Times> times =
          Load.oneAtATime(samples, usual::answer, notices::answer, schools::answer, ledger::answer);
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

  void financeScreen() throws SQLException {
    int rowsEach = samples / 4;
    try (var shorter = new FinanceScreen(rig.newDatabase(), 1000, rowsEach / 10);
        var longer = new FinanceScreen(rig.newDatabase(), 1000, rowsEach)) {
      var unusedWarmUp = Load.oneAtATime(50, n -> shorter.open(), n -> longer.open());
      List<Times> times = Load.oneAtATime(100, n -> shorter.open(), n -> longer.open());
      report.ratioAtMost(
          "Finance screen, 1,000 schools: %,d ledger rows against %,d"
              .formatted(longer.ledgerRows, shorter.ledgerRows),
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
}
