package org.asunani.student.search;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.jspecify.annotations.Nullable;

/** Which notice corrects or has overtaken which, by their numbers. Ties order and never hide. */
final class TieGraph {
  record Edge(int correction, int original) {}

  private final Map<Integer, Integer> originals = new HashMap<>();
  private final ListMultimap<Integer, Integer> corrections = ArrayListMultimap.create();
  private final Map<Integer, Integer> leaders = new HashMap<>();
  private final ListMultimap<Integer, Integer> overtaken = ArrayListMultimap.create();

  /** Of a correction's edges, the first whose two sides are shown counts. */
  TieGraph(List<Notice> notices, boolean[] shown, Stream<Edge> edges) {
    var named = new LinkedHashMap<Integer, Integer>();
    edges
        .filter(edge -> shown[edge.correction()] && shown[edge.original()])
        .forEach(edge -> named.putIfAbsent(edge.correction(), edge.original()));
    named.forEach(
        (notice, first) -> {
          // An overtaken text leads nothing, so what names it is tied to its leader instead.
          int original = first;
          var seen = new HashSet<Integer>();
          while (notices.get(original).overtaken() && seen.add(original)) {
            original = named.getOrDefault(original, original);
          }
          if (notices.get(notice).overtaken() && !notices.get(original).overtaken()) {
            leaders.put(notice, original);
            overtaken.put(original, notice);
          } else if (original != notice) {
            originals.put(notice, original);
            corrections.put(original, notice);
          }
        });
  }

  @Nullable Integer originalOf(int notice) {
    return originals.get(notice);
  }

  List<Integer> correctionsOf(int notice) {
    return corrections.get(notice);
  }

  /** The source's notice, if this is a teacher's text that it has overtaken. */
  @Nullable Integer leaderOf(int notice) {
    return leaders.get(notice);
  }

  List<Integer> overtakenBy(int leader) {
    return overtaken.get(leader);
  }

  /**
   * The notice with all that it is tied to. Each correction stands before its original, and an
   * overtaken text right after its leader. Otherwise the notice is as early as it can be.
   */
  List<Integer> family(int notice) {
    var family = new ArrayList<Integer>();
    var seen = new HashSet<Integer>();
    for (Integer root = leaders.getOrDefault(notice, notice);
        root != null && seen.add(root);
        root = originals.get(root)) {
      var branch = new ArrayList<>(List.of(root));
      for (int i = 0; i < branch.size(); i++) {
        for (int correction : corrections.get(branch.get(i))) {
          if (seen.add(correction)) {
            branch.add(correction);
          }
        }
      }
      for (int member : Lists.reverse(branch)) {
        family.add(member);
        family.addAll(overtaken.get(member));
      }
    }
    return family;
  }
}
