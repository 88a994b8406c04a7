package org.asunani.student.search;

import com.google.common.primitives.ImmutableIntArray;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.asunani.notice.Notice;
import org.asunani.student.dates.DayKeys;
import org.asunani.student.dates.NoticeDays;
import org.asunani.text.Folding;

/**
 * Finds the passages that concern a day, by their notice's own days and the dates in their text.
 */
record DayIndex(Postings postings, List<Period> periods, int passages) {
  // How surely a passage concerns the day, in hundredths.
  private static final int OWN_DAY = 100;
  private static final int WRITTEN = 90;
  private static final int IN_OWN_DAYS = 70;
  private static final int IN_WRITTEN_RANGE = 60;
  private static final int IN_LONG_PERIOD = 30;

  private static final int LONG_PERIOD_DAYS = 14;

  /** What is left of that where the text says "every Wednesday", or gives no hint of a year. */
  private static final float RECURRING = 0.6f;

  private record Period(int passage, long first, long last) {}

  /** From 0 to 1 for each passage. Later days of the list count a little less. */
  float[] scores(List<LocalDate> days) {
    float[] scores = new float[passages];
    float factor = 0.01f;
    for (LocalDate day : days) {
      postings.raise(scores, DayKeys.exact(day), factor);
      postings.raise(scores, DayKeys.withWeekday(day), factor);
      postings.raise(scores, DayKeys.yearly(day), factor * RECURRING);
      postings.raise(scores, DayKeys.weekly(day), factor * RECURRING);
      long epochDay = day.toEpochDay();
      for (Period period : periods) {
        if (period.first() <= epochDay && epochDay <= period.last()) {
          int sure =
              period.last() - period.first() > LONG_PERIOD_DAYS ? IN_LONG_PERIOD : IN_OWN_DAYS;
          scores[period.passage()] = Math.max(scores[period.passage()], factor * sure);
        }
      }
      factor *= 0.98f;
    }
    return scores;
  }

  /** Above 0 for passages that surely name one of the days from this one on; sooner is higher. */
  float[] coming(LocalDate from, int days) {
    float[] scores = new float[passages];
    for (int i = 0; i < days; i++) {
      LocalDate day = from.plusDays(i);
      postings.raise(scores, DayKeys.exact(day), 1f / (i + 1));
      postings.raise(scores, DayKeys.withWeekday(day), 1f / (i + 1));
    }
    return scores;
  }

  /** Above 0, and at most 1, for passages that have one of these {@link DayKeys}. */
  float[] having(Set<Integer> keys) {
    float[] scores = new float[passages];
    keys.forEach(key -> postings.raise(scores, key, 0.01f));
    return scores;
  }

  long bytes() {
    return postings.bytes() + 36L * periods.size() + (long) Integer.BYTES * passages;
  }

  /** {@code firstPassage} has the number of each notice's first passage, and then their count. */
  static DayIndex of(List<ParsedNotice> notices, int[] firstPassage) {
    var postings = new Postings.Builder((count, surest) -> surest);
    var periods = new ArrayList<Period>();
    for (int n = 0; n < notices.size(); n++) {
      int[] named = notices.get(n).days.triples;
      for (int i = 0; i < named.length; i += 3) {
        postings.add(named[i], firstPassage[n] + named[i + 1], named[i + 2]);
      }
      LocalDate first = notices.get(n).notice.firstDay();
      LocalDate last = notices.get(n).notice.lastDay();
      if (first != null && last != null && last.isAfter(first)) {
        periods.add(new Period(firstPassage[n], first.toEpochDay(), last.toEpochDay()));
      }
    }
    int passages = firstPassage[notices.size()];
    int[] sameNumbers = IntStream.range(0, passages).toArray();
    return new DayIndex(
        new Postings(List.of(postings.build()), List.of(sameNumbers)),
        List.copyOf(periods),
        passages);
  }

  /** The days that one notice concerns or names. */
  static final class Named {
    /** Of a dated notice: the last of them, counted from 1970. */
    final long last;

    /** A day's key, a passage of the notice, and how surely that concerns the day. */
    private final int[] triples;

    Named(Notice notice, List<Passage> passages, ZoneId zone) {
      var all = ImmutableIntArray.builder();
      var surest = new HashMap<Integer, Integer>();
      NoticeDays.Sink sink =
          (key, inRange) -> surest.merge(key, inRange ? IN_WRITTEN_RANGE : WRITTEN, Math::max);
      LocalDate firstDay = notice.firstDay();
      LocalDate lastDay = notice.lastDay();
      if (firstDay != null && lastDay != null) {
        surest.put(DayKeys.exact(lastDay), WRITTEN);
        surest.put(DayKeys.exact(firstDay), OWN_DAY);
      }
      if (notice.due() != null) {
        surest.put(DayKeys.exact(notice.due()), OWN_DAY);
      }
      long latest = lastDay == null ? 0 : lastDay.toEpochDay();
      var written = new NoticeDays(notice, zone);
      written.read(Folding.fold(notice.title()), sink);
      for (int p = 0; p < passages.size(); p++) {
        written.read(Folding.fold(passages.get(p).in(notice)), sink);
        for (var day : surest.entrySet()) {
          all.add(day.getKey()).add(p).add(day.getValue());
          latest = DayKeys.isExact(day.getKey()) ? Math.max(latest, day.getKey()) : latest;
        }
        surest.clear();
      }
      last = latest;
      triples = all.build().toArray();
    }

    long bytes() {
      return (long) Integer.BYTES * triples.length;
    }
  }
}
