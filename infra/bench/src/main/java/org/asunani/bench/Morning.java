package org.asunani.bench;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.asunani.emulator.Script;
import org.asunani.student.StudentSettings;
import org.asunani.testbed.Together;

/** A board's morning on the size that Terraform gives it, with the model well and with it hung. */
record Morning(Rig rig, Report report) {
  private static final String SIZE = "60 schools";
  private static final int SCHOOLS = 60;
  private static final int NOTICES = 200;
  private static final int STUDENTS = 17 * SCHOOLS;
  private static final int WARM_UP = 5000;
  private static final Duration RUSH = Duration.ofSeconds(10);
  private static final Duration ANSWER = Duration.ofSeconds(3);
  private static final Duration HELP_TARGET = Duration.ofSeconds(1);

  private static final int HUNG_SCHOOLS = 10;
  private static final Duration TO_FILL = Duration.ofSeconds(20);
  private static final Duration BEFORE_ASKING_AGAIN = Duration.ofSeconds(2);

  /** Each school's 17 students ask, and one more calls for help, all at random moments. */
  void rush() throws IOException, SQLException {
    Board board = rig.board(SCHOOLS, NOTICES);
    Size size = rig.size(SIZE);
    // The load and the emulator share the CPUs, and their own cold start is no part of a morning.
    try (Instance forWarmingThem = rig.asunani(board)) {
      Load.flatOut(WARM_UP, forWarmingThem::answer);
    }
    int[] arrivals = new Random(1).ints(STUDENTS + SCHOOLS, 0, (int) RUSH.toMillis()).toArray();
    Script slow = Workload.FIRST_WORDS.pause(ANSWER).then(Workload.THE_REST);
    rig.model.script(call -> slow);
    List<Ended> all;
    try (Front front = rig.front(board, size, size.instances())) {
      all =
          Together.results(
              Together.start(
                  arrivals.length,
                  n -> {
                    sleepUninterruptibly(Duration.ofMillis(arrivals[n]));
                    return n < STUDENTS ? ask(front, n) : callForHelp(front, n);
                  }));
    }
    rig.model.script(call -> Workload.ANSWER);

    String measure = "Morning: %,d students of %d schools within 10 s, answers of 3 s";
    report.allEnded(measure.formatted(STUDENTS, SCHOOLS), all.subList(0, STUDENTS), "done");
    reportHelp("Morning", all.subList(STUDENTS, all.size()));
  }

  void withTheModelHung() throws IOException, SQLException {
    Board board = rig.board(SCHOOLS, NOTICES);
    hung(board, SIZE);
    hung(board, Size.DEFAULTS);
  }

  /** On one instance, so that no idle one can serve the other schools. */
  private void hung(Board board, String sizeName) throws IOException {
    Size size = rig.size(sizeName);
    var settings = size.settings(rig.modelSettings(board.studentSettings()));
    int places = StudentSettings.from(settings).room().answers();
    rig.model.reset();
    rig.model.script(call -> Script.start().hang());
    String measure = "Model hung, " + sizeName;
    var stop = new CountDownLatch(1);
    Queue<Ended> asked = new ConcurrentLinkedQueue<>();
    try (Front front = rig.front(board, size, 1)) {
      // As many students as there are request slots, who ask again when they are refused.
      var unused =
          Together.start(
              size.concurrency(),
              n -> {
                do {
                  asked.add(ask(front, n % HUNG_SCHOOLS));
                } while (!awaitUninterruptibly(stop, BEFORE_ASKING_AGAIN));
                return true;
              });
      long start = System.nanoTime();
      while (rig.model.callCount() < places && System.nanoTime() - start < TO_FILL.toNanos()) {
        sleepUninterruptibly(Duration.ofMillis(20));
      }
      long hanging = rig.model.callCount();

      List<Ended> pages = new ArrayList<>();
      List<Ended> calls = new ArrayList<>();
      for (int school : IntStream.range(HUNG_SCHOOLS, SCHOOLS).toArray()) {
        for (String path : List.of("/", "/api/class", "/api/notices", "/api/help")) {
          pages.add(front.send(instance -> instance.status(school, path, null)));
        }
        pages.add(front.send(instance -> instance.status(school, "/api/search", Workload.SEARCH)));
        calls.add(callForHelp(front, school));
      }

      // Any other ending means that a place came free while the other schools were tried.
      List<Ended> refused = List.copyOf(asked);
      report.check(
          measure + ": the askers",
          "%d of %d places hung".formatted(hanging, places),
          Ended.tally(refused),
          "all places hung, and the rest busy",
          hanging == places && Ended.allIn(refused, "busy"));
      report.allEnded(
          measure + ": other schools' page, notices, search and helplines", pages, "HTTP 200");
      reportHelp(measure, calls);
    } finally {
      stop.countDown();
      rig.model.script(call -> Workload.ANSWER);
    }
  }

  private static Ended ask(Front front, int n) {
    return front.send(instance -> instance.ask(n).outcome());
  }

  private static Ended callForHelp(Front front, int n) {
    return front.send(instance -> instance.student(n).ask(Workload.CALL_FOR_HELP).outcome());
  }

  private void reportHelp(String measure, List<Ended> calls) {
    report.check(
        measure + ": calls for help",
        Ended.describeSlowest(calls),
        Ended.tally(calls),
        "all support, within 1 s",
        Ended.allIn(calls, "support") && Ended.slowest(calls) <= HELP_TARGET.toMillis());
  }
}
