package org.asunani.staff.calendar.timetable.file;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.staff.base.input.Refusal;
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

  /** A school of 200 classes, a block each, has about 1,000. */
  private static final int MAX_HEADINGS = 2_000;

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
    SheetCells cells =
        Stream.of(sheet.cells, sheet.cells.transposed())
            .max(
                Comparator.comparing(
                    way -> headers(way).mapToInt(HeaderDays::likelihood).max().orElse(0)))
            .orElseThrow();
    List<HeaderDays> headers = headers(cells).toList();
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

  private void read(SheetCells written, HeaderDays days, int end) {
    if (days.days().size() > MAX_HEADINGS) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "grid.too_many_days", MAX_HEADINGS);
    }
    GridHeader header = GridHeader.under(days, written, classes);
    var rows = new Span(header.firstBodyRow(), end);
    int firstDay = days.days().firstKey();
    boolean numbered = GridBlock.periodColumn(written, rows, new Span(0, firstDay)) >= 0;
    SheetCells cells = numbered ? written : TimedRows.numbered(written, rows, firstDay);
    var labels = new Span(0, 0);
    int left = 0;
    for (List<GridColumn> week : header.weeks()) {
      var own = new Span(left, week.get(0).index());
      // Blocks that stand side by side may share the first one's labels.
      if (left == 0 || GridBlock.periodColumn(cells, rows, own) >= 0) {
        labels = own;
      } else if (cells.turned()
          && !week.get(0).day().date().isEmpty()
          && cells.filled(days.bottom(), own.from(), own.to()).stream()
              .anyMatch(cell -> !cell.text().matches("(?is).*(週|week).*"))) {
        // Under a heading of their own, further dates are a list of events.
        draft.remark("grid.no_lessons", week.get(0).day().cell().excerpt());
        return;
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
    List<LocalDate> ofPlanAbove = hasPeriods ? List.of() : dates.inLastGridsWeek(block.days());
    if (!hasPeriods && !isPlanWithoutPeriods(block, hasDates || !ofPlanAbove.isEmpty())) {
      // Beside a plan, it is a lunch menu or a list of events.
      draft.passedOver.add(block.corner());
      draft.remark("grid.no_lessons", block.corner().excerpt());
      return;
    }
    found = true;
    sheet.begin(block);
    if (block.rows().indexes().allMatch(row -> block.values(row).isEmpty())) {
      return;
    }
    List<LocalDate> days =
        ofPlanAbove.isEmpty() ? dates.of(block.days(), sheet.titles) : ofPlanAbove;
    SheetCells cells = block.cells();
    int right = days.isEmpty() ? block.right() : cells.width();
    block
        .rows()
        .indexes()
        .forEach(
            row ->
                cells.filled(row, block.columns().get(0).index(), right).forEach(draft::leaveOut));
    var names = new GridClasses(block, classes);
    List<GridRow> rows =
        new GridRows(block, names, titleAbove(names), !days.isEmpty(), draft).read();
    new GridValues(block, days, classes, draft).read(rows);
    sheet.end(block, rows, !days.isEmpty());
  }

  /** A day's lessons may share one cell, or a plan may give only what to bring. */
  private static boolean isPlanWithoutPeriods(GridBlock block, boolean hasDates) {
    List<DayField> fields = new ArrayList<>();
    boolean allKnown = true;
    for (int row : block.rows().indexes().toArray()) {
      Optional<DayField> field = GridRows.field(block.labels(row));
      field.ifPresent(fields::add);
      // A row that is not understood may hold the lessons.
      allKnown &= field.isPresent() || block.values(row).size() < 2;
    }
    return fields.contains(DayField.LESSON)
        || (hasDates
            && allKnown
            && fields.contains(DayField.BRING)
            && block.days().size() >= MIN_DAYS_WITHOUT_LESSONS);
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
}
