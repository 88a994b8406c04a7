package org.asunani.student.dates;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.asunani.dates.Mention;
import org.asunani.dates.Mention.Kind;
import org.asunani.dates.Mention.Word;
import org.asunani.dates.Mention.Written;
import org.asunani.dates.Mentions;
import org.asunani.notice.Notice;
import org.jspecify.annotations.Nullable;

/**
 * Reads the days that one notice's text names. Give it the title and then the passages in order,
 * since "22日" takes its month from what came before.
 */
public final class NoticeDays {
  /** Takes one of the {@link DayKeys}, and whether that day only lies between two written ones. */
  public interface Sink {
    void day(int key, boolean inRange);
  }

  private static final int MAX_RANGE_DAYS = 62;

  /** Stands in for an unknown year, which never reaches a key. A leap year has every date. */
  private static final LocalDate ANY_YEAR = LocalDate.of(2000, 7, 1);

  private final @Nullable LocalDate posted;
  private final @Nullable LocalDate anchor;

  /** The last date read, or else the notice's own day. */
  private @Nullable LocalDate latest;

  private boolean yearKnown;
  private int latestWeekday;

  public NoticeDays(Notice notice, ZoneId zone) {
    posted = notice.shownFrom() == null ? null : LocalDate.ofInstant(notice.shownFrom(), zone);
    latest = notice.content().day();
    yearKnown = latest != null;
    if (latest != null || posted != null) {
      anchor = latest != null ? latest : posted;
    } else {
      // What a notice speaks of mostly lies in the months before it is taken down.
      anchor = notice.shownUntil() == null ? null : notice.shownUntil().minusMonths(4);
    }
  }

  public void read(String folded, Sink sink) {
    boolean every = false;
    int previousEnd = 0;
    for (Mention mention : Mentions.in(folded)) {
      boolean listGoesOn = every && mention.start() - previousEnd <= " and ".length();
      if (mention instanceof Written date) {
        read(date, sink);
      } else if (mention instanceof Word word) {
        read(word, listGoesOn, sink);
        every = word.kind() == Kind.EVERY || (listGoesOn && word.kind() == Kind.WEEKDAY);
      }
      previousEnd = mention.end();
    }
  }

  private void read(Word word, boolean every, Sink sink) {
    // In a notice with no day of its own, "水曜は部活なし" is a standing rule.
    boolean standing = word.kind() == Kind.WEEKDAY && (every || latest == null);
    if (standing || word.kind() == Kind.WEEKLY) {
      sink.day(DayKeys.weekly(word.value()), false);
    } else if (word.kind() == Kind.DAY && posted != null) {
      sink.day(DayKeys.exact(posted.plusDays(word.value())), false);
    }
  }

  private void read(Written date, Sink sink) {
    LocalDate opening = date.endsRange() ? latest : null;
    int openingWeekday = latestWeekday;
    if (date.month() != 0) {
      yearKnown = date.year() != 0 || anchor != null || (opening != null && yearKnown);
    }
    List<LocalDate> readings = readings(date, opening);
    if (readings.isEmpty()) {
      return;
    }
    LocalDate day = readings.get(0);
    latest = day;
    latestWeekday = date.weekday();
    if (date.day() == 0) {
      return;
    }
    sink.day(key(day, date.weekday()), false);
    if (date.eitherOrder() && !yearKnown) {
      sink.day(
          DayKeys.yearly(/* month= */ date.day(), /* day= */ date.month(), date.weekday()), false);
    }
    if (opening != null && day.isBefore(opening.plusDays(MAX_RANGE_DAYS))) {
      for (int i = 1; opening.plusDays(i).isBefore(day); i++) {
        int weekday = openingWeekday == 0 ? 0 : (openingWeekday + i - 1) % 7 + 1;
        sink.day(key(opening.plusDays(i), weekday), true);
      }
    }
  }

  private List<LocalDate> readings(Written date, @Nullable LocalDate opening) {
    // A weekday cannot choose among years that are made up.
    int weekday = yearKnown ? date.weekday() : 0;
    LocalDate near = opening != null ? opening : anchor != null ? anchor : ANY_YEAR;
    if (date.day() == 0) {
      return Written.of(date.year(), date.month(), 1, 0, 0).readingsNear(near);
    }
    if (date.month() != 0) {
      return date.on(weekday, 0, 0).readingsNear(near);
    }
    return latest == null
        ? List.of()
        : date.on(weekday, 0, 0).readingsNear(dayInList(date, latest));
  }

  /** A list of days stays in its month, unless it wraps round, as in 30日, 31日, 1日. */
  private static LocalDate dayInList(Written date, LocalDate latest) {
    boolean wraps = date.day() < latest.getDayOfMonth() - 20 || date.endsRange();
    return wraps ? latest : latest.withDayOfMonth(Math.min(date.day(), latest.lengthOfMonth()));
  }

  private int key(LocalDate day, int weekday) {
    return yearKnown
        ? DayKeys.exact(day)
        : DayKeys.yearly(day.getMonthValue(), day.getDayOfMonth(), weekday);
  }
}
