package org.asunani.student.search;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.notice.Visibility;
import org.jspecify.annotations.Nullable;

/**
 * All of one school's notices and their days, which is what days and lists need. Search needs a
 * {@link TextIndex} too. It knows no clock and never changes, so it can be shared. Notices come out
 * of it only through {@link #seenBy}.
 */
public final class SchoolNotices {
  /** A notice's places in the lists below. */
  private static final int BYTES_PER_NOTICE = 24;

  final ZoneId zone;

  /** In order of key, so that nothing depends on the order in which they were read. */
  final List<ParsedNotice> parsed;

  final List<Notice> notices;
  final List<Passage> passages = new ArrayList<>();

  /** Notice n has the passages from {@code firstPassage[n]} up to {@code firstPassage[n + 1]}. */
  final int[] firstPassage;

  /** By passage. */
  final int[] noticeOf;

  final DayIndex days;
  final List<TieGraph.Edge> ties = new ArrayList<>();
  final int[] pinned;

  /** Earliest first. */
  final int[] dated;

  /** Those for one class first, then those that will be taken down, then the shortest. */
  final int[] undated;

  private SchoolNotices(List<ParsedNotice> all, ZoneId zone) {
    this.zone = zone;
    parsed = all.stream().sorted(comparing(each -> each.notice.key())).toList();
    notices = parsed.stream().map(each -> each.notice).toList();
    firstPassage = new int[notices.size() + 1];
    for (int n = 0; n < notices.size(); n++) {
      passages.addAll(parsed.get(n).passages);
      firstPassage[n + 1] = passages.size();
    }
    noticeOf = new int[passages.size()];
    for (int n = 0; n < notices.size(); n++) {
      Arrays.fill(noticeOf, firstPassage[n], firstPassage[n + 1], n);
      String corrects = notices.get(n).corrects();
      Integer original = corrects == null ? null : numberOf(corrects);
      if (original != null) {
        ties.add(new TieGraph.Edge(n, original));
      }
    }
    days = DayIndex.of(parsed, firstPassage);
    pinned = numbers(Notice::pinned, comparing(Notice::key));
    dated =
        numbers(n -> n.content().day() != null, comparing(n -> requireNonNull(n.content().day())));
    undated =
        numbers(
            n -> n.content().day() == null,
            comparing((Notice n) -> n.className() == null && n.yearGroup() == null)
                .thenComparing(n -> n.shownUntil() == null)
                .thenComparingInt(n -> n.body().length()));
  }

  public static SchoolNotices none(ZoneId zone) {
    return new SchoolNotices(List.of(), zone);
  }

  /** The keys that this lacks, or has in another version. */
  public List<String> changedAmong(Map<String, Long> versions) {
    var changed = new HashMap<>(versions);
    parsed.forEach(each -> changed.remove(each.notice.key(), each.version));
    return List.copyOf(changed.keySet());
  }

  /**
   * The school after a change. Only the changed notices are parsed.
   *
   * @param versions by key, of every notice that is not withdrawn, whoever it is for
   * @param changed the notices that {@link #changedAmong} named, each with when it was updated
   */
  public SchoolNotices with(Map<String, Long> versions, Map<Notice, Instant> changed) {
    var all = new ArrayList<ParsedNotice>();
    for (ParsedNotice each : parsed) {
      if (Objects.equals(versions.get(each.notice.key()), each.version)) {
        all.add(each);
      }
    }
    changed.forEach(
        (notice, at) ->
            all.add(
                new ParsedNotice(notice, requireNonNull(versions.get(notice.key())), at, zone)));
    return new SchoolNotices(all, zone);
  }

  /** What the class may see at this moment, without search. Cheap: make one for each request. */
  public ClassNotices seenBy(
      Visibility.Reader reader, SchoolCalendar calendar, Timetable timetable, Instant now) {
    return seenBy(reader, calendar, timetable, now, null);
  }

  ClassNotices seenBy(
      Visibility.Reader reader,
      SchoolCalendar calendar,
      Timetable timetable,
      Instant now,
      @Nullable TextIndex text) {
    LocalDateTime local = LocalDateTime.ofInstant(now, zone);
    var visible = new Visible(this, text, reader, now, local.toLocalDate());
    return new ClassNotices(visible, reader, calendar.of(reader.schoolClass(), timetable), local);
  }

  /** An estimate of the memory that this holds, the notices' text included. */
  public long bytes() {
    return parsed.stream().mapToLong(each -> each.bytes() + BYTES_PER_NOTICE).sum()
        + 2L * Integer.BYTES * passages.size()
        + days.bytes();
  }

  /** The part of {@link #bytes} that the other does not share. */
  long bytesBeside(SchoolNotices other) {
    if (other.equals(this)) {
      return 0;
    }
    Set<ParsedNotice> shared = Set.copyOf(other.parsed);
    return bytes() - parsed.stream().filter(shared::contains).mapToLong(ParsedNotice::bytes).sum();
  }

  @Nullable Integer numberOf(String key) {
    int number = Collections.binarySearch(Lists.transform(notices, Notice::key), key);
    return number < 0 ? null : number;
  }

  /**
   * For a dated notice, the last day that it concerns or that its text names, counted from 1970.
   */
  long lastDay(int number) {
    return parsed.get(number).days.last;
  }

  /** Whether every day that the notice concerns or names is over. A pinned one stays current. */
  boolean hasPassed(int number, LocalDate today) {
    Notice notice = notices.get(number);
    return notice.content().finalDay() != null
        && !notice.pinned()
        && lastDay(number) < today.toEpochDay();
  }

  /** The notice's passage with the highest score; its first, if none has one. */
  int bestPassage(int notice, float[] scores) {
    int best = firstPassage[notice];
    for (int p = best + 1; p < firstPassage[notice + 1]; p++) {
      best = scores[p] > scores[best] ? p : best;
    }
    return best;
  }

  void scale(int notice, float[] scores, float factor) {
    for (int p = firstPassage[notice]; p < firstPassage[notice + 1]; p++) {
      scores[p] *= factor;
    }
  }

  private int[] numbers(Predicate<Notice> wanted, Comparator<Notice> order) {
    return IntStream.range(0, notices.size())
        .filter(n -> wanted.test(notices.get(n)))
        .boxed()
        .sorted(comparing(notices::get, order))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
