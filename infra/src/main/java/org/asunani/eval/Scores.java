package org.asunani.eval;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What one folder scored, by measure and by kind of case, in the order in which they came. */
public final class Scores {
  private static final class Tally {
    int cases;
    final List<String> missed = new ArrayList<>();
  }

  private final String folder;
  private final Map<String, Map<String, Tally>> measures = new LinkedHashMap<>();

  Scores(String folder) {
    this.folder = folder;
  }

  void count(String measure, String kind, boolean right, String text) {
    Tally tally =
        measures
            .computeIfAbsent(measure, m -> new LinkedHashMap<>())
            .computeIfAbsent(kind, k -> new Tally());
    tally.cases++;
    if (!right) {
      tally.missed.add(text);
    }
  }

  public void print(PrintWriter out, boolean withMisses) {
    out.println(folder);
    measures.forEach(
        (measure, kinds) -> {
          var all = new Tally();
          kinds.forEach(
              (kind, tally) -> {
                out.println(line(measure, kind, tally));
                if (withMisses) {
                  tally.missed.forEach(text -> out.println("      missed: " + text));
                }
                all.cases += tally.cases;
                all.missed.addAll(tally.missed);
              });
          if (kinds.size() > 1) {
            out.println(line(measure, "all", all));
          }
        });
    out.println();
  }

  private static String line(String measure, String kind, Tally tally) {
    int right = tally.cases - tally.missed.size();
    return String.format(
        Locale.ROOT,
        "  %-36s %-11s %9s %6.1f%%",
        measure,
        kind,
        right + "/" + tally.cases,
        100.0 * right / tally.cases);
  }
}
