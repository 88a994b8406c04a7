package org.asunani.staff.notice.source;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.notice.NoticeStore;
import org.asunani.staff.notice.StoredNotice;
import org.asunani.staff.notice.StoredNotice.State;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;

/**
 * Guesses whether a file may be an earlier source, revised, so that a person can be asked. It never
 * goes by the file's name, since next month's menu has this month's name and dishes.
 */
final class SourceGuesser {
  /** Undated texts as short as "Club 1" and "Club 2" are alike, and yet no revision. */
  private static final int MIN_UNDATED_CHARS = 20;

  /** A longer file must repeat this many of a source's notices to count as that one, extended. */
  private static final int MIN_REPEATS_OF_A_PART = 3;

  private final List<SourceRow> rows;
  private final ListMultimap<UUID, StoredNotice> listed;
  private final TextSimilarity similarity = new TextSimilarity();

  SourceGuesser(NoticeStore store, SourceRows incoming) {
    rows = incoming.items();
    listed =
        Multimaps.index(
            store.load("listed AND source_id IS NOT NULL"), it -> requireNonNull(it.source()));
  }

  /** Of these, the one that the file repeats most, if it repeats much of any. */
  Optional<Source> among(List<Source> sources) {
    Map<Source, Long> repeats = Maps.toMap(sources, source -> repeats(listed.get(source.id())));
    return sources.stream()
        .filter(
            source -> {
              long count = repeats.getOrDefault(source, 0L);
              return (count > 0 && 2 * count >= rows.size())
                  || (count >= MIN_REPEATS_OF_A_PART && 2 * count > listed.get(source.id()).size());
            })
        .max(comparing(source -> repeats.getOrDefault(source, 0L)));
  }

  /** Whether the file is all of one source, and has nothing that the school lacks. */
  boolean addsNothing() {
    Map<String, NoticeContent> content =
        rows.stream().collect(toMap(SourceRow::key, SourceRow::content));
    Set<String> known = new HashSet<>();
    boolean hasWholeSource = false;
    for (Collection<StoredNotice> notices : listed.asMap().values()) {
      List<String> same =
          notices.stream()
              .filter(it -> isSame(it, content.get(it.fileKey())))
              .map(StoredNotice::fileKey)
              .toList();
      known.addAll(same);
      hasWholeSource |= same.size() == notices.size();
    }
    return hasWholeSource && known.size() == rows.size();
  }

  private static boolean isSame(StoredNotice notice, @Nullable NoticeContent row) {
    boolean unknown =
        notice.state() == State.ERASED || requireNonNull(notice.origin()).sourceText() == null;
    return row != null && (unknown || row.inYear(null).equals(notice.sourceText().inYear(null)));
  }

  private long repeats(List<StoredNotice> notices) {
    Set<String> keys = notices.stream().map(StoredNotice::fileKey).collect(toSet());
    List<NoticeContent> earlier = notices.stream().map(StoredNotice::sourceText).toList();
    ListMultimap<String, NoticeContent> byDay = Multimaps.index(earlier, SourceGuesser::day);
    long onTheirDays =
        rows.stream()
            .filter(
                row ->
                    keys.contains(row.key())
                        || hasItsLike(row.content(), byDay.get(day(row.content()))))
            .count();
    return Math.max(onTheirDays, movedTogether(earlier));
  }

  private boolean hasItsLike(NoticeContent content, List<NoticeContent> sameDay) {
    return (content.day() != null || content.text().length() > MIN_UNDATED_CHARS)
        && sameDay.stream()
            .takeWhile(any -> !similarity.isSpent())
            .anyMatch(
                it ->
                    mayShareReaders(content, it)
                        && similarity.of(content, it) >= TextSimilarity.ALIKE);
  }

  /**
   * How many rows have the same title in the same order, on a day nearby: exams that were put off.
   */
  private long movedTogether(List<NoticeContent> earlier) {
    Comparator<NoticeContent> order =
        comparing(SourceGuesser::day).thenComparing(NoticeContent::title);
    Set<String> inBoth =
        Sets.intersection(
            rows.stream().map(row -> row.content().title()).collect(toSet()),
            earlier.stream().map(NoticeContent::title).collect(toSet()));
    return Streams.zip(
            rows.stream()
                .map(SourceRow::content)
                .filter(it -> inBoth.contains(it.title()))
                .sorted(order),
            earlier.stream().filter(it -> inBoth.contains(it.title())).sorted(order),
            (row, it) ->
                row.title().equals(it.title())
                    && RevisedRowMatcher.isNear(row, it)
                    && mayShareReaders(row, it))
        .filter(same -> same)
        .count();
  }

  private static boolean mayShareReaders(NoticeContent one, NoticeContent other) {
    return Audience.of(one).equals(Audience.of(other))
        || Audience.of(one).isEveryone()
        || Audience.of(other).isEveryone();
  }

  private static String day(NoticeContent content) {
    return Objects.toString(content.day(), "");
  }
}
