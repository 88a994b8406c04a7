package org.asunani.staff.calendar.timetable.file;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.TemporalAdjusters.nextOrSame;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.MonthDay;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.date.DateInText;
import org.asunani.staff.files.date.DateParts;
import org.asunani.staff.files.date.DateParts.NamedMonth;
import org.asunani.staff.files.date.FileDates;
import org.asunani.staff.files.date.WrittenDate;
import org.asunani.staff.files.date.WrittenDate.PartialDate;
import org.asunani.text.DateWords;

/**
 * Gives a grid's headings their dates. The headings and titles leave a few days on which it could
 * begin. Exactly one of them must fit every heading.
 */
final class PlanDates {
  /** Longer than the winter break, and too short for a day of the month to come twice. */
  private static final int MAX_GAP_DAYS = 21;

  private final LocalDate today;
  private List<LocalDate> lastGrid = List.of();

  PlanDates(LocalDate today) {
    this.today = today;
  }

  /** One for each heading, or none if they are the weekdays of a usual week. */
  List<LocalDate> of(List<DayHeading> days, PlanTitles titles) {
    List<String> own = titles.takeNew();
    List<LocalDate> dates =
        days.stream().allMatch(day -> day.date().isEmpty())
            ? ofWeekdays(days, titles)
            : theOneThatFits(days, possible(days, titles.lines(), own));
    requireOneStretch(days, dates);
    if (!dates.isEmpty()) {
      requireInTitle(own, days.get(0), dates.get(0), titles);
      lastGrid = dates;
    }
    return dates;
  }

  /** For a table of weekdays that goes with the one week's plan above it. Otherwise none. */
  List<LocalDate> inLastGridsWeek(List<DayHeading> days) {
    boolean oneWeek =
        lastGrid.stream().map(date -> date.with(DayOfWeek.MONDAY)).distinct().count() == 1;
    return oneWeek && days.stream().allMatch(day -> day.date().isEmpty())
        ? days.stream()
            .map(day -> lastGrid.get(0).with(Objects.requireNonNull(day.weekday())))
            .toList()
        : List.of();
  }

  /** Wednesday the 10th and then Thursday the 18th are a file of which only a part was updated. */
  private static void requireOneStretch(List<DayHeading> days, List<LocalDate> dates) {
    for (int i = 1; i < dates.size(); i++) {
      LocalDate before = dates.get(i - 1);
      LocalDate date = dates.get(i);
      if (date.getDayOfWeek().compareTo(before.getDayOfWeek()) > 0
          && date.isAfter(before.plusWeeks(1))) {
        throw days.get(i).cell().refusal("grid.skips_a_week", before, date);
      }
    }
  }

  /**
   * Either the title or the table may be last week's. One range that fits is enough, since another
   * may be a test's.
   */
  private void requireInTitle(List<String> own, DayHeading day, LocalDate date, PlanTitles titles) {
    String other = "";
    for (String title : own.stream().filter(PlanTitles::namesAPlan).toList()) {
      for (MatchResult range : PlanTitles.datesIn(title)) {
        LocalDate first = weekFrom(title, range, titles).orElse(null);
        if (first == null || range.group(3) == null) {
          continue;
        }
        // A title for two weeks may stand over the second one's table too.
        if (Math.abs(DAYS.between(first, date)) <= 3
            || (first.isBefore(date) && endsBetween(range, date, first.plusWeeks(2)))) {
          return;
        }
        other = range.group().strip();
      }
    }
    if (!other.isEmpty()) {
      throw day.cell().refusal("grid.title_differs", other, date);
    }
  }

  /** A title's longer range, or its one date, tells only since when a usual week holds. */
  private List<LocalDate> ofWeekdays(List<DayHeading> days, PlanTitles titles) {
    Optional<String> oneWeek = titles.aboutOneWeek();
    for (String line : titles.lines()) {
      for (MatchResult range : PlanTitles.datesIn(line)) {
        LocalDate first = weekFrom(line, range, titles).orElse(null);
        if (first == null || (range.group(3) == null && !oneWeek.equals(Optional.of(line)))) {
          continue;
        }
        DayOfWeek said = DayHeading.weekdayIn(Objects.requireNonNullElse(range.group(2), ""));
        List<LocalDate> dates =
            days.stream()
                .map(day -> first.with(nextOrSame(Objects.requireNonNull(day.weekday()))))
                .toList();
        boolean begins = dates.get(0).equals(first) || first.getDayOfWeek() == DayOfWeek.SUNDAY;
        if (!begins || (said != null && said != first.getDayOfWeek())) {
          throw days.get(0).cell().refusal("grid.other_week", range.group().strip());
        }
        return dates;
      }
    }
    // A row of dates may stand apart from its weekdays.
    Optional<String> dated =
        oneWeek.or(
            () ->
                titles.lines().stream()
                    .limit(3)
                    .filter(line -> PlanTitles.datesIn(line).size() > 2)
                    .findFirst());
    if (dated.isPresent()) {
      throw days.get(0).cell().refusal("grid.needs_dates", FileText.shorten(dated.get(), 40));
    }
    return List.of();
  }

  /** A range's first day, unless it goes on for more than two weeks. */
  private Optional<LocalDate> weekFrom(String line, MatchResult range, PlanTitles titles) {
    return dayIn(line, range.group(1), titles.lines())
        .filter(first -> range.group(3) == null || endsBetween(range, first, first.plusWeeks(2)));
  }

  private static boolean endsBetween(MatchResult range, LocalDate earliest, LocalDate latest) {
    String last = range.group(3).replaceFirst("^(\\d\\d?)\\D{0,2}$", "$1日");
    return !earliest.isAfter(latest)
        && DateInText.between(last, earliest, latest, /* monthFirst= */ false).isPresent();
  }

  /** Each run of dates that the headings could mean, whatever their weekdays. */
  private List<List<LocalDate>> possible(
      List<DayHeading> days, List<String> titles, List<String> own) {
    int known =
        IntStream.range(0, days.size()).filter(i -> days.get(i).hasMonth()).min().orElse(-1);
    if (known >= 0) {
      return WrittenDate.parse(days.get(known).date()).stream()
          .flatMap(date -> date.readings().values().stream())
          .flatMap(date -> withYear(date, titles).stream())
          .distinct()
          .flatMap(date -> runs(days, date.minusDays(known + 3L), date).stream())
          .toList();
    }
    if (!lastGrid.isEmpty() && DateParts.monthIn(own).isEmpty()) {
      return runs(days, lastGrid.get(0), lastGrid.get(0).plusDays(MAX_GAP_DAYS));
    }
    // A whole date tells when the plan begins, or when it was written.
    Optional<LocalDate> written =
        titles.stream()
            .flatMap(
                line ->
                    PlanTitles.datesIn(line).stream()
                        .flatMap(date -> dayIn(line, date.group(1), titles).stream()))
            .findFirst();
    // February's issue may have the first week of March.
    String issue = written.isPresent() ? "月号" : "";
    Optional<NamedMonth> month =
        DateParts.monthIn(
            titles.stream().map(line -> PlanTitles.withoutDates(line.replace(issue, ""))).toList());
    Optional<LocalDate> middle =
        month.flatMap(
            it -> withYear(new PartialDate(it.year(), MonthDay.of(it.month(), 15)), titles));
    return written
        .map(day -> runs(days, day.minusDays(6), day.plusDays(MAX_GAP_DAYS)))
        .or(() -> middle.map(day -> runs(days, day.minusDays(28), day.plusDays(16))))
        .stream()
        .flatMap(List::stream)
        .filter(
            run ->
                month.isEmpty()
                    || run.stream().anyMatch(day -> day.getMonth() == month.get().month()))
        .toList();
  }

  private static List<LocalDate> theOneThatFits(List<DayHeading> days, List<List<LocalDate>> runs) {
    List<List<LocalDate>> fitting =
        runs.stream().distinct().filter(run -> wrongWeekday(days, run).isEmpty()).toList();
    if (fitting.size() == 1) {
      return fitting.get(0);
    }
    if (fitting.isEmpty() && runs.stream().distinct().count() == 1) {
      throw wrongWeekday(days, runs.get(0)).orElseThrow();
    }
    SheetCell first = days.get(0).cell();
    throw first.refusal("grid.unclear_dates", first.excerpt());
  }

  private static Optional<Refusal> wrongWeekday(List<DayHeading> days, List<LocalDate> dates) {
    for (int i = 0; i < days.size(); i++) {
      DayOfWeek said = days.get(i).weekday();
      if (said != null && said != dates.get(i).getDayOfWeek()) {
        String name = DateWords.inKanji(said) + " / " + DateWords.abbreviation(said);
        return Optional.of(days.get(i).cell().refusal("grid.wrong_weekday", dates.get(i), name));
      }
    }
    return Optional.empty();
  }

  /** Those that begin between two days. Each later heading is the next day that it can be. */
  private static List<List<LocalDate>> runs(
      List<DayHeading> days, LocalDate earliest, LocalDate latest) {
    List<List<LocalDate>> runs = new ArrayList<>();
    for (LocalDate first : matching(days.get(0), earliest, latest).toList()) {
      List<LocalDate> run = new ArrayList<>(List.of(first));
      for (int i = 1; i < days.size() && run.size() == i; i++) {
        LocalDate last = run.get(i - 1);
        matching(days.get(i), last, last.plusDays(MAX_GAP_DAYS)).limit(1).forEach(run::add);
      }
      if (run.size() == days.size()) {
        runs.add(run);
      }
    }
    return runs;
  }

  private static Stream<LocalDate> matching(DayHeading day, LocalDate earliest, LocalDate latest) {
    if (day.hasMonth()) {
      // The two ways to read 2/3 are further apart than these days.
      return DateInText.between(day.date(), earliest, latest, /* monthFirst= */ false).stream();
    }
    return earliest
        .datesUntil(latest.plusDays(1))
        .filter(
            date ->
                day.date().isEmpty()
                    ? date.getDayOfWeek() == day.weekday()
                    : date.getDayOfMonth() == day.dayOfMonth());
  }

  private Optional<LocalDate> withYear(PartialDate date, List<String> titles) {
    String year = date.year() == null ? "" : date.year() + "年";
    String text = year + date.day().getMonthValue() + "月" + date.day().getDayOfMonth() + "日";
    return FileDates.lenient(List.of(), titles, today).singleDay(text);
  }

  /** In Japanese, 2/3 is in February. */
  private Optional<LocalDate> dayIn(String line, String date, List<String> titles) {
    boolean japanese = FileText.isJapanese(line);
    String text = japanese ? date.replaceFirst("^(\\d\\d?) ?/ ?(\\d\\d?)$", "$1月$2日") : date;
    List<String> all = PlanTitles.datesIn(line).stream().map(range -> range.group(1)).toList();
    return FileDates.lenient(all, titles, today).singleDay(text);
  }
}
