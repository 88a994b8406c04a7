package org.asunani.staff.calendar.dayoff;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.asunani.day.Closure;
import org.asunani.notice.Notice;
import org.asunani.staff.base.input.Typed;
import org.asunani.staff.calendar.dayoff.DayOffRow.Edge;
import org.asunani.staff.school.Audience;

/** Joins the rows that speak of one break or closure, such as 冬季休業開始 and 冬季休業終了. */
public final class PlanDaysOff {
  /** A school that is open again after longer than this has had a term in between. */
  private static final int MAX_DAYS_TO_RESUMPTION = 60;

  /** Days off, and the keys of the rows that tell of them, the earliest first. */
  public record Found(DaysOff days, List<String> keys) {}

  private final Function<String, Optional<Audience>> audiences;
  private final Predicate<LocalDate> isHoliday;

  /** {@code audiences} knows the school's classes and year groups, however they are spelled. */
  public PlanDaysOff(
      Function<String, Optional<Audience>> audiences, Predicate<LocalDate> isHoliday) {
    this.audiences = audiences;
    this.isHoliday = isHoliday;
  }

  /** By their first day. What lies wholly on national holidays is off already, and left out. */
  public List<Found> in(Collection<Notice> rows) {
    List<Notice> dated = rows.stream().filter(row -> row.firstDay() != null).toList();
    SetMultimap<Audience, LocalDate> resumptions = HashMultimap.create();
    for (Notice row : dated) {
      if (DayOffWords.RESUMPTION.matcher(Typed.plain(row.title())).find()) {
        resumptions.put(Audience.of(row), requireNonNull(row.firstDay()));
      }
    }
    return dated.stream()
        .flatMap(row -> new DayOffReader(row, audiences).read().stream())
        .sorted(comparing(DayOffRow::firstDay).thenComparing(DayOffRow::key))
        .collect(groupingBy(DayOffRow::subject))
        .values()
        .stream()
        .flatMap(rowsOff -> runs(rowsOff, resumptions).stream())
        .filter(found -> fitsAClosure(found.days()) && !found.days().days().allMatch(isHoliday))
        .sorted(
            comparing((Found found) -> found.days().firstDay())
                .thenComparing(found -> found.keys().get(0)))
        .toList();
  }

  private List<Found> runs(List<DayOffRow> rowsOff, SetMultimap<Audience, LocalDate> resumptions) {
    List<Found> runs = new ArrayList<>();
    int next = 0;
    while (next < rowsOff.size()) {
      DayOffRow first = rowsOff.get(next);
      Optional<LocalDate> resumes =
          first.season() == null ? Optional.empty() : resumption(first.days(), resumptions);
      List<String> keys = new ArrayList<>();
      LocalDate last = first.days().lastDay();
      boolean open = false;
      do {
        DayOffRow each = rowsOff.get(next++);
        keys.add(each.key());
        last = Comparators.max(last, each.days().lastDay());
        open = each.edge() == Edge.START || (open && each.edge() != Edge.END);
      } while (next < rowsOff.size() && continues(first, last, open, resumes, rowsOff.get(next)));
      if (open && resumes.isPresent()) {
        last = Comparators.max(last, resumes.get().minusDays(1));
      }
      DaysOff days = first.days();
      runs.add(new Found(new DaysOff(days.audience(), days.firstDay(), last, days.reason()), keys));
    }
    return runs;
  }

  private boolean continues(
      DayOffRow first, LocalDate last, boolean open, Optional<LocalDate> resumes, DayOffRow next) {
    LocalDate day = next.firstDay();
    if (!day.isAfter(last.plusDays(1))) {
      return true;
    }
    if (first.season() == null
        || next.edge() == Edge.START
        || day.isAfter(first.firstDay().plusDays(DayOffReader.REACH_DAYS))
        || resumes.filter(day::isAfter).isPresent()) {
      return false;
    }
    // A plan that has a row for each day of a break often leaves out those that are off anyway.
    return open
        || next.edge() == Edge.END
        || last.plusDays(1).datesUntil(day).allMatch(isHoliday.or(PlanDaysOff::isWeekend));
  }

  private static Optional<LocalDate> resumption(
      DaysOff start, SetMultimap<Audience, LocalDate> resumptions) {
    return Stream.iterate(start.lastDay().plusDays(1), day -> day.plusDays(1))
        .takeWhile(day -> !day.isAfter(start.firstDay().plusDays(MAX_DAYS_TO_RESUMPTION)))
        .filter(
            day ->
                resumptions.containsEntry(Audience.EVERYONE, day)
                    || resumptions.containsEntry(start.audience(), day))
        .findFirst();
  }

  private static boolean fitsAClosure(DaysOff days) {
    return days.length() <= Closure.MAX_DAYS && days.reason().length() <= Closure.MAX_REASON_CHARS;
  }

  private static boolean isWeekend(LocalDate day) {
    return day.getDayOfWeek() == DayOfWeek.SATURDAY || day.getDayOfWeek() == DayOfWeek.SUNDAY;
  }
}
