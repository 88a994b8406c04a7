package org.asunani.bench;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** How a request ended, and how long that took. */
record Ended(String outcome, double millis) {
  static Ended timing(Supplier<String> request) {
    long start = System.nanoTime();
    String outcome;
    try {
      outcome = request.get();
    } catch (UncheckedIOException e) {
      outcome = "cut";
    }
    return new Ended(outcome, (System.nanoTime() - start) / 1e6);
  }

  /** Such as "3 busy, 13 done". */
  static String tally(List<Ended> all) {
    return all.stream()
        .collect(groupingBy(Ended::outcome, TreeMap::new, counting()))
        .entrySet()
        .stream()
        .map(count -> "%,d %s".formatted(count.getValue(), count.getKey()))
        .collect(joining(", "));
  }

  static boolean allIn(List<Ended> all, String... outcomes) {
    return !all.isEmpty() && all.stream().map(Ended::outcome).allMatch(Set.of(outcomes)::contains);
  }

  static double slowest(List<Ended> all) {
    return all.stream().mapToDouble(Ended::millis).max().orElse(Double.NaN);
  }

  static String describeSlowest(List<Ended> all) {
    return "slowest " + Report.number(slowest(all)) + " ms";
  }
}
