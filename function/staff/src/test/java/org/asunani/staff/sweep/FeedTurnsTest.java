package org.asunani.staff.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.asunani.school.SchoolId;
import org.asunani.staff.FeedFixture;
import org.asunani.staff.base.fetch.FeedAddress;
import org.asunani.staff.base.fetch.Fetcher;
import org.asunani.staff.base.fetch.SourceHosts;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.notice.source.Refresh;
import org.asunani.staff.notice.source.Source;
import org.asunani.testing.TestFeed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** All the feeds are at one host, as most of a board's are at Google's. */
@Isolated("It reads the log")
class FeedTurnsTest extends FeedFixture {
  private static final String EMPTY = TestFeed.calendar(0);

  /** Each is a millisecond younger than the last, so they stand in line in this order. */
  private void subscribe(SchoolId school, int feeds, IntPredicate hangs) {
    feed.answer(200, EMPTY);
    try (var fetcher = new Fetcher(SourceHosts.from(env))) {
      Fetcher.Download empty = fetcher.start(FeedAddress.stored(feed.url()));
      for (int n = 0; n < feeds; n++) {
        var source = Source.fresh(school, "Calendar " + n, ImportChoices.NONE);
        var address = FeedAddress.stored(feed.url() + (hangs.test(n) ? "?hangs" : "?well") + n);
        Refresh begun = console.database().read(school, tx -> Refresh.begin(tx, source, address));
        console.arrange(begun.read(empty, clock.instant()).subscribe());
        clock.advance(Duration.ofMillis(1));
      }
    }
  }

  private void subscribeSchools(int schools, int feedsEach, IntPredicate hangs) {
    IntStream.range(0, schools)
        .forEach(n -> subscribe(console.addSchool("s" + n), feedsEach, hangs));
  }

  /** The others hang until every healthy feed has been asked for, and no time limit ends them. */
  private void assertAllAreReadWhileOthersHang(int healthy, int hanging) {
    var unasked = new CountDownLatch(healthy);
    var stuck = new AtomicBoolean();
    feed.answer(
        exchange -> {
          if (!exchange.getRequestURI().getQuery().startsWith("hangs")) {
            unasked.countDown();
            TestFeed.send(exchange, 200, EMPTY);
            return;
          }
          if (!stuck.get()
              && !Uninterruptibles.awaitUninterruptibly(unasked, Duration.ofMinutes(2))) {
            stuck.set(true);
          }
          TestFeed.send(exchange, 504, "");
        });
    clock.advance(Duration.ofMinutes(30));
    Instant start = clock.instant();
    List<School> schools = console.database().readAcrossSchools(School::all);

    try (var fetcher = new Fetcher(SourceHosts.from(env), Duration.ofMinutes(5))) {
      new FeedRefresher(new Transactions(console.database()), schools, start).readFeeds(fetcher);
    }

    assertThat(stuck).as("healthy feeds waited for hanging ones").isFalse();
    assertThat(
            db.number(
                "SELECT count(*) FROM feed WHERE read_at = tried_at AND read_at = ?::timestamptz",
                start.toString()))
        .isEqualTo(healthy);
    assertThat(db.number("SELECT count(*) FROM feed WHERE problem->>'en' LIKE '%504%'"))
        .isEqualTo(hanging);
  }

  @Test
  void aSchoolWithSixtyHangingFeedsHoldsUpNoOtherSchool() {
    subscribe(north, 60, n -> true);
    subscribeSchools(15, 20, n -> false);

    assertAllAreReadWhileOthersHang(300, 60);
  }

  @Test
  void oneHangingFeedInTwentyHoldsUpNoOtherFeed() {
    subscribeSchools(15, 20, n -> n == 0);

    assertAllAreReadWhileOthersHang(285, 15);
  }

  @Test
  void aSweepThatRunsOutOfTimeSaysSoAndTheNextReadsTheRest() {
    int feeds = Fetcher.AT_ONCE + 30;
    subscribe(north, feeds, n -> false);
    var first = new AtomicBoolean(true);
    feed.answer(
        exchange -> {
          if (first.getAndSet(false)) {
            clock.advance(Duration.ofMinutes(3));
          }
          TestFeed.send(exchange, 200, EMPTY);
        });
    var log = new ByteArrayOutputStream();
    PrintStream err = System.err;
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      int read = sweepAfter(Duration.ofMinutes(30)).feedsRead();
      assertThat(log.toString(UTF_8)).contains("feeds_left_over", "\"feeds\":" + (feeds - read));

      log.reset();
      assertThat(sweepAfter(Duration.ofMinutes(5)).feedsRead()).isEqualTo(feeds - read);
      assertThat(log.toString(UTF_8)).doesNotContain("feeds_left_over");
    } finally {
      System.setErr(err);
    }
  }
}
