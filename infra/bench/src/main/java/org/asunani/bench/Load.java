package org.asunani.bench;

import com.google.common.math.Quantiles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToLongFunction;
import org.asunani.testbed.Together;

/** Ways to put load on a function, and to time it. Each is bounded. */
public final class Load {
  static final int CLIENTS = 16;
  private static final int TURN_LENGTH = 50;

  private Load() {}

  /** Asks this many questions from {@link #CLIENTS} clients, and returns questions a second. */
  @CanIgnoreReturnValue
  static double flatOut(int questions, IntToLongFunction question) {
    var next = new AtomicInteger();
    long start = System.nanoTime();
    Together.results(
        Together.start(
            CLIENTS,
            client -> {
              for (int n = next.getAndIncrement(); n < questions; n = next.getAndIncrement()) {
                var unused = question.applyAsLong(n);
              }
              return true;
            }));
    return questions * 1e9 / (System.nanoTime() - start);
  }

  /** Milliseconds. */
  record Times(double median, double p99) {
    static Times of(long[] nanos) {
      return new Times(
          Quantiles.median().compute(nanos) / 1e6,
          Quantiles.percentiles().index(99).compute(nanos) / 1e6);
    }

    @Override
    public String toString() {
      return "median %s ms, p99 %s ms".formatted(Report.number(median), Report.number(p99));
    }
  }

  /** One client times each subject in short turns, so that a noisy moment falls on all alike. */
  static List<Times> oneAtATime(int questions, IntToLongFunction... subjects) {
    long[][] nanos = new long[subjects.length][questions];
    for (int first = 0; first < questions; first += TURN_LENGTH) {
      for (int subject = 0; subject < subjects.length; subject++) {
        for (int n = first; n < Math.min(questions, first + TURN_LENGTH); n++) {
          nanos[subject][n] = subjects[subject].applyAsLong(n);
        }
      }
    }
    return Arrays.stream(nanos).map(Times::of).toList();
  }

  /** Takes one figure. */
  interface Trial {
    double run() throws IOException, SQLException;
  }

  /** Each trial's median. They run in turn, so that a noisy moment falls on all alike. */
  static double[] medians(int rounds, Trial... trials) throws IOException, SQLException {
    double[][] figures = new double[trials.length][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int trial = 0; trial < trials.length; trial++) {
        figures[trial][round] = trials[trial].run();
      }
    }
    return Arrays.stream(figures).mapToDouble(Quantiles.median()::compute).toArray();
  }
}
