package org.asunani.staff.teaching.source;

import static java.util.stream.Collectors.groupingBy;

import java.time.LocalDate;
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
import java.util.function.BiPredicate;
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

  private final Set<String> corrected;
  private final LocalDate today;

  /** {@code corrected} holds the keys of the notices that have a correction. */
  Pairing(List<Incoming> rows, List<Tracked> notices, Set<String> corrected, LocalDate today) {
    rows.stream().filter(row -> Incoming.isDerived(row.fileKey())).forEach(this.rows::add);
    notices.stream()
        .filter(notice -> Incoming.isDerived(notice.fileKey()))
        .filter(notice -> notice.knownAs() != null || notice.erased() != null)
        .forEach(this.notices::add);
    this.corrected = corrected;
    this.today = today;
  }

  /**
   * The notice of each row that has one, by the row's key.
   *
   * @param sameSpan whether the rest of the file is as it was. Otherwise a title on another day is
   *     another notice, as next month's curry is.
   * @param daily whether a row stands for its day, so that an allergy note outlasts a change of
   *     dish
   */
  Map<String, Tracked> pairs(boolean sameSpan, boolean daily) {
    within(it -> group(it, it.firstDay(), it.title()), ifAlone((row, notice) -> true));
    // Another UID is another event, but for the above: some programs make new UIDs on each export.
    rows.removeIf(Incoming::hasUid);
    within(it -> group(it, it.firstDay(), ""), this::pairMostAlike);
    if (sameSpan) {
      within(
          it -> group(it, null, it.title()),
          ifAlone((row, notice) -> !isOver(words(notice)) || isOver(row.said())));
    }
    within(
        it -> group(it, it.firstDay(), it.firstDay() == null ? it.title() : ""),
        ifAlone((row, notice) -> mayFollow(row, notice, daily)));
    return byFileKey;
  }

  private boolean isOver(Wording wording) {
    LocalDate end = wording.lastDay() != null ? wording.lastDay() : wording.firstDay();
    return end != null && end.isBefore(today);
  }

  /** What a teacher did to one event must not pass to another that only has its day. */
  private boolean mayFollow(Incoming row, Tracked notice, boolean daily) {
    // An erased notice has no words to compare, and its coming back would be the greater harm.
    if (notice.notice() == null || likeness.haveRelatedTitles(row.said(), words(notice))) {
      return true;
    }
    return notice.state() != Tracked.State.WITHDRAWN
        && !corrected.contains(notice.key())
        && (daily || !notice.isEdited());
  }

  private static List<?> group(Wording wording, @Nullable Object day, String title) {
    return Arrays.asList(wording.className(), wording.yearGroup(), day, title);
  }

  /** Groups by traces, which erased notices have too. */
  private void within(
      Function<Wording, List<?>> group, BiConsumer<List<Incoming>, List<Tracked>> pair) {
    Map<List<?>, List<Tracked>> left =
        notices.stream()
            .collect(
                groupingBy(
                    notice ->
                        group.apply(
                            Objects.requireNonNullElseGet(
                                notice.erased(), () -> words(notice).trace()))));
    Map<List<?>, List<Incoming>> groups = new LinkedHashMap<>();
    for (Incoming row : rows) {
      groups.computeIfAbsent(group.apply(row.said().trace()), key -> new ArrayList<>()).add(row);
    }
    groups.forEach((key, some) -> pair.accept(some, left.getOrDefault(key, List.of())));
  }

  private BiConsumer<List<Incoming>, List<Tracked>> ifAlone(BiPredicate<Incoming, Tracked> fits) {
    return (someRows, someNotices) -> {
      if (someRows.size() == 1
          && someNotices.size() == 1
          && fits.test(someRows.get(0), someNotices.get(0))) {
        pair(someRows.get(0), someNotices.get(0));
      }
    };
  }

  private void pairMostAlike(List<Incoming> someRows, List<Tracked> someNotices) {
    if ((long) someRows.size() * someNotices.size() > MAX_PAIRS_OF_A_DAY) {
      return;
    }
    List<Candidate> candidates = new ArrayList<>();
    for (Incoming row : someRows) {
      for (Tracked notice : someNotices) {
        if (notice.erased() == null) {
          candidates.add(new Candidate(row, notice, likeness.of(row.said(), words(notice))));
        }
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
    return Objects.requireNonNull(notice.erased() != null ? notice.erased() : notice.knownAs());
  }
}
