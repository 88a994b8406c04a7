package org.asunani.student.search;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.asunani.day.SchoolCalendar;
import org.asunani.notice.Notice;
import org.asunani.notice.Timetable;
import org.asunani.notice.Visibility;
import org.asunani.rendering.Original;
import org.asunani.rendering.Rendering;
import org.asunani.student.dates.DayKeys;
import org.asunani.student.dates.NoticeDays;
import org.asunani.text.Folding;

/**
 * The index of all of one school's notices. It knows no clock, so it can be shared and kept until a
 * notice changes. Notices come out of it only through {@link #seenBy}.
 */
public final class SchoolNotices {
  /** A notice's records, dates, string headers and places in the lists below. */
  private static final int BYTES_PER_NOTICE = 456;

  private static final int BYTES_PER_PASSAGE = 36;

  private final ZoneId zone;

  /** In order of key, so that nothing depends on the order in which they were read. */
  final List<Notice> notices;

  final Map<String, Integer> numberOfKey = new HashMap<>();
  final List<Passage> passages = new ArrayList<>();

  /** Notice n has the passages from {@code firstPassage[n]} up to {@code firstPassage[n + 1]}. */
  final int[] firstPassage;

  final WordIndex words;
  final RenderingIndex renderings;
  final DayIndex days;
  final List<Ties.Link> ties = new ArrayList<>();
  final List<Ties.Link> guesses;

  /**
   * For a dated notice, the last day that it concerns or that its text names, counted from 1970.
   */
  final long[] lastDays;

  /** For a dated notice, about how many like it there are. */
  final int[] seriesLengths;

  final UsualOrders usualOrders = new UsualOrders();

  final int[] pinned;

  /** Earliest first. */
  final int[] dated;

  /** Those for one class first, then those that will be taken down, then the shortest. */
  final int[] undated;

  private SchoolNotices(List<Notice> all, Rendered rendered, ZoneId zone) {
    this.zone = zone;
    notices = all.stream().sorted(comparing(Notice::key)).toList();
    lastDays = new long[notices.size()];
    firstPassage = new int[notices.size() + 1];
    for (int n = 0; n < notices.size(); n++) {
      numberOfKey.put(notices.get(n).key(), n);
      passages.addAll(Passage.cut(n, notices.get(n).body()));
      firstPassage[n + 1] = passages.size();
    }

    var wordsBuilder = new WordIndex.Builder(passages.size());
    var daysBuilder = new DayIndex.Builder();
    for (int n = 0; n < notices.size(); n++) {
      read(n, wordsBuilder, daysBuilder);
      Integer original = numberOfKey.get(notices.get(n).corrects());
      if (original != null) {
        ties.add(new Ties.Link(n, original));
      }
    }
    words = wordsBuilder.build();
    renderings = index(rendered);
    days = daysBuilder.build(passages.size());
    guesses = new Corrections(notices, passages, words, days, zone).guesses();
    seriesLengths =
        notices.stream()
            .mapToInt(n -> n.firstDay() == null ? 0 : words.seriesLength(Folding.fold(n.title())))
            .toArray();

    pinned = numbers(Notice::pinned, comparing(Notice::key));
    dated = numbers(n -> n.firstDay() != null, comparing(n -> requireNonNull(n.firstDay())));
    undated =
        numbers(
            n -> n.firstDay() == null,
            comparing((Notice n) -> n.className() == null && n.yearGroup() == null)
                .thenComparing(n -> n.shownUntil() == null)
                .thenComparingInt(n -> n.body().length()));
  }

  /** Takes every notice that is not withdrawn, whoever it is for and whenever it is shown. */
  public static SchoolNotices index(List<Notice> notices, Rendered rendered, ZoneId zone) {
    return new SchoolNotices(notices, rendered, zone);
  }

  /** What the class may see at this moment. Cheap: make one for each request. */
  public ClassNotices seenBy(
      Visibility.Reader reader, SchoolCalendar calendar, Timetable timetable, Instant now) {
    LocalDateTime local = LocalDateTime.ofInstant(now, zone);
    var visible = new Visible(this, reader, now, local.toLocalDate());
    return new ClassNotices(visible, reader, calendar.of(reader.schoolClass(), timetable), local);
  }

  /** An estimate of the memory that this holds, the notices' text included. */
  public long bytes() {
    long text = 0;
    for (Notice notice : notices) {
      text += 2L * (notice.key().length() + notice.title().length() + notice.body().length());
    }
    return text
        + (long) BYTES_PER_NOTICE * (notices.size() + 1)
        + (long) BYTES_PER_PASSAGE * passages.size()
        + words.bytes()
        + renderings.bytes()
        + days.bytes();
  }

  /** Whether every day that the notice concerns or names is over. A pinned one stays current. */
  boolean hasPassed(int number, LocalDate today) {
    Notice notice = notices.get(number);
    return notice.lastDay() != null && !notice.pinned() && lastDays[number] < today.toEpochDay();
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

  private void read(int number, WordIndex.Builder words, DayIndex.Builder days) {
    Notice notice = notices.get(number);
    String title = Folding.fold(notice.title());
    var written = new NoticeDays(notice, zone);
    days.addOwnDays(firstPassage[number], notice);
    LocalDate last = notice.lastDay();
    lastDays[number] = last == null ? 0 : last.toEpochDay();
    written.read(title, notingLastDay(number, days.writtenIn(firstPassage[number])));
    for (int p = firstPassage[number]; p < firstPassage[number + 1]; p++) {
      Passage passage = passages.get(p);
      String text = Folding.fold(notice.body().substring(passage.start(), passage.end()));
      words.add(p, title, text);
      if (last != null) {
        words.addDatedTitle(p, Terms.telling(title));
      }
      written.read(text, notingLastDay(number, days.writtenIn(p)));
    }
  }

  private RenderingIndex index(Rendered rendered) {
    var builder = new RenderingIndex.Builder(passages.size());
    for (int p = 0; p < passages.size(); p++) {
      Passage passage = passages.get(p);
      Notice notice = notices.get(passage.notice());
      List<Rendering> its = rendered.notices().get(Original.of(notice));
      if (its != null) {
        String text = notice.body().substring(passage.start(), passage.end());
        double length = notice.body().length();
        builder.add(
            p,
            Folding.fold(notice.title() + "\n" + text),
            notice.lastDay() != null,
            its,
            length == 0 ? 0 : passage.start() / length,
            length == 0 ? 1 : passage.end() / length);
      }
    }
    return builder.build(words, rendered.days());
  }

  private NoticeDays.Sink notingLastDay(int number, NoticeDays.Sink sink) {
    return (key, inRange) -> {
      sink.day(key, inRange);
      if (DayKeys.isExact(key)) {
        lastDays[number] = Math.max(lastDays[number], key);
      }
    };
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
