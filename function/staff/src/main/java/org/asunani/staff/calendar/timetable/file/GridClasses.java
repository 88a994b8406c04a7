package org.asunani.staff.calendar.timetable.file;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the class that a row of a block is for, among its labels and the titles above it. */
record GridClasses(GridBlock block, ClassLabels classes) {
  /** A class, and the cell that names it. */
  record ClassCell(String name, SheetCell cell) {}

  /** The class among a row's labels. Its year group may stand beside it, once for several rows. */
  Optional<ClassCell> inLabels(int row, int beforeColumn) {
    for (int column = beforeColumn - 1; column >= block.labels().from(); column--) {
      SheetCell cell = block.cells().at(row, column);
      if (cell.isEmpty()) {
        continue;
      }
      SheetCell year = SheetCell.EMPTY;
      for (int up = row;
          year.isEmpty() && column > block.labels().from() && up >= block.rows().from();
          up--) {
        year = block.cells().at(up, column - 1);
      }
      Optional<String> name = classes.find(year.equals(cell) ? "" : year.text(), cell.text());
      if (name.isPresent()) {
        return Optional.of(new ClassCell(name.get(), cell));
      }
    }
    return Optional.empty();
  }

  /** A label that looks like a class's name, or stands where the classes do, and is no class's. */
  Optional<ClassCell> unknownInLabels(int row, int beforeColumn) {
    for (int column = block.labels().from(); column < beforeColumn; column++) {
      SheetCell cell = block.cells().at(row, column);
      Optional<String> name = classes.inTitle(cell.text());
      if (!cell.isEmpty()
          && (name.isPresent()
              || FieldLabel.CLASS.is(block.cells().at(block.header().bottom(), column).text()))) {
        return Optional.of(new ClassCell(name.orElse(cell.excerpt()), cell));
      }
    }
    return Optional.empty();
  }

  /** The nearest title from the header up to that row. */
  Optional<ClassCell> above(int firstRow) {
    for (int row = block.header().bottom(); row >= firstRow; row--) {
      Optional<ClassCell> title = inTitle(row);
      if (title.isPresent()) {
        return title;
      }
    }
    return Optional.empty();
  }

  /** A title may be spread over cells, as in 1 | 年 | A | 組. */
  Optional<ClassCell> inTitle(int row) {
    Set<SheetCell> days = block.days().stream().map(DayHeading::cell).collect(Collectors.toSet());
    List<SheetCell> filled =
        block.cells().filled(row, block.left(), block.right()).stream()
            .filter(cell -> !days.contains(cell))
            .toList();
    for (SheetCell cell : filled) {
      Optional<String> name =
          DayLabel.period(cell.text()).isPresent()
              ? Optional.empty()
              : classes.inTitle(cell.text());
      if (name.isPresent()) {
        return Optional.of(new ClassCell(name.get(), cell));
      }
    }
    return filled.size() < 2
        ? Optional.empty()
        : classes
            .inTitle(filled.stream().map(SheetCell::text).collect(Collectors.joining(" ")))
            .map(name -> new ClassCell(name, filled.get(0)));
  }
}
