package org.asunani.staff.files.plan;

import static java.util.Comparator.comparingInt;

import java.time.DayOfWeek;
import java.time.MonthDay;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.staff.files.DateOrder;
import org.asunani.staff.files.date.DateParts;
import org.asunani.staff.files.date.DateParts.DayOfMonth;
import org.asunani.staff.files.date.DateParts.NamedMonth;
import org.asunani.staff.files.date.WrittenDate;
import org.asunani.staff.files.date.WrittenDate.PartialDate;
import org.asunani.staff.files.table.Table.Row;
import org.jspecify.annotations.Nullable;

/** The days of a month, running down one column of a sheet. */
record DayRun(int column, List<DayCell> dayCells) {
  private static final int SHORTEST_MONTH = 28;

  /**
   * A cell that holds a day. A day that is merged over several rows is in each.
   *
   * @param index where its row is among the sheet's rows
   * @param month where the cell is a whole date
   */
  record DayCell(int index, Row row, DayOfMonth day, @Nullable NamedMonth month) {
    /** Empty, too, for a column left of the first. */
    Optional<DayOfWeek> weekdayIn(int column) {
      return column < 0 ? Optional.empty() : DateParts.weekday(row.get(column));
    }

    private boolean follows(DayCell before) {
      return Objects.equals(month, before.month) && day.number() >= before.day.number();
    }
  }

  /** Each list holds the runs that stand side by side, from the left. */
  static List<List<DayRun>> bands(List<Row> rows) {
    int width = Row.width(rows);
    List<DayRun> runs =
        IntStream.range(0, width)
            .mapToObj(column -> risingIn(rows, column))
            .flatMap(List::stream)
            .filter(DayRun::isOfDays)
            .sorted(comparingInt(DayRun::top))
            .toList();
    List<List<DayRun>> bands = new ArrayList<>();
    int bottom = -1;
    for (DayRun run : runs) {
      if (run.top() > bottom) {
        bands.add(new ArrayList<>());
      }
      bands.get(bands.size() - 1).add(run);
      bottom = Math.max(bottom, run.bottom());
    }
    return bands.stream().map(DayRun::withoutCounters).toList();
  }

  /** Drops short runs, since a count of lessons over a few days looks like days too. */
  private static List<DayRun> withoutCounters(List<DayRun> band) {
    long longest = band.stream().mapToLong(DayRun::days).max().orElse(0);
    return band.stream()
        .filter(run -> run.days() * 2 > longest || run.month() != null)
        .sorted(comparingInt(DayRun::column))
        .toList();
  }

  private static List<DayRun> risingIn(List<Row> rows, int column) {
    List<DayRun> runs = new ArrayList<>();
    DayCell before = null;
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i).get(column).isEmpty()) {
        continue;
      }
      DayCell cell = dayCell(rows.get(i), i, column).orElse(null);
      if (cell != null) {
        if (before == null || !cell.follows(before)) {
          runs.add(new DayRun(column, new ArrayList<>()));
        }
        runs.get(runs.size() - 1).dayCells().add(cell);
      }
      before = cell;
    }
    return runs;
  }

  private static Optional<DayCell> dayCell(Row row, int index, int column) {
    if (row.get(column).chars().noneMatch(Character::isDigit)) {
      return Optional.empty();
    }
    Optional<DayOfMonth> day = DateParts.day(row.date(column));
    if (day.isPresent()) {
      return Optional.of(new DayCell(index, row, day.get(), null));
    }
    List<WrittenDate> dates = WrittenDate.parse(row.date(column));
    PartialDate date = dates.size() == 1 ? dates.get(0).readings().get(DateOrder.YMD) : null;
    if (date == null) {
      return Optional.empty();
    }
    MonthDay of = date.day();
    return Optional.of(
        new DayCell(
            index,
            row,
            new DayOfMonth(of.getDayOfMonth(), dates.get(0).weekday(), true),
            new NamedMonth(date.year(), of.getMonth())));
  }

  private boolean isOfDays() {
    long days = days();
    int span =
        dayCells.get(dayCells.size() - 1).day().number() - dayCells.get(0).day().number() + 1;
    if (days < 2 || days * 2 < span) {
      return false;
    }
    return days >= SHORTEST_MONTH
        || dayCells.stream().allMatch(cell -> cell.day().spelled())
        || keepsStepWith(column + 1)
        || keepsStepWith(column - 1);
  }

  private boolean keepsStepWith(int weekdays) {
    return DateParts.keepStep(
        dayCells.stream().map(cell -> cell.day().on(cell.weekdayIn(weekdays))));
  }

  /** Whether this column names a weekday beside most of these days. */
  boolean hasWeekdaysIn(int other) {
    Stream<DayCell> named = dayCells.stream().filter(cell -> cell.weekdayIn(other).isPresent());
    return named.map(DayCell::day).distinct().count() * 2 > days();
  }

  /** Without a month's bare number, which stands above the days as if it were one of them. */
  DayRun below(int row) {
    return new DayRun(column, dayCells.stream().filter(cell -> cell.index() > row).toList());
  }

  @Nullable NamedMonth month() {
    return dayCells.get(0).month();
  }

  long days() {
    return dayCells.stream().mapToInt(cell -> cell.day().number()).distinct().count();
  }

  int top() {
    return dayCells.get(0).index();
  }

  int bottom() {
    return dayCells.get(dayCells.size() - 1).index();
  }
}
