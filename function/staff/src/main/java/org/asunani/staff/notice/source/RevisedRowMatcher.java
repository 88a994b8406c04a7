package org.asunani.staff.notice.source;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Multimaps;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.notice.StoredNotice;
import org.asunani.staff.notice.StoredNotice.State;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/**
 * Guesses which notice a revised row is, where the revision changed the key that is derived from
 * it. So a mended title or a moved day keeps its pin and its ties. A wrong guess hides nothing
 * silently: the row's text leads, and a teacher is asked about one that was withdrawn.
 */
final class RevisedRowMatcher {
  /**
   * A row that moves by fewer days is the same event. Beyond that, the same title may just recur,
   * as on next month's menu.
   */
  static final int MOVED_DAYS = 28;

  private static final int MAX_PAIRS_OF_A_DAY = 2_500;
  private static final Pattern DERIVED_KEY = Pattern.compile("file-[0-9a-f]{16}(-\\d+)?");

  private record Candidate(SourceRow row, StoredNotice notice, double similarity) {}

  private final Set<SourceRow> rows = new LinkedHashSet<>();
  private final Set<StoredNotice> notices = new LinkedHashSet<>();
  private final Map<String, StoredNotice> byFileKey = new HashMap<>();
  private final TextSimilarity similarity = new TextSimilarity();
  private final LocalDate today;

  RevisedRowMatcher(List<SourceRow> rows, List<StoredNotice> notices, LocalDate today) {
    rows.stream().filter(row -> isDerived(row.key())).forEach(this.rows::add);
    notices.stream().filter(notice -> isDerived(notice.fileKey())).forEach(this.notices::add);
    this.today = today;
  }

  /** Whether the key was made from a row's words, and so may change when they do. */
  static boolean isDerived(String fileKey) {
    return DERIVED_KEY.matcher(fileKey).matches();
  }

  /**
   * The notice of each row that has one, by the row's key.
   *
   * @param sameSpan whether the rest of the file is as it was
   * @param daily whether a notice stands for its day, so that an allergy note outlasts a change of
   *     dish, and a closure any wording
   */
  Map<String, StoredNotice> pairs(boolean sameSpan, Predicate<StoredNotice> daily) {
    within(it -> group(it, it.day(), it.title()), ifAlone((row, notice) -> true));
    // Another UID is another event, but for the above: some programs make new UIDs on each export.
    rows.removeIf(SourceRow::hasUid);
    within(it -> group(it, it.day(), ""), this::pairMostAlike);
    within(
        it -> group(it, null, it.title()),
        ifAlone((row, notice) -> mayHaveMoved(notice.sourceText(), row.content(), sameSpan)));
    within(
        it -> group(it, it.day(), it.day() == null ? it.title() : ""),
        ifAlone((row, notice) -> mayFollow(row, notice, daily.test(notice))));
    return byFileKey;
  }

  private boolean mayHaveMoved(NoticeContent from, NoticeContent to, boolean sameSpan) {
    return (sameSpan || isNear(from, to)) && (!hasPassed(from) || hasPassed(to));
  }

  static boolean isNear(NoticeContent one, NoticeContent other) {
    return one.day() != null
        && other.day() != null
        && Math.abs(ChronoUnit.DAYS.between(one.day(), other.day())) < MOVED_DAYS;
  }

  private boolean hasPassed(NoticeContent content) {
    LocalDate end = content.finalDay() != null ? content.finalDay() : content.day();
    return end != null && end.isBefore(today);
  }

  /** What a teacher did to one event must not pass to another that only has its day. */
  private boolean mayFollow(SourceRow row, StoredNotice notice, boolean daily) {
    // An erased notice has no words to compare, and its coming back would be the greater harm.
    return notice.state() == State.ERASED
        || similarity.haveRelatedTitles(row.content(), notice.sourceText())
        || (daily && notice.isActive());
  }

  private static List<?> group(NoticeContent content, @Nullable Object day, String title) {
    return Arrays.asList(Audience.of(content), day, title);
  }

  /** Groups by tombstones, which erased notices have too. */
  private void within(
      Function<NoticeContent, List<?>> group,
      BiConsumer<List<SourceRow>, List<StoredNotice>> pair) {
    Map<List<?>, List<StoredNotice>> left =
        notices.stream()
            .collect(
                groupingBy(
                    it ->
                        group.apply(
                            it.state() == State.ERASED
                                ? it.sourceText()
                                : it.sourceText().tombstone())));
    Multimaps.asMap(Multimaps.index(rows, row -> group.apply(row.content().tombstone())))
        .forEach((key, some) -> pair.accept(some, left.getOrDefault(key, List.of())));
  }

  private BiConsumer<List<SourceRow>, List<StoredNotice>> ifAlone(
      BiPredicate<SourceRow, StoredNotice> fits) {
    return (someRows, someNotices) -> {
      if (someRows.size() == 1
          && someNotices.size() == 1
          && fits.test(someRows.get(0), someNotices.get(0))) {
        pair(someRows.get(0), someNotices.get(0));
      }
    };
  }

  private void pairMostAlike(List<SourceRow> someRows, List<StoredNotice> someNotices) {
    if ((long) someRows.size() * someNotices.size() > MAX_PAIRS_OF_A_DAY) {
      return;
    }
    List<Candidate> candidates = new ArrayList<>();
    for (SourceRow row : someRows) {
      for (StoredNotice notice : someNotices) {
        if (notice.state() != State.ERASED) {
          candidates.add(
              new Candidate(row, notice, similarity.of(row.content(), notice.sourceText())));
        }
      }
    }
    candidates.stream()
        .filter(each -> each.similarity() >= TextSimilarity.ALIKE)
        .sorted(Comparator.comparingDouble(Candidate::similarity).reversed())
        .forEachOrdered(each -> pair(each.row(), each.notice()));
  }

  private void pair(SourceRow row, StoredNotice notice) {
    if (rows.contains(row) && notices.remove(notice)) {
      rows.remove(row);
      byFileKey.put(row.key(), notice);
    }
  }
}
