package org.asunani.staff.files.date;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.ImportChoices;

/** Reads a column of single dates as a notice file's are read, for files of other kinds. */
public final class DateCells {
  private final FileDates dates;

  /** The cells settle each other's order of day and month. Where they disagree, none does. */
  public DateCells(List<String> cells, List<String> titles, LocalDate today) {
    List<FileDates.Cell> written =
        cells.stream()
            .distinct()
            .filter(text -> !WrittenDate.parse(text).isEmpty())
            .map(text -> new FileDates.Cell(0, text))
            .toList();
    FileDates settled;
    try {
      settled = new FileDates(written, ImportChoices.NONE, titles, today);
    } catch (Refusal e) {
      settled = new FileDates(List.of(), ImportChoices.NONE, titles, today);
    }
    dates = settled;
  }

  /** Empty unless the text is exactly one day beyond doubt. */
  public Optional<LocalDate> read(String text) {
    try {
      FileDates.Days days = dates.read(new FileDates.Cell(0, text));
      return Optional.of(days.first()).filter(days.last()::equals);
    } catch (Refusal e) {
      return Optional.empty();
    }
  }
}
