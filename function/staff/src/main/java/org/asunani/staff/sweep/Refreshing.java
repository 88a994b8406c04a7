package org.asunani.staff.sweep;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.asunani.db.Tx;
import org.asunani.log.Log;
import org.asunani.school.SchoolId;
import org.asunani.staff.notice.source.Delivery;
import org.asunani.staff.notice.source.Feed;
import org.asunani.staff.notice.source.Refresh;
import org.asunani.staff.notice.source.Source;
import org.asunani.staff.shared.feed.Fetcher;
import org.asunani.staff.shared.feed.SourceHosts;
import org.asunani.staff.shared.school.School;
import org.jspecify.annotations.Nullable;

/** One sweep's reading of feeds, and its delivery of the board's publications. */
final class Refreshing {
  /** From the sweep's start. With what is then under way, it ends before the job's timeout. */
  private static final Duration FOR_FEEDS = Duration.ofSeconds(150);

  private static final Duration FOR_DELIVERY = Duration.ofSeconds(220);

  /** Leaves a sweep to spare within the half hour. */
  private static final Duration DUE_AFTER = Duration.ofMinutes(20);

  /** So many are read whether due or not, so a small board's changes show with the next sweep. */
  private static final int AT_LEAST = 25;

  private record InLine(Source source, Instant lastTried) {}

  private record UnderWay(Source source, Refresh refresh, Fetcher.Download download) {}

  private final Steps steps;
  private final List<School> schools;
  private final Instant start;
  private int read;

  Refreshing(Steps steps, List<School> schools, Instant start) {
    this.steps = steps;
    this.schools = schools;
    this.start = start;
  }

  /** Returns how many feeds were tried. No transaction is open while it waits for one. */
  int readFeeds(SourceHosts hosts) {
    Deque<InLine> line = line();
    if (line.isEmpty()) {
      return 0;
    }
    Deque<UnderWay> underWay = new ArrayDeque<>();
    try (var fetcher = new Fetcher(hosts)) {
      do {
        while (underWay.size() < Fetcher.AT_ONCE && !line.isEmpty() && hasTime(FOR_FEEDS)) {
          begin(line.remove(), fetcher).ifPresent(underWay::add);
        }
        if (!underWay.isEmpty()) {
          finish(underWay.remove());
        }
      } while (!underWay.isEmpty() || (!line.isEmpty() && hasTime(FOR_FEEDS)));
    }
    if (!line.isEmpty()) {
      Log.warning("feeds_left_over").with("feeds", line.size()).write();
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

  /** The longest unread first. */
  private Deque<InLine> line() {
    List<InLine> all = new ArrayList<>();
    steps.forBoard(tx -> all.addAll(withFeeds(tx, null)));
    for (School school : schools) {
      steps.inSchool(school.id(), tx -> all.addAll(withFeeds(tx, school.id())));
    }
    all.sort(Comparator.comparing(InLine::lastTried));
    long due =
        all.stream().filter(each -> !each.lastTried().plus(DUE_AFTER).isAfter(start)).count();
    return new ArrayDeque<>(all.stream().limit(Math.max(due, AT_LEAST)).toList());
  }

  private static List<InLine> withFeeds(Tx tx, @Nullable SchoolId owner) {
    List<Source> sources = Source.ownedBy(tx, owner);
    Map<UUID, Instant> tried = Feed.lastTried(tx);
    return sources.stream()
        .flatMap(each -> Stream.ofNullable(tried.get(each.id())).map(at -> new InLine(each, at)))
        .toList();
  }

  private Optional<UnderWay> begin(InLine next, Fetcher fetcher) {
    Source source = next.source();
    return steps
        .at(
            source.school(),
            tx ->
                Feed.claim(tx, source.id(), next.lastTried(), steps.now())
                    ? Optional.of(Refresh.begin(tx, source))
                    : Optional.<Refresh>empty())
        .flatMap(begun -> begun)
        .map(refresh -> new UnderWay(source, refresh, fetcher.start(refresh.address())));
  }

  private void finish(UnderWay one) {
    read++;
    Refresh.Result result = one.refresh().read(one.download(), steps.now());
    steps.at(one.source().school(), tx -> result.store(tx, steps.now()));
  }

  private boolean hasTime(Duration budget) {
    return steps.now().isBefore(start.plus(budget));
  }
}
