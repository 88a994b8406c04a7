package org.asunani.life;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Whatever staff and sources do, what the console says that a class sees is what the class gets.
 * docs/development.md says how to make a long run, and how to repeat one seed.
 */
class NoticeLifeTest {
  private static final long FIRST_SEED = Long.getLong("life.seed", 1);
  private static final int SEQUENCES = Integer.getInteger("life.sequences", 100);
  private static final int STEPS = Integer.getInteger("life.steps", 7);
  private static final int MAX_FAILURES = Integer.getInteger("life.failures", 5);

  private static final int SEQUENCES_PER_DATABASE = 250;
  private static final int ENOUGH_FOR_EVERY_STEP = 100;

  private record Failure(long seed, List<String> steps, Throwable cause) {
    @Override
    public String toString() {
      return "Seed %d: %s\n  %s".formatted(seed, cause, String.join("\n  ", steps));
    }
  }

  private final Multiset<String> effects = TreeMultiset.create();
  private final List<Failure> failures = new ArrayList<>();
  private int done;

  @Test
  @Timeout(value = 4, unit = TimeUnit.HOURS)
  void whatTheConsoleSaysIsWhatStudentsSee() {
    Stopwatch watch = Stopwatch.createStarted();
    while (goesOn()) {
      try (var site = new Site()) {
        for (int n = 0; n < SEQUENCES_PER_DATABASE && goesOn(); n++) {
          run(site, FIRST_SEED + done++);
        }
      }
      System.out.printf("%d sequences in %s. Took effect: %s%n", done, watch, effects);
    }

    if (!failures.isEmpty()) {
      failures.sort(Comparator.comparing(failure -> failure.steps().size()));
      String all = failures.stream().map(Failure::toString).collect(joining("\n"));
      throw new AssertionError(
          "%d of %d sequences failed. The shortest first:\n%s"
              .formatted(failures.size(), done, all),
          failures.get(0).cause());
    }
    if (SEQUENCES >= ENOUGH_FOR_EVERY_STEP) {
      assertThat(effects.elementSet())
          .as("what took effect")
          .containsAll(Stream.of(Step.values()).map(Step::name).toList())
          .contains(Sequence.CHANGED_ROWS);
    }
  }

  private boolean goesOn() {
    return done < SEQUENCES && failures.size() < MAX_FAILURES;
  }

  private void run(Site site, long seed) {
    var sequence = new Sequence(site, seed, effects);
    try {
      sequence.run(STEPS);
    } catch (AssertionError | RuntimeException e) {
      var failure = new Failure(seed, sequence.log, e);
      // At once, so that a long run need not be waited for.
      System.out.println(failure);
      failures.add(failure);
    }
    site.closeSchools();
  }
}
