package org.asunani.staff.calendar.timetable.file;

import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.calendar.timetable.file.GridBlock.Span;
import org.asunani.staff.calendar.timetable.file.GridClasses.ClassCell;
import org.asunani.staff.calendar.timetable.file.GridHeader.GridColumn;
import org.asunani.staff.calendar.timetable.file.GridValues.GridRow;

/**
 * Reads a grid, whether a usual week or a plan for dates. Each lesson's day, period and class come
 * from the header above it, the labels to its left, and its block's title. A grid whose days run
 * down is turned first, so these rules serve every layout.
 */
final class TimetableGrid {
  private static final int TITLE_ROWS = 4;

  /** Fewer dates without lessons are a list of events. */
  private static final int MIN_DAYS_WITHOUT_LESSONS = 4;

  private static final Pattern MISTYPED_PERIOD =
      Pattern.compile("[1-9]\\d*(?:[-・~〜,、]\\d)?\\D{0,3}");

  private final PlanSheet sheet;
  private final ClassLabels classes;
  private final PlanDates dates;
  private final TimetableDraft draft;
  private int lastHeaderRow = -1;
  private boolean found;

  TimetableGrid(PlanSheet sheet, ClassLabels classes, PlanDates dates, TimetableDraft draft) {
    this.sheet = sheet;
    this.classes = classes;
    this.dates = dates;
    this.draft = draft;
  }

  /** Returns whether the sheet has a grid. */
  boolean read() {
    // Dates alone may be what Excel has made of the classes 1-1 and 1-2.
    SheetCells cells =
        Stream.of(sheet.cells, sheet.cells.transposed())
            .max(
                Comparator.comparing(
                    way -> headers(way).mapToInt(it -> it.hasWeekdays() ? 2 : 1).max().orElse(0)))
            .orElseThrow();
    List<HeaderDays> headers = headers(cells).toList();
    if (headers.isEmpty() && sheet.name.isEmpty()) {
      headers = HeaderDays.inTitle(sheet.titles.lines(), cells).stream().toList();
    }
    for (int i = 0; i < headers.size(); i++) {
      HeaderDays header = headers.get(i);
      int end = i + 1 < headers.size() ? headers.get(i + 1).top() : cells.height();
      draft.bad.check(() -> read(cells, header, end));
      lastHeaderRow = header.bottom();
    }
    return found;
  }

  private static Stream<HeaderDays> headers(SheetCells cells) {
    return IntStream.range(0, cells.height())
        .boxed()
        .flatMap(row -> HeaderDays.at(cells, row).stream());
  }

  private void read(SheetCells cells, HeaderDays days, int end) {
    GridHeader header = GridHeader.under(days, cells, classes);
    var rows = new Span(header.firstBodyRow(), end);
    var labels = new Span(0, 0);
    int left = 0;
    for (List<GridColumn> week : header.weeks()) {
      var own = new Span(left, week.get(0).index());
      // Blocks that stand side by side may share the first one's labels.
      if (left == 0 || GridBlock.periodColumn(cells, rows, own) >= 0) {
        labels = own;
      }
      var block =
          new GridBlock(
              cells, days, rows, labels, GridBlock.periodColumn(cells, rows, labels), left, week);
      draft.bad.check(() -> read(block));
      left = block.right();
    }
  }

  private void read(GridBlock block) {
    boolean hasDates = block.days().stream().anyMatch(day -> !day.date().isEmpty());
    boolean hasPeriods = block.hasPeriodsAcross() || block.periodColumn() >= 0;
    if (!hasPeriods && !isPlanWithoutPeriods(block, hasDates)) {
      // Beside a plan, it is a lunch menu or a list of events.
      draft.passOver(block.corner().refusal("timetable.no_periods"));
      return;
    }
    found = true;
    sheet.begin(block);
    if (block.rows().indexes().allMatch(row -> block.values(row).isEmpty())) {
      return;
    }
    if (hasPeriods && !block.hasPeriodsAcross() && isEmptyTemplate(block)) {
      draft.remark("grid.no_lessons", block.corner().address());
      return;
    }
    List<LocalDate> days = dates.of(block.days(), sheet.titles);
    SheetCells cells = block.cells();
    int right = days.isEmpty() ? block.right() : cells.width();
    block
        .rows()
        .indexes()
        .forEach(
            row ->
                cells.filled(row, block.columns().get(0).index(), right).forEach(draft::leaveOut));
    List<GridRow> rows =
        block.hasPeriodsAcross()
            ? classesDown(block, !days.isEmpty())
            : periodsDown(block, !days.isEmpty());
    new GridValues(block, days, classes, draft).read(rows);
    sheet.end(block, rows, !days.isEmpty());
  }

  /** A day's lessons may share one cell, or a plan may give only what to bring. */
  private static boolean isPlanWithoutPeriods(GridBlock block, boolean hasDates) {
    List<DayField> fields =
        block.rows().indexes().boxed().flatMap(row -> field(block.labels(row)).stream()).toList();
    return fields.contains(DayField.LESSON)
        || (hasDates
            && fields.contains(DayField.BRING)
            && block.days().size() >= MIN_DAYS_WITHOUT_LESSONS);
  }

  /** Later weeks often have their dates, breaks and events long before their lessons. */
  private static boolean isEmptyTemplate(GridBlock block) {
    int periods = block.periodColumn();
    return block
        .rows()
        .indexes()
        .filter(
            row ->
                DayLabel.period(block.cells().at(row, periods).text()).isPresent()
                    || field(block.labels(row)).equals(Optional.of(DayField.BRING)))
        .allMatch(row -> block.values(row).isEmpty());
  }

  /** Further rows of a class, such as its teachers' names, hold no lessons. */
  private List<GridRow> classesDown(GridBlock block, boolean dated) {
    var names = new GridClasses(block, classes);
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
                row,
                titleAbove(names),
                0,
                field(labels).orElseThrow(),
                labels.get(labels.size() - 1)));
      } else if (!labels.isEmpty() && lessons > 1) {
        String text = labels.stream().map(SheetCell::excerpt).collect(Collectors.joining(" "));
        current = new ClassCell(text, labels.get(0));
        rows.add(new GridRow(row, current, 0, DayField.LESSON, SheetCell.EMPTY));
      }
    }
    return rows;
  }

  private List<GridRow> periodsDown(GridBlock block, boolean dated) {
    var names = new GridClasses(block, classes);
    int periods = block.periodColumn();
    List<GridRow> rows = new ArrayList<>();
    ClassCell current = null;
    ClassCell title = null;
    int lastPeriod = Integer.MAX_VALUE;
    for (int row : block.rows().indexes().toArray()) {
      GridRow last = rows.isEmpty() ? null : rows.get(rows.size() - 1);
      GridRow next = row(block, row, periods, rows, dated).orElse(null);
      if (next == null) {
        if (dated && lastPeriod != Integer.MAX_VALUE && beginsOtherMatter(block, row)) {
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
      current = current == null ? titleAbove(names) : current;
      boolean sameClass = last != null && current.equals(last.className());
      if (dated
          && sameClass
          && next.period() == 1
          && lastPeriod != Integer.MAX_VALUE
          && lastPeriod > 1) {
        // Another table, whose rows are numbered too.
        break;
      }
      lastPeriod = next.period() == 0 ? lastPeriod : next.period();
      rows.add(next.forClass(current));
    }
    List<GridRow> lessons =
        rows.stream()
            .filter(row -> row.period() > 0 && !block.cells().at(row.index(), periods).isEmpty())
            .toList();
    if (dated
        && lessons.size() > 1
        && lessons.stream().limit(2).allMatch(row -> followsLooseCells(block, row.index()))) {
      throw lessons.get(0).label().refusal("grid.period_in_the_middle");
    }
    return rows;
  }

  /** Whether the row above may hold this period's subjects, since it has no label of its own. */
  private static boolean followsLooseCells(GridBlock block, int row) {
    return row > block.rows().from()
        && !block.values(row - 1).isEmpty()
        && (block.labels(row - 1).isEmpty()
            || field(block.labels(row - 1)).equals(Optional.of(DayField.LESSON)))
        && block.cells().at(row - 1, block.periodColumn()).isEmpty();
  }

  /** What a row holds, by its labels and the rows before it. Empty if it is left out. */
  private Optional<GridRow> row(
      GridBlock block, int row, int periods, List<GridRow> before, boolean dated) {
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
      if (periodAbove == 1 || before.stream().anyMatch(it -> it.field() == DayField.UNIT)) {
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
    SheetCell named =
        Lists.reverse(own).stream()
            .filter(it -> DayField.of(it).isPresent())
            .findFirst()
            .orElse(label);
    return Optional.of(new GridRow(row, new ClassCell("", label), period, field, named));
  }

  /** The label nearest to the days decides. Those further off may be titles. */
  private static Optional<DayField> field(List<SheetCell> labels) {
    return Lists.reverse(labels).stream()
        .limit(2)
        .flatMap(label -> DayField.of(label).stream())
        .findFirst();
  }

  /** A sentence or a heading under a plan. What follows it is not for the days above. */
  private static boolean beginsOtherMatter(GridBlock block, int row) {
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

  /** The nearest title under the last header, the sheet's name, or any title. It may be none. */
  private ClassCell titleAbove(GridClasses names) {
    GridBlock block = names.block();
    Optional<ClassCell> near =
        names.above(Math.max(lastHeaderRow + 1, block.header().top() - TITLE_ROWS));
    near.ifPresent(title -> draft.use(title.cell()));
    return near.orElseGet(
        () ->
            new ClassCell(
                classes
                    .inTitle(sheet.name)
                    .or(() -> classes.inTitles(sheet.titles.lines()))
                    .orElse(""),
                block.corner()));
  }

  private static boolean has(List<SheetCell> labels, FieldLabel field) {
    return labels.stream().anyMatch(label -> field.is(label.text()));
  }
}
