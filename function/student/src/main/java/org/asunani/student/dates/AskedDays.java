package org.asunani.student.dates;

import static java.time.DayOfWeek.MONDAY;
import static java.time.DayOfWeek.SATURDAY;
import static java.time.DayOfWeek.SUNDAY;
import static java.time.temporal.TemporalAdjusters.next;
import static java.time.temporal.TemporalAdjusters.nextOrSame;
import static java.time.temporal.TemporalAdjusters.previous;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.asunani.dates.Mention;
import org.asunani.dates.Mention.Kind;
import org.asunani.dates.Mention.Word;
import org.asunani.dates.Mention.Written;
import org.asunani.dates.Mentions;
import org.asunani.text.Folding;
import org.jspecify.annotations.Nullable;

/**
 * The days that a question is about. Where people disagree, as on "next Friday", it holds each
 * reading: a notice too many costs little, and a missing one is a wrong answer.
 *
 * @param days likeliest first
 * @param otherWords the folded question without words such as "tomorrow", which say nothing of its
 *     subject
 */
public record AskedDays(List<LocalDate> days, String otherWords) {
  static final int MAX_DAYS = 31;

  /** Until this hour, a student who has not yet slept calls today "tomorrow". */
  private static final int NIGHT_ENDS_HOUR = 4;

  /** A second reading of a written date is kept if it is at most this far away. */
  private static final int LIKELY_DAYS = 31;

  /** Whether "tomorrow" may still mean the day that has just begun. */
  public static boolean isNight(LocalDateTime now) {
    return now.getHour() < NIGHT_ENDS_HOUR;
  }

  /**
   * Reads a question.
   *
   * @param now in the school's time zone
   * @param before the days that the conversation was about until now
   */
  public static AskedDays in(
      String question, LocalDateTime now, LocalDate nextSchoolDay, List<LocalDate> before) {
    String folded = Folding.fold(question);
    List<Mention> mentions = Mentions.in(folded);
    var collector = new DayCollector(mentions, now, nextSchoolDay, before);
    var otherWords = new StringBuilder(folded);
    for (int i = 0; i < mentions.size(); i++) {
      if (mentions.get(i) instanceof Written date) {
        collector.read(date, i);
      } else if (mentions.get(i) instanceof Word word && collector.read(word, i)) {
        otherWords.replace(word.start(), word.end(), " ".repeat(word.end() - word.start()));
      }
    }
    return new AskedDays(List.copyOf(collector.days), otherWords.toString());
  }

  private static final class DayCollector {
    /** Two mentions with no more than this between them, such as の or " da ", belong together. */
    private static final int NEIGHBOUR_CHARS = 4;

    final Set<LocalDate> days = new LinkedHashSet<>();
    private final List<Mention> mentions;
    private final LocalDate today;
    private final boolean night;
    private final LocalDate nextSchoolDay;
    private final List<LocalDate> before;
    private LocalDate lastWritten;

    DayCollector(
        List<Mention> mentions,
        LocalDateTime now,
        LocalDate nextSchoolDay,
        List<LocalDate> before) {
      this.mentions = mentions;
      this.today = now.toLocalDate();
      this.night = isNight(now);
      this.nextSchoolDay = nextSchoolDay;
      this.before = before;
      this.lastWritten = today;
    }

    /** Returns whether the word was about days alone. */
    boolean read(Word word, int i) {
      switch (word.kind()) {
        case DAY -> daysAhead(word.value());
        case SCHOOL_DAY -> add(nextSchoolDay);
        case WEEK_START -> add(today.with(next(MONDAY)));
        case MONTH_END -> {
          LocalDate last = YearMonth.from(today).plusMonths(word.value()).atEndOfMonth();
          addAll(last.minusDays(4), last);
        }
        case WEEKEND -> weekend(word.value(), i);
        case WEEKDAY, WEEKLY -> {
          weekday(DayOfWeek.of(word.value()), i);
          // By itself a weekday is also a word to look for: 金曜の時間割.
          return beside(i, Kind.WEEK) != null || beside(i, Kind.NEXT) != null;
        }
        case NEXT -> {
          return beside(i, Kind.WEEKDAY) != null;
        }
        case WEEK -> {
          if (beside(i, Kind.WEEKDAY) == null && beside(i, Kind.WEEKEND) == null) {
            week(word.value());
          }
        }
        case MONTH -> {
          if (!(neighbour(i, 1) instanceof Written)) {
            month(YearMonth.from(today).plusMonths(word.value()));
          }
        }
        default -> {
          return false;
        }
      }
      return true;
    }

    void read(Written date, int i) {
      if (date.day() == 0) {
        Written.of(date.year(), date.month(), 15, 0, 0).readingsNear(today).stream()
            .findFirst()
            .ifPresent(middle -> month(YearMonth.from(middle)));
        return;
      }
      Word month = beside(i, Kind.MONTH);
      if (month != null && date.month() == 0) {
        YearMonth named = YearMonth.from(today).plusMonths(month.value());
        if (named.isValidDay(date.day())) {
          add(named.atDay(date.day()));
        }
        return;
      }
      LocalDate near = date.endsRange() ? lastWritten : today;
      List<LocalDate> readings = date.readingsNear(near);
      if (readings.isEmpty()) {
        return;
      }
      lastWritten = readings.get(0);
      addAll(date.endsRange() && near.isBefore(lastWritten) ? near : lastWritten, lastWritten);
      if (!date.endsRange() && !lastWritten.equals(today)) {
        readings.stream()
            .filter(day -> date.distance(today, day) <= LIKELY_DAYS)
            .forEach(this::add);
      }
    }

    private void daysAhead(int count) {
      if (night && count > 0) {
        add(today.plusDays(count - 1));
      }
      add(today.plusDays(count));
      if (count == 1) {
        add(nextSchoolDay);
      }
    }

    private void weekday(DayOfWeek weekday, int i) {
      Word week = beside(i, Kind.WEEK);
      LocalDate coming = today.with(nextOrSame(weekday));
      if (week != null) {
        LocalDate named = today.with(weekday).plusWeeks(week.value());
        if (week.value() == 0 && weekIsOver()) {
          add(coming);
        }
        add(named);
        // For many, Sunday is the first day of the new week.
        if (week.value() > 0 && today.getDayOfWeek() == SUNDAY) {
          add(named.plusWeeks(1));
        }
      } else if (beside(i, Kind.LAST) != null) {
        add(today.with(previous(weekday)));
      } else if (beside(i, Kind.NEXT) != null) {
        add(today.with(next(weekday)));
        add(today.with(weekday).plusWeeks(1));
      } else {
        // "And on Friday?" stays in the week that was being talked about.
        if (!before.isEmpty() && !before.get(0).with(weekday).isBefore(today)) {
          add(before.get(0).with(weekday));
        }
        add(coming);
        add(today.with(next(weekday)));
      }
    }

    private void week(int ahead) {
      LocalDate monday = today.with(MONDAY).plusWeeks(ahead);
      boolean rollsOver = ahead == 0 && weekIsOver();
      addAll(ahead == 0 ? today : monday, monday.plusDays(rollsOver ? 11 : 6));
    }

    private void weekend(int ahead, int i) {
      Word week = beside(i, Kind.WEEK);
      int weeks = week != null ? week.value() : beside(i, Kind.LAST) != null ? -1 : ahead;
      LocalDate saturday = today.with(SATURDAY).plusWeeks(weeks);
      addAll(saturday, saturday.plusDays(1));
      if (beside(i, Kind.NEXT) != null || (weeks == 0 && today.getDayOfWeek() == SUNDAY)) {
        addAll(saturday.plusDays(7), saturday.plusDays(8));
      }
    }

    private void month(YearMonth month) {
      addAll(month.equals(YearMonth.from(today)) ? today : month.atDay(1), month.atEndOfMonth());
    }

    private boolean weekIsOver() {
      return today.getDayOfWeek().compareTo(SATURDAY) >= 0;
    }

    private @Nullable Word beside(int i, Kind kind) {
      if (neighbour(i, -1) instanceof Word word && word.kind() == kind) {
        return word;
      }
      return neighbour(i, 1) instanceof Word word && word.kind() == kind ? word : null;
    }

    private @Nullable Mention neighbour(int i, int side) {
      int left = Math.min(i, i + side);
      boolean close =
          left >= 0
              && left + 1 < mentions.size()
              && mentions.get(left + 1).start() - mentions.get(left).end() <= NEIGHBOUR_CHARS;
      return close ? mentions.get(i + side) : null;
    }

    private void addAll(LocalDate first, LocalDate last) {
      first.datesUntil(last.plusDays(1)).limit(MAX_DAYS).forEach(this::add);
    }

    private void add(LocalDate day) {
      if (days.size() < MAX_DAYS) {
        days.add(day);
      }
    }
  }
}
