package org.asunani.staff.calendar.timetable.file;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.calendar.timetable.file.GridClasses.ClassCell;
import org.asunani.staff.calendar.timetable.file.GridValues.GridRow;

/**
 * Tells from a block's labels what each of its rows holds, and for which class and period.
 *
 * @param blockTitle the class of the rows that name none
 * @param dated whether it is a plan for dates, of which more is read than of a usual week
 */
record GridRows(
    GridBlock block, GridClasses names, ClassCell blockTitle, boolean dated, TimetableDraft draft) {
  private static final Pattern MISTYPED_PERIOD =
      Pattern.compile("[1-9]\\d*(?:[-・~〜,、]\\d)?\\D{0,3}");

  List<GridRow> read() {
    return block.hasPeriodsAcross() ? classesDown() : periodsDown();
  }

  /** Further rows of a class, such as its teachers' names, hold no lessons. */
  private List<GridRow> classesDown() {
    List<GridRow> rows = new ArrayList<>();
    ClassCell current = null;
    for (int row : block.rows().indexes().toArray()) {
      List<SheetCell> labels = block.labels(row);
      int lessons = block.values(row).size();
      ClassCell named = names.inLabels(row, block.labels().to()).orElse(null);
      boolean isNew = named != null && !named.equals(current);
      current = isNew ? named : current;
      if (lessons == 0 || has(labels, FieldLabel.IGNORED)) {
        continue;
      }
      if (current != null && has(labels, FieldLabel.BRING)) {
        rows.add(new GridRow(row, current, 0, DayField.BRING, SheetCell.EMPTY));
      } else if (named != null) {
        if (isNew || has(labels, FieldLabel.LESSON)) {
          rows.add(new GridRow(row, named, 0, DayField.LESSON, SheetCell.EMPTY));
        }
      } else if (dated && current == null && field(labels).isPresent()) {
        // One class's plan, whose rows are its subjects, units and things to bring.
        rows.add(
            new GridRow(
                row, blockTitle, 0, field(labels).orElseThrow(), labels.get(labels.size() - 1)));
      } else if (!labels.isEmpty() && lessons > 1) {
        String text = labels.stream().map(SheetCell::excerpt).collect(Collectors.joining(" "));
        current = new ClassCell(text, labels.get(0));
        rows.add(new GridRow(row, current, 0, DayField.LESSON, SheetCell.EMPTY));
      }
    }
    return rows;
  }

  private List<GridRow> periodsDown() {
    int periods = block.periodColumn();
    List<GridRow> rows = new ArrayList<>();
    ClassCell current = null;
    ClassCell title = null;
    int lastPeriod = Integer.MAX_VALUE;
    for (int row : block.rows().indexes().toArray()) {
      GridRow next = row(row, rows).orElse(null);
      if (next == null) {
        if (dated && lastPeriod != Integer.MAX_VALUE && beginsOtherMatter(row)) {
          break;
        }
        if (block.values(row).size() <= (dated ? 0 : 1)) {
          title = names.inTitle(row).orElse(title);
        }
        continue;
      }
      // Between two periods of one day, a class's name is a note and no title.
      if (title != null && (next.period() == 0 ? Integer.MAX_VALUE : next.period()) <= lastPeriod) {
        current = title;
        draft.use(title.cell());
      }
      title = null;
      current =
          names
              .inLabels(row, periods)
              .or(() -> names.unknownInLabels(row, periods))
              .orElse(current);
      current = current == null ? blockTitle : current;
      lastPeriod = next.period() == 0 ? lastPeriod : next.period();
      rows.add(next.forClass(current));
    }
    List<GridRow> lessons =
        rows.stream()
            .filter(row -> row.period() > 0 && !block.cells().at(row.index(), periods).isEmpty())
            .toList();
    if (dated
        && lessons.size() > 1
        && lessons.stream().limit(2).allMatch(row -> followsLooseCells(row.index()))) {
      throw lessons.get(0).label().refusal("grid.period_in_the_middle");
    }
    return rows;
  }

  /** Whether the row above may hold this period's subjects, since it has no label of its own. */
  private boolean followsLooseCells(int row) {
    return row > block.rows().from()
        && !block.values(row - 1).isEmpty()
        && (block.labels(row - 1).isEmpty()
            || field(block.labels(row - 1)).equals(Optional.of(DayField.LESSON)))
        && block.cells().at(row - 1, block.periodColumn()).isEmpty();
  }

  /** What a row holds, by its labels and the rows before it. Empty if it is left out. */
  private Optional<GridRow> row(int row, List<GridRow> before) {
    int periods = block.periodColumn();
    List<SheetCell> labels = block.labels(row);
    SheetCell label = block.cells().at(row, periods);
    int period = DayLabel.period(label.text()).orElse(0);
    List<SheetCell> own =
        period > 0 ? block.cells().filled(row, periods + 1, block.labels().to()) : labels;
    DayField field = has(labels, FieldLabel.BRING) ? DayField.BRING : field(own).orElse(null);
    GridRow above = before.isEmpty() ? null : before.get(before.size() - 1);
    int periodAbove = above != null && above.index() == row - 1 ? above.period() : 0;
    if (period > 0) {
      boolean second = label.equals(block.cells().at(row - 1, periods));
      if (field == null || !(second || field == DayField.BRING || field == DayField.IGNORED)) {
        field = second || (dated && field == DayField.UNIT) ? DayField.UNIT : DayField.LESSON;
      }
    } else if (dated && (field == DayField.UNIT || (field == DayField.LESSON && periods >= 0))) {
      period = field == DayField.UNIT || label.isEmpty() ? periodAbove : 0;
    } else if (dated && labels.isEmpty() && periodAbove > 0) {
      // CSV loses the merge of a period's two rows. If it has two, so has the first period.
      if (Objects.requireNonNull(above).field() == DayField.LESSON
          && (periodAbove == 1 || before.stream().anyMatch(it -> it.field() == DayField.UNIT))) {
        period = periodAbove;
        field = DayField.UNIT;
      }
    } else if (field == null
        && block.values(row).size() > 1
        && MISTYPED_PERIOD.matcher(FileText.plain(label.text())).matches()) {
      draft.refuse(label.refusal("timetable.not_a_period", label.excerpt(), DayLabel.MAX_PERIOD));
    }
    boolean lacksPeriod =
        period == 0 && (field == DayField.UNIT || (field == DayField.LESSON && periods >= 0));
    if (field == null
        || field == DayField.IGNORED
        || lacksPeriod
        || (!dated && (!field.isOfEveryWeek() || has(labels, FieldLabel.IGNORED)))) {
      return Optional.empty();
    }
    SheetCell named = fieldLabel(own).orElse(label);
    return Optional.of(new GridRow(row, new ClassCell("", label), period, field, named));
  }

  static Optional<DayField> field(List<SheetCell> labels) {
    return fieldLabel(labels).flatMap(DayField::of);
  }

  /** The label nearest to the days decides. Those further off may be titles. */
  private static Optional<SheetCell> fieldLabel(List<SheetCell> labels) {
    return Lists.reverse(labels).stream()
        .limit(2)
        .filter(it -> DayField.of(it).isPresent())
        .findFirst();
  }

  /** A sentence or a heading under a plan. What follows it is not for the days above. */
  private boolean beginsOtherMatter(int row) {
    return !block.cells().turned()
        && block.values(row).isEmpty()
        && block.labels(row).stream()
            .anyMatch(it -> it.isSentence() || it.text().matches("(?s)[【◆◇■□●◎★☆＜〈《].*|.*について"))
        && IntStream.range(row, Math.min(row + 2, block.rows().to()))
            .noneMatch(
                next ->
                    DayLabel.period(block.cells().at(next, block.periodColumn()).text()).orElse(0)
                        > 1);
  }

  private static boolean has(List<SheetCell> labels, FieldLabel field) {
    return labels.stream().anyMatch(label -> field.is(label.text()));
  }
}
