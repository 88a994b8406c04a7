package org.asunani.staff.calendar.timetable.file;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.calendar.timetable.HomeTime;
import org.asunani.staff.calendar.timetable.file.GridBlock.Span;

/** Numbers the rows of a grid that has times of day in place of periods. */
final class TimedRows {
  private static final Pattern TIMES =
      Pattern.compile(
          "%1$s(?:(?:[-~〜]|to)(?:%1$s)?)?".formatted("\\d\\d?[:.]\\d\\d(?:[ap]\\.?m\\.?)?"));

  /** 課題研究 and "Specials" are lessons, though they have the words of other fields. */
  private static final Set<DayField> NO_LESSON =
      Set.of(DayField.BREAK, DayField.ACTIVITY, DayField.ENDS);

  private TimedRows() {}

  /** A row that has only a break or the like takes that as its label, and no number. */
  static SheetCells numbered(SheetCells cells, Span rows, int firstDay) {
    Map<SheetCell, SheetCell> labels = new HashMap<>();
    int period = 0;
    for (int row : rows.indexes().toArray()) {
      List<SheetCell> own = cells.filled(row, 0, firstDay);
      if (own.size() != 1 || labels.containsKey(own.get(0)) || !isTimes(own.get(0))) {
        continue;
      }
      List<SheetCell> values = cells.filled(row, firstDay, cells.width());
      boolean isBreak = !values.isEmpty() && values.stream().allMatch(TimedRows::isNoLesson);
      period += isBreak ? 0 : 1;
      labels.put(own.get(0), own.get(0).withText(isBreak ? values.get(0).text() : "" + period));
      if (isBreak && DayField.of(values.get(0)).orElseThrow() == DayField.ENDS) {
        // The row's time is then the home time.
        values.stream()
            .filter(
                cell ->
                    DayField.allIn(cell).contains(DayField.ENDS)
                        && HomeTime.in(cell.text()).isEmpty())
            .forEach(cell -> labels.put(cell, cell.withText(own.get(0).text())));
      }
    }
    return cells.replacing(labels);
  }

  private static boolean isTimes(SheetCell label) {
    return TIMES.matcher(FileText.plain(label.text()).replaceAll("\\s", "")).matches();
  }

  private static boolean isNoLesson(SheetCell cell) {
    return DayField.allIn(cell).stream().anyMatch(NO_LESSON::contains);
  }
}
