package org.asunani.staff.teaching.source;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds which notice a revised row is, where the revision changed the key that is derived from it.
 * So a mended title or a moved day keeps its pin, its edit and its withdrawal.
 */
final class Pairing {
  private static final int MAX_PAIRS_OF_A_DAY = 2_500;

  private record Candidate(Incoming row, Tracked notice, double likeness) {}

  private final Set<Incoming> rows = new LinkedHashSet<>();
  private final Set<Tracked> notices = new LinkedHashSet<>();
  private final Map<String, Tracked> byFileKey = new HashMap<>();
  private final Likeness likeness = new Likeness();

  private Pairing() {}

  /**
   * The notice of each row that has one, by the row's key.
   *
   * @param sameSpan whether the rest of the file is as it was. Otherwise a title on another day is
   *     another notice, as next month's curry is.
   */
  static Map<String, Tracked> of(List<Incoming> rows, List<Tracked> notices, boolean sameSpan) {
    var pairing = new Pairing();
    rows.stream().filter(row -> Incoming.isDerived(row.fileKey())).forEach(pairing.rows::add);
    notices.stream()
        .filter(notice -> Incoming.isDerived(notice.fileKey()) && notice.knownAs() != null)
        .forEach(pairing.notices::add);
    pairing.within(it -> group(it, it.firstDay(), it.title()), pairing::pairIfAlone);
    pairing.within(it -> group(it, it.firstDay(), ""), pairing::pairMostAlike);
    if (sameSpan) {
      pairing.within(it -> group(it, null, it.title()), pairing::pairIfAlone);
    }
    pairing.within(
        it -> group(it, it.firstDay(), it.firstDay() == null ? it.title() : ""),
        pairing::pairIfAlone);
    return pairing.byFileKey;
  }

  private static List<?> group(Wording wording, @Nullable Object day, String title) {
    return Arrays.asList(wording.className(), wording.yearGroup(), day, title);
  }

  private void within(
      Function<Wording, List<?>> group, BiConsumer<List<Incoming>, List<Tracked>> pair) {
    Map<List<?>, List<Tracked>> left =
        notices.stream().collect(groupingBy(notice -> group.apply(words(notice))));
    Map<List<?>, List<Incoming>> groups = new LinkedHashMap<>();
    for (Incoming row : rows) {
      groups.computeIfAbsent(group.apply(row.said()), key -> new ArrayList<>()).add(row);
    }
    groups.forEach((key, some) -> pair.accept(some, left.getOrDefault(key, List.of())));
  }

  private void pairIfAlone(List<Incoming> someRows, List<Tracked> someNotices) {
    if (someRows.size() == 1 && someNotices.size() == 1) {
      pair(someRows.get(0), someNotices.get(0));
    }
  }

  private void pairMostAlike(List<Incoming> someRows, List<Tracked> someNotices) {
    if ((long) someRows.size() * someNotices.size() > MAX_PAIRS_OF_A_DAY) {
      return;
    }
    List<Candidate> candidates = new ArrayList<>();
    for (Incoming row : someRows) {
      for (Tracked notice : someNotices) {
        candidates.add(new Candidate(row, notice, likeness.of(row.said(), words(notice))));
      }
    }
    candidates.stream()
        .filter(each -> each.likeness() >= Likeness.ALIKE)
        .sorted(Comparator.comparingDouble(Candidate::likeness).reversed())
        .forEachOrdered(each -> pair(each.row(), each.notice()));
  }

  private void pair(Incoming row, Tracked notice) {
    if (rows.contains(row) && notices.remove(notice)) {
      rows.remove(row);
      byFileKey.put(row.fileKey(), notice);
    }
  }

  private static Wording words(Tracked notice) {
    return Objects.requireNonNull(notice.knownAs());
  }
}
