package org.asunani.student.search;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Maps;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.notice.Visibility;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.jspecify.annotations.Nullable;

/**
 * What search needs beside a school's notices: the terms of their words and of their renderings. It
 * never changes. An {@link Update} makes the next one, which shares all that it can, and ranks
 * exactly as one made afresh would.
 */
public final class TextIndex {
  public static final TextIndex EMPTY =
      new TextIndex(SchoolNotices.none(ZoneOffset.UTC), List.of(), new long[0], Map.of());

  final SchoolNotices school;
  final WordIndex words;
  final RenderingIndex renderings;
  final List<TieGraph.Edge> guesses;

  /** For a passage of a dated notice, about how many notices like it there are. */
  final int[] seriesLengths;

  final UsualOrders usualOrders = new UsualOrders();

  private final List<Segment> segments;

  /** By notice, of the renderings that it was indexed with. */
  private final long[] renderingVersions;

  private TextIndex(
      SchoolNotices school,
      List<Segment> segments,
      long[] renderingVersions,
      Map<Original, RenderingIndex.DayTerms> days) {
    this.school = school;
    this.segments = segments;
    this.renderingVersions = renderingVersions;

    List<int[]> numbers = segments.stream().map(each -> each.numbers).toList();
    int passages = school.passages.size();
    words = new WordIndex(segments.stream().map(each -> each.own).toList(), numbers, passages);
    var rendered =
        new WordIndex(segments.stream().map(each -> each.rendered).toList(), numbers, passages);
    renderings = new RenderingIndex(words, rendered, days);
    seriesLengths = words.seriesLengths();
    guesses = new Corrections(school, words).guesses();
  }

  /**
   * Of notices that are not in a database, with all of their renderings. Only the terms of those
   * are kept, so search can neither show one nor put one in a prompt.
   *
   * @param renderings of the notices, and of any timetable days and closures' reasons
   */
  public static TextIndex of(
      List<Notice> notices, Map<Original, List<Rendering>> renderings, ZoneId zone) {
    Map<String, Long> versions = notices.stream().collect(toMap(Notice::key, notice -> 0L));
    var days = new HashSet<>(renderings.keySet());
    notices.forEach(notice -> days.remove(Original.of(notice)));
    var any = new StoredRenderings(1, 1, 1);
    Map<Long, StoredRenderings> stored =
        renderings.keySet().stream()
            .collect(toMap(text -> StoredRenderings.textId(text.hash()), text -> any));
    var school = SchoolNotices.none(zone).with(versions, Maps.toMap(notices, it -> Instant.EPOCH));
    return EMPTY.updateTo(school, days, stored, LocalDate.EPOCH).apply(renderings);
  }

  /**
   * Works out what must be indexed, and indexes nothing yet.
   *
   * @param dayTexts of timetable days and of closures' reasons
   * @param stored by {@link StoredRenderings#textId}
   */
  public Update updateTo(
      SchoolNotices next,
      Set<Original> dayTexts,
      Map<Long, StoredRenderings> stored,
      LocalDate today) {
    return new Update(next, List.copyOf(dayTexts), stored, today);
  }

  /** What the class may see and search at this moment. Cheap: make one for each request. */
  public ClassNotices seenBy(
      Visibility.Reader reader, SchoolCalendar calendar, Timetable timetable, Instant now) {
    return school.seenBy(reader, calendar, timetable, now, this);
  }

  /** An estimate of the memory that this adds to these notices, which may be newer than its own. */
  public long bytesBeside(SchoolNotices current) {
    return bytes() + school.bytesBeside(current);
  }

  long bytes() {
    long tables =
        segments.stream().mapToLong(each -> each.numbers.length).sum() + seriesLengths.length;
    return words.bytes()
        + renderings.bytes()
        + Integer.BYTES * tables
        + (long) Long.BYTES * renderingVersions.length;
  }

  /** The way from this index to that of the school as it is now. */
  public final class Update {
    private final SchoolNotices next;
    private final List<Original> dayTexts;

    /** For each notice, and then for each day. */
    private final List<StoredRenderings> chosen;

    private final List<Segment> kept;
    private final BitSet toIndex = new BitSet();

    private Update(
        SchoolNotices next,
        List<Original> dayTexts,
        Map<Long, StoredRenderings> stored,
        LocalDate today) {
      this.next = next;
      this.dayTexts = dayTexts;
      Stream<Long> ids =
          Stream.concat(
              next.parsed.stream().map(each -> each.textId),
              dayTexts.stream().map(day -> StoredRenderings.textId(day.hash())));
      chosen =
          RenderingBudget.within(
              ids.map(id -> stored.getOrDefault(id, StoredRenderings.NONE)).toList(),
              next.notices,
              today);
      int[] moved = newNumbers();
      List<Segment> all = segments.stream().map(each -> each.renumbered(moved)).toList();
      kept =
          Segment.worthKeeping(
              all, next.passages.size() - all.stream().mapToInt(each -> each.live).sum());
      toIndex.set(0, next.notices.size());
      for (Segment segment : kept) {
        Arrays.stream(segment.numbers)
            .filter(p -> p != Postings.GONE)
            .forEach(p -> toIndex.clear(next.noticeOf[p]));
      }
    }

    /** For each passage of this index. It is gone if its notice or its renderings have changed. */
    private int[] newNumbers() {
      int[] moved = new int[school.passages.size()];
      Arrays.fill(moved, Postings.GONE);
      // Both are in order of key.
      for (int was = 0, now = 0; was < school.notices.size() && now < next.notices.size(); ) {
        if (school.parsed.get(was).equals(next.parsed.get(now))
            && renderingVersions[was] == chosen.get(now).version()) {
          for (int p = school.firstPassage[was]; p < school.firstPassage[was + 1]; p++) {
            moved[p] = next.firstPassage[now] + p - school.firstPassage[was];
          }
        }
        int order = school.notices.get(was).key().compareTo(next.notices.get(now).key());
        was += order <= 0 ? 1 : 0;
        now += order >= 0 ? 1 : 0;
      }
      return moved;
    }

    /** The texts whose renderings {@link #apply} needs, and which of those. */
    public Map<Original, StoredRenderings> wanted() {
      var wanted = new HashMap<Original, StoredRenderings>();
      BinaryOperator<StoredRenderings> more =
          BinaryOperator.maxBy(comparing(StoredRenderings::bytes));
      toIndex.stream()
          .forEach(n -> wanted.merge(Original.of(next.notices.get(n)), chosen.get(n), more));
      for (int day = 0; day < dayTexts.size(); day++) {
        if (keptTerms(day) == null) {
          wanted.merge(dayTexts.get(day), ofDay(day), more);
        }
      }
      wanted.values().removeIf(each -> each.bytes() == 0);
      return wanted;
    }

    /** The size in UTF-8 of the notices that it will index, with their renderings. */
    public long bytes() {
      return toIndex.stream()
          .mapToLong(n -> next.parsed.get(n).textBytes() + chosen.get(n).bytes())
          .sum();
    }

    public TextIndex apply(Map<Original, List<Rendering>> read) {
      var all = new ArrayList<>(kept);
      all.addAll(
          Segment.of(
              next,
              toIndex,
              n ->
                  chosen
                      .get(n)
                      .among(read.getOrDefault(Original.of(next.notices.get(n)), List.of()))));
      var terms = new HashMap<Original, RenderingIndex.DayTerms>();
      for (int day = 0; day < dayTexts.size(); day++) {
        RenderingIndex.DayTerms same = keptTerms(day);
        List<Rendering> its = ofDay(day).among(read.getOrDefault(dayTexts.get(day), List.of()));
        if (same != null || !its.isEmpty()) {
          terms.put(
              dayTexts.get(day),
              same != null ? same : RenderingIndex.DayTerms.of(ofDay(day).version(), its));
        }
      }
      long[] versions =
          chosen.stream().limit(next.notices.size()).mapToLong(StoredRenderings::version).toArray();
      return new TextIndex(next, all, versions, terms);
    }

    private StoredRenderings ofDay(int day) {
      return chosen.get(next.notices.size() + day);
    }

    private RenderingIndex.@Nullable DayTerms keptTerms(int day) {
      RenderingIndex.DayTerms terms = renderings.days().get(dayTexts.get(day));
      return terms != null && terms.version() == ofDay(day).version() ? terms : null;
    }
  }
}
