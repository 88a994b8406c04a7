package org.asunani.staff.sweep;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.fetch.Fetcher;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.notice.source.Delivery;
import org.asunani.staff.notice.source.Feed;
import org.asunani.staff.notice.source.Refresh;
import org.asunani.staff.notice.source.Source;
import org.jspecify.annotations.Nullable;

/** One sweep's reading of feeds, and its delivery of the board's publications. */
final class Refreshing {
  /** These are from the sweep's start, so that it ends before the job's timeout. */
  private static final Duration FOR_BEGINNING = Duration.ofSeconds(150);

  private static final Duration FOR_FEEDS = Duration.ofSeconds(200);
  private static final Duration FOR_DELIVERY = Duration.ofSeconds(220);

  /** Leaves a sweep to spare within the half hour. */
  private static final Duration DUE_AFTER = Duration.ofMinutes(20);

  /** So many are read whether due or not, so a small board's changes show with the next sweep. */
  private static final int AT_LEAST = 25;

  private record InLine(Source source, Instant lastTried) {}

  /** One school's feeds, or the board's, the longest unread first. */
  private static final class Line {
    final Deque<InLine> waiting = new ArrayDeque<>();
    int underWay;
  }

  /** A school whose feeds hang has many under way, so the others go before it. */
  private static final Comparator<Line> TURNS =
      Comparator.<Line>comparingInt(line -> line.underWay)
          .thenComparing(line -> line.waiting.element().lastTried());

  private record UnderWay(Line line, InLine feed, Refresh.Start start, Fetcher.Download download) {}

  private final Steps steps;
  private final List<School> schools;
  private final Instant start;
  private final List<UnderWay> underWay = new ArrayList<>();
  private final BlockingQueue<UnderWay> downloaded = new LinkedBlockingQueue<>();
  private int read;

  Refreshing(Steps steps, List<School> schools, Instant start) {
    this.steps = steps;
    this.schools = schools;
    this.start = start;
  }

  /** Returns how many feeds were tried. No transaction is open while it waits for one. */
  int readFeeds(Fetcher fetcher) {
    List<Line> lines = lines();
    do {
      while (underWay.size() < Fetcher.AT_ONCE && hasTime(FOR_BEGINNING)) {
        Line next = lines.stream().filter(line -> !line.waiting.isEmpty()).min(TURNS).orElse(null);
        if (next == null) {
          break;
        }
        begin(next, fetcher);
      }
    } while (!underWay.isEmpty() && finishOne());
    long left =
        Stream.concat(
                lines.stream().flatMap(line -> line.waiting.stream()),
                underWay.stream().map(UnderWay::feed))
            .filter(this::isDue)
            .count();
    if (left > 0) {
      Log.error("feeds_left_over").with("feeds", left).write();
    }
    return read;
  }

  void deliverPublications() {
    for (School school : schools) {
      if (hasTime(FOR_DELIVERY)) {
        steps.inSchool(school.id(), tx -> new Delivery(tx, school.id(), steps.now()).deliver());
      }
    }
  }

  private List<Line> lines() {
    List<InLine> all = new ArrayList<>();
    steps.forBoard(tx -> all.addAll(withFeeds(tx, null)));
    for (School school : schools) {
      steps.inSchool(school.id(), tx -> all.addAll(withFeeds(tx, school.id())));
    }
    all.sort(Comparator.comparing(InLine::lastTried));
    long due = all.stream().filter(this::isDue).count();
    Map<Optional<SchoolId>, Line> lines = new HashMap<>();
    for (InLine each : all.stream().limit(Math.max(due, AT_LEAST)).toList()) {
      lines
          .computeIfAbsent(Optional.ofNullable(each.source().school()), owner -> new Line())
          .waiting
          .add(each);
    }
    return List.copyOf(lines.values());
  }

  private boolean isDue(InLine feed) {
    return !feed.lastTried().plus(DUE_AFTER).isAfter(start);
  }

  private List<InLine> withFeeds(Tx tx, @Nullable SchoolId owner) {
    List<Source> sources = Source.ownedBy(tx, owner);
    Map<UUID, Instant> tried = new HashMap<>(Feed.lastTried(tx));
    tried.keySet().removeAll(Feed.backingOff(tx, start));
    return sources.stream()
        .flatMap(each -> Stream.ofNullable(tried.get(each.id())).map(at -> new InLine(each, at)))
        .toList();
  }

  private void begin(Line line, Fetcher fetcher) {
    InLine feed = line.waiting.remove();
    Source source = feed.source();
    steps
        .at(
            source.school(),
            tx ->
                Feed.claim(tx, source.id(), feed.lastTried(), steps.now())
                    ? Optional.of(Refresh.Start.of(tx, source))
                    : Optional.<Refresh.Start>empty())
        .flatMap(claimed -> claimed)
        .ifPresent(
            claimed -> {
              var one = new UnderWay(line, feed, claimed, fetcher.start(claimed.address()));
              line.underWay++;
              underWay.add(one);
              one.download().whenDone(() -> downloaded.add(one));
            });
  }

  /** Stores whichever download ends first. False if the time is up. */
  private boolean finishOne() {
    long millis = Duration.between(steps.now(), start.plus(FOR_FEEDS)).toMillis();
    UnderWay one;
    try {
      one = millis > 0 ? downloaded.poll(millis, MILLISECONDS) : null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
    if (one == null) {
      return false;
    }
    read++;
    one.line().underWay--;
    underWay.remove(one);
    one.download().release();
    SchoolId school = one.start().source().school();
    steps
        .at(school, one.start()::load)
        .map(refresh -> refresh.read(one.download(), steps.now()))
        .ifPresent(result -> steps.at(school, tx -> result.store(tx, steps.now())));
    return true;
  }

  private boolean hasTime(Duration budget) {
    return steps.now().isBefore(start.plus(budget));
  }
}
