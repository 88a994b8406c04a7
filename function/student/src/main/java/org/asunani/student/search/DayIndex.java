package org.asunani.student.search;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.asunani.notice.Notice;
import org.asunani.student.dates.DayKeys;
import org.asunani.student.dates.NoticeDays;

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
    return postings.bytes() + 36L * periods.size();
  }

  static final class Builder {
    private final Postings.Builder postings =
        new Postings.Builder((passage, count, surest) -> surest);
    private final List<Period> periods = new ArrayList<>();

    void addOwnDays(int passage, Notice notice) {
      LocalDate first = notice.firstDay();
      LocalDate last = notice.lastDay();
      if (first != null && last != null) {
        postings.add(DayKeys.exact(first), passage, OWN_DAY);
        if (last.isAfter(first)) {
          postings.add(DayKeys.exact(last), passage, WRITTEN);
          periods.add(new Period(passage, first.toEpochDay(), last.toEpochDay()));
        }
      }
    }

    NoticeDays.Sink writtenIn(int passage) {
      return (key, inRange) -> postings.add(key, passage, inRange ? IN_WRITTEN_RANGE : WRITTEN);
    }

    DayIndex build(int passages) {
      return new DayIndex(postings.build(), List.copyOf(periods), passages);
    }
  }
}
