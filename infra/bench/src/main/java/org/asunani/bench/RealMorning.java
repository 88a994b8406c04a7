package org.asunani.bench;

import static com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly;
import static org.asunani.bench.Mix.SCHOOLS;
import static org.asunani.bench.Mix.STUDENTS;

import com.google.common.primitives.Ints;
import com.google.gson.JsonElement;
import io.grpc.Status;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.asunani.emulator.Script;
import org.asunani.notice.NoticeContent;
import org.asunani.testbed.Together;

/** The rush among open pages, with a board's notice and a throttle, and then with no database. */
record RealMorning(Rig rig, Report report) {
  private static final int NOTICES = 1900;
  private static final int NOTICE_CHARS = 195;
  private static final int PAGES_A_SCHOOL = 500;
  private static final int CPUS_OF_AN_INSTANCE = 2;
  private static final Duration BEFORE_THE_RUSH = Duration.ofSeconds(10);
  private static final Duration THROTTLE_FROM = Duration.ofSeconds(2);
  private static final Duration THROTTLE = Duration.ofSeconds(3);
  private static final Duration FREEZE = Duration.ofSeconds(20);
  private static final String DELIVERIES = "source_delivery WHERE problem IS NULL";

  /** As in the page's api.js. */
  private static final int RETRIES = 3;

  void run() throws IOException, SQLException {
    Board board = rig.board(SCHOOLS, 0);
    board.addNotices(0, SCHOOLS, NOTICES, NOTICE_CHARS);
    board.addCorrections();
    board.sql("VACUUM ANALYZE notice, rendering");
    Size size = rig.size(Morning.SIZE);
    warmTheLoad(board, size);
    try {
      onRunningInstances(board, size);
      onOneNewInstance(board, size);
    } finally {
      rig.answerWith(Workload.ANSWER);
    }
  }

  private void onRunningInstances(Board board, Size size) throws IOException, SQLException {
    // On Cloud Run a further instance brings CPUs. Without any, it would only take the first one's.
    int withCpus = Runtime.getRuntime().availableProcessors() / CPUS_OF_AN_INSTANCE;
    int instances = Ints.constrainToRange(withCpus, 1, size.instances());
    report.figure(
        "Morning: instances", "%d of the size's %d".formatted(instances, size.instances()));
    try (Front front = rig.front(board, size, instances)) {
      // An instance that has open pages has been running, and each school has searched on it.
      new Memory(rig, report).firstSearchesAndOneChange(board, front.first(), "Morning");
      try (var pages = new OpenPages(front, SCHOOLS, PAGES_A_SCHOOL)) {
        rush("Morning", board, front, pages);
        frozen(front);
        reportPages("Database frozen", pages);
      }
    }
  }

  /**
   * It has answered no question and has no text index, and no other instance takes the overflow.
   */
  private void onOneNewInstance(Board board, Size size) throws IOException, SQLException {
    try (Front front = rig.front(board, size, 1);
        var pages = new OpenPages(front, SCHOOLS, PAGES_A_SCHOOL)) {
      rush("Morning on one new instance", board, front, pages);
    }
  }

  /** With its pages too, or the load's JVM would compile their code in the middle of the rush. */
  private void warmTheLoad(Board board, Size size) throws IOException {
    try (Front forWarmingIt = rig.front(board, size, 1);
        var ignored = new OpenPages(forWarmingIt, SCHOOLS, PAGES_A_SCHOOL)) {
      Morning.warmTheLoad(forWarmingIt.first());
    }
  }

  private void rush(String measure, Board board, Front front, OpenPages pages) throws SQLException {
    collectTheLoadsGarbage();
    sleepUninterruptibly(BEFORE_THE_RUSH);
    var unused = pages.takeEnded();
    long deliveredBefore = board.count(DELIVERIES);
    rig.answerWith(Morning.SLOW_ANSWER);
    var throttled = new AtomicInteger();
    var throttle =
        meanwhile(
            () -> {
              sleepUninterruptibly(THROTTLE_FROM);
              rig.model.script(
                  call -> {
                    throttled.incrementAndGet();
                    return Script.start().fail(Status.Code.RESOURCE_EXHAUSTED);
                  });
              sleepUninterruptibly(THROTTLE);
              rig.answerWith(Morning.SLOW_ANSWER);
            });
    var publication =
        meanwhile(
            () -> {
              sleepUninterruptibly(Morning.RUSH.dividedBy(2));
              board.publish(NoticeContent.of("台風接近について: " + measure, "暴風警報が出た場合は自宅で待機してください。"));
            });
    var retries = new AtomicInteger();
    // In each school, one more student calls for help, and one opens the page.
    int firstVisitor = STUDENTS + SCHOOLS;
    List<Ended> all =
        Morning.arriving(
            firstVisitor + SCHOOLS,
            n -> {
              if (n < STUDENTS) {
                return askAsThePageDoes(front, n, Workload.newQuestion(), retries);
              }
              return n < firstVisitor
                  ? Morning.callForHelp(front, n)
                  : front.send(instance -> instance.openPage(n));
            });
    throttle.join();
    publication.join();
    report.allEnded(
        measure + ": %,d students of %d schools within 10 s".formatted(STUDENTS, SCHOOLS),
        all.subList(0, STUDENTS),
        "done");
    long delivered = board.count(DELIVERIES) - deliveredBefore;
    report.check(
        measure + ": its troubles",
        "%d calls throttled, %d retries by pages".formatted(throttled.get(), retries.get()),
        "the board's notice in %d schools".formatted(delivered),
        "some throttled, and in all",
        throttled.get() > 0 && delivered == SCHOOLS);
    Morning.reportHelp(report, measure, all.subList(STUDENTS, firstVisitor));
    report.allEnded(measure + ": pages opened", all.subList(firstVisitor, all.size()), "HTTP 200");
    reportPages(measure, pages);
  }

  /** Students keep asking and calling for help throughout. */
  private void frozen(Front front) {
    collectTheLoadsGarbage();
    var questions =
        Morning.startArriving(
            STUDENTS,
            n -> askAsThePageDoes(front, n, "あした何いる？" + Workload.mark(n), new AtomicInteger()));
    var freeze = meanwhile(() -> rig.freezeDatabase(FREEZE));
    var calls = new ArrayList<Ended>();
    for (long round = 0; round < FREEZE.dividedBy(Morning.RUSH); round++) {
      calls.addAll(Morning.arriving(SCHOOLS, n -> Morning.callForHelp(front, n)));
    }
    freeze.join();
    Morning.reportHelp(report, "Database frozen for 20 s", calls);
    report.figure("Database frozen: questions", Ended.tally(Together.results(questions)));
  }

  /** The launcher's heap then lasts a whole rush. A pause of the load would be timed as a wait. */
  private static void collectTheLoadsGarbage() {
    System.gc();
  }

  private static CompletableFuture<Void> meanwhile(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }

  private void reportPages(String measure, OpenPages pages) {
    List<Ended> all = pages.takeEnded();
    report.figure(
        measure + ": requests of %,d open pages".formatted(SCHOOLS * PAGES_A_SCHOOL),
        Ended.tally(all));
  }

  private static Ended askAsThePageDoes(
      Front front, int n, String question, AtomicInteger retries) {
    return Ended.timing(
        () -> {
          for (int retry = 0; ; retry++) {
            Front.TimedResult reply = front.ask(n, question);
            String outcome = reply.ended().outcome();
            if (retry == RETRIES || !(outcome.equals("busy") || outcome.equals(Front.FULL))) {
              return outcome;
            }
            retries.incrementAndGet();
            JsonElement wait =
                outcome.equals("busy")
                    ? reply.result().last().data().get("retryAfterSeconds")
                    : null;
            double seconds =
                Math.max(1 << retry, wait == null ? 0 : wait.getAsInt())
                    * ThreadLocalRandom.current().nextDouble(1, 2);
            sleepUninterruptibly(Duration.ofMillis((long) (1000 * seconds)));
          }
        });
  }
}
