package org.asunani.staff.calendar.timetable.file;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.asunani.staff.files.date.DateParts;

/**
 * The days that head a grid. Their months, dates and weekdays may each have a row.
 *
 * @param top the first of its rows
 * @param bottom the last
 * @param days by the column in which each begins
 */
record HeaderDays(int top, int bottom, TreeMap<Integer, DayHeading> days) {
  /** Of several rows that name the days, only the lowest counts. */
  static Optional<HeaderDays> at(SheetCells cells, int row) {
    if (!namesDays(cells, row) || namesDays(cells, row + 1)) {
      return Optional.empty();
    }
    TreeMap<Integer, DayHeading> days = inRow(cells, row);
    int top = row;
    while (top > row - 3 && namesDays(cells, top - 1)) {
      top--;
      inRow(cells, top).forEach((column, day) -> days.merge(column, day, DayHeading::and));
    }
    top -= addNumbers(cells, top - 1, days) ? 1 : 0;
    int bottom = addNumbers(cells, row + 1, days) ? row + 1 : row;
    joinNeighbours(days);
    takePeriodsAsDates(days);
    addMonths(cells, top - 1, days);
    return Optional.of(new HeaderDays(top, bottom, days));
  }

  /** Dates alone count for least: they may be what Excel has made of the classes 1-1 and 1-2. */
  int likelihood() {
    long weekdays =
        days.values().stream()
            .flatMap(day -> Optional.ofNullable(day.weekday()).stream())
            .distinct()
            .count();
    return 1 + (int) weekdays;
  }

  private static boolean namesDays(SheetCells cells, int row) {
    TreeMap<Integer, DayHeading> days = inRow(cells, row);
    if (days.size() < 2 || isRange(cells, row, days)) {
      return false;
    }
    long weekdays =
        days.values().stream()
            .filter(day -> day.weekday() != null)
            .map(day -> day.weekday() + " " + day.period())
            .distinct()
            .count();
    // Beside a label of their own, 2/19 is a deadline and 3/8 a count of lessons.
    SheetCell label = cells.at(row, days.firstKey() - 1);
    boolean values =
        DayLabel.period(label.text()).isPresent()
            || DayField.of(label).filter(field -> field != DayField.EVENTS).isPresent();
    long dates =
        days.values().stream()
            .filter(day -> !values && !day.date().isEmpty() && day.note().isEmpty())
            .map(DayHeading::date)
            .distinct()
            .count();
    return (weekdays >= 2 || dates >= 2)
        && (dates >= 4
            || 2L * days.size()
                >= cells.filled(row, days.firstKey(), cells.width()).stream()
                    .filter(cell -> !cell.isSentence())
                    .count());
  }

  /** A title's range may be spread over cells. */
  private static boolean isRange(SheetCells cells, int row, TreeMap<Integer, DayHeading> days) {
    return cells.filled(row, days.firstKey(), days.lastKey()).stream()
        .anyMatch(cell -> cell.text().matches("[~〜～]|から"));
  }

  private static TreeMap<Integer, DayHeading> inRow(SheetCells cells, int row) {
    TreeMap<Integer, DayHeading> days = parsed(cells, row);
    TreeMap<Integer, DayHeading> numbers = new TreeMap<>(days);
    numbers.values().removeIf(day -> !day.isBareNumber());
    days.keySet().removeAll(numbers.keySet());
    // As in 15 | 月 | 16 | 火.
    if (numbers.size() == days.size()
        && numbers.keySet().stream().allMatch(column -> days.containsKey(column + 1))) {
      days.putAll(numbers);
    }
    // Before dates, 月 or 日 is their label and no weekday.
    if (days.size() > 1 && !days.lastEntry().getValue().date().isEmpty()) {
      days.values().removeIf(day -> day.cell().text().matches("[月日]"));
    }
    return days;
  }

  private static TreeMap<Integer, DayHeading> parsed(SheetCells cells, int row) {
    var days = new TreeMap<Integer, DayHeading>();
    IntStream.range(0, cells.width())
        .filter(column -> cells.begins(row, column))
        .forEach(c -> DayHeading.parse(cells.at(row, c)).ifPresent(day -> days.put(c, day)));
    return days;
  }

  /** Dates go up from day to day, unlike periods or counts of lessons. */
  private static boolean addNumbers(SheetCells cells, int row, TreeMap<Integer, DayHeading> days) {
    var numbers = new TreeMap<Integer, DayHeading>();
    for (int column : days.keySet()) {
      SheetCell cell = cells.at(row, column);
      // Beside a weekday, 2.15 and 2-15 are dates too.
      DayHeading.parse(cell.withText(cell.text().replaceFirst("^(\\d\\d?)[.-](\\d\\d?)$", "$1/$2")))
          .filter(day -> day.weekday() == null && cells.begins(row, column))
          .ifPresent(day -> numbers.put(column, day));
    }
    List<Integer> all = numbers.values().stream().map(DayHeading::dayOfMonth).toList();
    long steps =
        IntStream.range(1, all.size())
            .filter(i -> all.get(i) > all.get(i - 1) || all.get(i - 1) > DayLabel.MAX_PERIOD)
            .count();
    String label = cells.at(row, days.firstKey() - 1).text();
    boolean dates =
        all.size() * 2 > days.size()
            && !isRange(cells, row, days)
            && steps * 2 >= all.size()
            && cells.filled(row, days.firstKey(), days.lastKey() + 1).size() <= days.size()
            && days.values().stream().allMatch(day -> day.date().isEmpty() && day.period() == 0)
            && days.firstEntry().getValue().weekday()
                != days.higherEntry(days.firstKey()).getValue().weekday()
            && !label.matches("(?i)no\\.?|#|番号|.*時数")
            && !FieldLabel.PERIOD.is(label);
    if (dates) {
      numbers.forEach((column, day) -> days.merge(column, day, DayHeading::and));
    }
    return dates;
  }

  /** A day that is two columns wide may have its date over one and its weekday over the other. */
  private static void joinNeighbours(TreeMap<Integer, DayHeading> days) {
    boolean inPairs =
        days.values().stream().noneMatch(day -> day.weekday() != null && !day.date().isEmpty());
    for (int column : List.copyOf(days.keySet())) {
      DayHeading day = days.get(column);
      DayHeading next = days.get(column + 1);
      if (inPairs && day != null && next != null && day.isCompletedBy(next)) {
        days.put(column, day.and(next));
        days.remove(column + 1);
      }
    }
  }

  /** In Mon 15, Tue 16, Wed 17, the numbers are no periods. */
  private static void takePeriodsAsDates(TreeMap<Integer, DayHeading> days) {
    List<DayHeading> all = List.copyOf(days.values());
    boolean dates =
        all.size() > 2
            && IntStream.range(1, all.size())
                .allMatch(
                    i ->
                        all.get(i).weekday() != all.get(i - 1).weekday()
                            && (all.get(i).period() == 0
                                || all.get(i).period() != all.get(i - 1).period()));
    days.replaceAll(
        (column, day) -> dates && day.period() > 0 ? day.withDate("" + day.period()) : day);
  }

  /** A month that is written over a day is that day's. The days after it follow from it. */
  private static void addMonths(SheetCells cells, int row, TreeMap<Integer, DayHeading> days) {
    boolean labelled =
        cells.filled(row, 0, days.firstKey()).stream().anyMatch(cell -> cell.text().equals("月"));
    days.replaceAll(
        (column, day) -> {
          String text = cells.begins(row, column) ? cells.at(row, column).text() : "";
          return (labelled ? DateParts.month(text) : DateParts.monthInWords(text))
              .filter(month -> !day.date().isEmpty() && !day.hasMonth())
              .map(month -> day.withDate(month.written() + day.dayOfMonth() + "日"))
              .orElse(day);
        });
  }
}
