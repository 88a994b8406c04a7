package org.asunani.student.search;

import static java.util.Comparator.comparing;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.asunani.notice.Notice;

/**
 * Chooses as many of a school's renderings as an instance has the memory to index. Five languages
 * are several times the school's own text, so a large school's are cut off, the least needed first.
 */
public final class RenderingBudget {
  /** In UTF-8. */
  public static final long MAX_BYTES = 6_000_000;

  /** An undated notice is needed as much as one that is this many days ahead. */
  private static final int UNDATED_DAYS = 14;

  private RenderingBudget() {}

  /**
   * Days come first, then the notices that are not over, then the rest; in each, all search words
   * before any translation. A text that several notices have counts for each, as it does in memory.
   *
   * @param stored for each of the notices, and then for each day
   */
  static List<StoredRenderings> within(
      List<StoredRenderings> stored, List<Notice> notices, LocalDate today) {
    if (stored.stream().mapToLong(StoredRenderings::bytes).sum() <= MAX_BYTES) {
      return stored;
    }
    long[] ahead = notices.stream().mapToLong(notice -> daysAhead(notice, today)).toArray();
    List<Integer> nearestFirst =
        IntStream.range(0, notices.size())
            .boxed()
            .sorted(comparing(n -> Math.abs(ahead[n])))
            .toList();
    List<List<Integer>> groups =
        List.of(
            IntStream.range(notices.size(), stored.size()).boxed().toList(),
            nearestFirst.stream().filter(n -> ahead[n] >= 0).toList(),
            nearestFirst.stream().filter(n -> ahead[n] < 0).toList());
    var chosen = new ArrayList<>(Collections.nCopies(stored.size(), StoredRenderings.NONE));
    long left = MAX_BYTES;
    for (List<Integer> texts : groups) {
      for (int text : texts) {
        left -= stored.get(text).wordsBytes();
        if (left >= 0) {
          chosen.set(text, stored.get(text).wordsOnly());
        }
      }
      for (int text : texts) {
        left -= stored.get(text).translationBytes();
        if (left >= 0) {
          chosen.set(text, stored.get(text));
        }
      }
    }
    return chosen;
  }

  /** Below zero once its days are over. */
  private static long daysAhead(Notice notice, LocalDate today) {
    LocalDate first = notice.content().day();
    LocalDate last = notice.content().finalDay();
    if (notice.pinned()) {
      return 0;
    } else if (first == null || last == null) {
      return UNDATED_DAYS;
    }
    return last.isBefore(today)
        ? ChronoUnit.DAYS.between(today, last)
        : Math.max(0, ChronoUnit.DAYS.between(today, first));
  }
}
