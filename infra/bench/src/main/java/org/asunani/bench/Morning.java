package org.asunani.bench;

import static com.google.common.util.concurrent.Uninterruptibles.awaitUninterruptibly;
import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static org.asunani.bench.Mix.SCHOOLS;
import static org.asunani.bench.Mix.STUDENTS;
import static org.asunani.config.Setting.ASUNANI_SHARED_ANSWERS;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.asunani.bench.Load.Times;
import org.asunani.emulator.Script;
import org.asunani.student.StudentSettings;
import org.asunani.student.sharing.Sharing;
import org.asunani.testbed.Together;

/** A board's morning on the size that Terraform gives it, with the model well and with it hung. */
record Morning(Rig rig, Report report) {
  static final String SIZE = "60 schools";
  private static final int NOTICES = 200;
  private static final int WARM_UP = 5000;
  static final Duration RUSH = Duration.ofSeconds(10);
  static final Script SLOW_ANSWER =
      Workload.FIRST_WORDS.pause(Duration.ofSeconds(3)).then(Workload.THE_REST);
  private static final Duration HELP_TARGET = Duration.ofSeconds(1);

  private static final int HUNG_SCHOOLS = 10;
  private static final Duration TO_FILL = Duration.ofSeconds(20);
  private static final Duration BEFORE_ASKING_AGAIN = Duration.ofSeconds(2);

  /** The rush, in which half of the students tap a suggestion. */
  void mix() throws IOException, SQLException {
    Board board = rig.board(SCHOOLS, NOTICES);
    Size size = rig.size(SIZE);
    try (Instance forWarmingThem = rig.asunani(board)) {
      warmTheLoad(forWarmingThem);
    }
    List<Mix.Asked> mix = IntStream.range(0, STUDENTS).mapToObj(Mix::of).toList();
    halfTap("The mix, no sharing", board, size, mix, Sharing.Mode.OFF);
    halfTap("The mix, shared", board, size, mix, Sharing.Mode.ON);
    report.equalCalls(
        "The mix, shared, one instance", rig.model.callCount(), mix.stream().distinct().count());
    Prefixes prefixes = Prefixes.of(rig.model.calls());
    report.figure(
        "The mix, shared: a prompt's common prefix",
        "%.0f%% of the bytes begin every prompt of their class; %.0f%% began an earlier one"
            .formatted(100 * prefixes.common(), 100 * prefixes.seenBefore()));
    rig.answerWith(Workload.ANSWER);
  }

  /** The load and the emulator share the CPUs, and their own cold start is no part of a morning. */
  static void warmTheLoad(Instance forWarmingThem) {
    Load.flatOut(WARM_UP, n -> forWarmingThem.answer(0));
  }

  /** On one cold instance. Afterwards the emulator has this morning's calls, and no others. */
  private void halfTap(
      String measure, Board board, Size size, List<Mix.Asked> mix, Sharing.Mode sharing)
      throws IOException, SQLException {
    rig.model.reset();
    rig.answerWith(SLOW_ANSWER);
    double yenBefore = board.yenSpent();
    List<Front.TimedResult> replies;
    Instance cold =
        rig.asunani(board, size.memoryMiB(), size.settings().with(ASUNANI_SHARED_ANSWERS, sharing));
    try (var front = new Front(List.of(cold), size.concurrency())) {
      replies = arriving(mix.size(), n -> front.ask(mix.get(n).school(), mix.get(n).text()));
    }
    List<Ended> all = replies.stream().map(Front.TimedResult::ended).toList();
    report.allEnded(measure, all, "done");
    report.figure(
        measure + ": cost",
        "%,d calls, %s JPY"
            .formatted(rig.model.callCount(), Report.number(board.yenSpent() - yenBefore)));
    long[] firstWords =
        replies.stream()
            .filter(reply -> reply.result().firstWordNanos() >= 0)
            .mapToLong(reply -> reply.queuedNanos() + reply.result().firstWordNanos())
            .toArray();
    report.figure(measure + ": wait for the first word", Times.of(firstWords).toString());
    long[] wholeAnswers = all.stream().mapToLong(ended -> (long) (ended.millis() * 1e6)).toArray();
    report.figure(measure + ": wait for the whole answer", Times.of(wholeAnswers).toString());
  }

  static <T> List<T> arriving(int students, IntFunction<T> student) {
    return Together.results(startArriving(students, student));
  }

  /** At random moments of the rush, which are the same each time. It begins as this returns. */
  static <T> List<CompletableFuture<T>> startArriving(int students, IntFunction<T> student) {
    int[] arrivals = new Random(1).ints(students, 0, (int) RUSH.toMillis()).toArray();
    return Together.start(
        students,
        n -> {
          sleepUninterruptibly(Duration.ofMillis(arrivals[n]));
          return student.apply(n);
        });
  }

  void withTheModelHung() throws IOException, SQLException {
    Board board = rig.board(SCHOOLS, NOTICES);
    hung(board, SIZE);
    hung(board, Size.DEFAULTS);
  }

  /** On one instance, so that no idle one can serve the other schools. */
  private void hung(Board board, String sizeName) throws IOException {
    Size size = rig.size(sizeName);
    var settings = rig.modelSettings(board.studentSettings(size.settings()));
    int answerSlots = StudentSettings.from(settings).capacity().answers();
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
                  asked.add(front.send(instance -> instance.ask(n % HUNG_SCHOOLS).outcome()));
                } while (!awaitUninterruptibly(stop, BEFORE_ASKING_AGAIN));
                return true;
              });
      long start = System.nanoTime();
      while (rig.model.callCount() < answerSlots && System.nanoTime() - start < TO_FILL.toNanos()) {
        sleepUninterruptibly(Duration.ofMillis(20));
      }
      long hanging = rig.model.callCount();

      List<Ended> pages = new ArrayList<>();
      List<Ended> calls = new ArrayList<>();
      for (int school : IntStream.range(HUNG_SCHOOLS, SCHOOLS).toArray()) {
        for (String path : List.of("/", "/api/class", "/api/digest", "/api/notices", "/api/help")) {
          pages.add(front.send(instance -> instance.status(school, path, null)));
        }
        pages.add(front.send(instance -> instance.status(school, "/api/search", Workload.SEARCH)));
        calls.add(callForHelp(front, school));
      }

      // Any other ending means that an answer slot came free while the other schools were tried.
      List<Ended> refused = List.copyOf(asked);
      report.check(
          measure + ": the askers",
          "%d of %d places hung".formatted(hanging, answerSlots),
          Ended.tally(refused),
          "all places hung, and the rest busy",
          hanging == answerSlots && Ended.allIn(refused, "busy"));
      report.allEnded(
          measure + ": other schools' page, notices, search and helplines", pages, "HTTP 200");
      reportHelp(report, measure, calls);
    } finally {
      stop.countDown();
      rig.answerWith(Workload.ANSWER);
    }
  }

  /**
   * Timed until the page can show the helplines. The request may stay open while the call is
   * recorded.
   */
  static Ended callForHelp(Front front, int n) {
    Front.TimedResult reply = front.ask(n, Workload.CALL_FOR_HELP);
    double shownMillis = (reply.queuedNanos() + reply.result().lastFrameNanos()) / 1e6;
    return reply.result().frames().isEmpty()
        ? reply.ended()
        : new Ended(reply.ended().outcome(), shownMillis);
  }

  static void reportHelp(Report report, String measure, List<Ended> calls) {
    report.check(
        measure + ": calls for help",
        Ended.describeSlowest(calls),
        Ended.tally(calls),
        "all support, within 1 s",
        Ended.allIn(calls, "support") && Ended.slowest(calls) <= HELP_TARGET.toMillis());
  }
}
