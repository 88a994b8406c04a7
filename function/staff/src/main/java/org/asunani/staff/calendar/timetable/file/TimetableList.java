package org.asunani.staff.calendar.timetable.file;

import com.google.common.collect.ImmutableMap;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.files.date.FileDates;
import org.asunani.staff.files.table.CellText.Strike;
import org.asunani.staff.files.table.Sheet;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.files.table.Table.Row;

/** Reads a table with a row for each lesson. An empty class or day repeats the one above. */
final class TimetableList {
  private static final Pattern PERIODS = Pattern.compile("(\\d\\d?) ?[-~〜・,、] ?(\\d\\d?)\\D{0,3}");

  /** A header or a value by which a row may not hold at all. */
  private static final String CALLED_OFF = "status|cancell?ed|休講|中止";

  /** The same, or it holds only in some weeks. */
  private static final String SOME_WEEKS =
      CALLED_OFF
          + "|(?:a/?b)?(?:weeks?|週)(?:a/?b|[ab12]|type|no\\.?|number)?|[ab]week|[ab12隔]週|[奇偶]数週|(?:odd|even)(?:weeks?)?"
          + "|(?:term|semester)\\d?|\\d?学期|[前後]期|cycle|rotation|期間|(?:start|end)date"
          + "|(?:valid|effective)(?:from|to|until)|(?:適用)?(?:開始|終了)日";

  /** The headers of columns in which electives differ anyway. */
  private static final String OF_ELECTIVES =
      "(?:activity|lesson|course)?id|.*(?:teacher|staff|room|note|group|担[当任]|教[員師室]|場所|備考|選択|講座).*";

  private static final Map<FieldLabel, DayField> FIELDS =
      ImmutableMap.of(
          FieldLabel.BRING, DayField.BRING,
          FieldLabel.DUE, DayField.DUE,
          FieldLabel.ENDS, DayField.ENDS,
          FieldLabel.EVENTS, DayField.EVENTS,
          FieldLabel.HOMEWORK, DayField.HOMEWORK);

  private final Table table;
  private final ClassLabels classes;
  private final LocalDate today;
  private final TimetableDraft draft;
  private final Map<FieldLabel, Integer> columns;
  private final FileDates dates;
  private SheetCell year = SheetCell.EMPTY;
  private SheetCell className = SheetCell.EMPTY;
  private SheetCell day = SheetCell.EMPTY;
  private int pastRows;

  /** The unknown columns and lines, which might tell a period's two lessons apart. */
  private final List<String> unknown = new ArrayList<>();

  private TimetableList(Table table, ClassLabels classes, LocalDate today, TimetableDraft draft) {
    this.table = table;
    this.classes = classes;
    this.today = today;
    this.draft = draft;
    var known = EnumSet.complementOf(EnumSet.of(FieldLabel.IGNORED));
    // Beside a lesson's start, an end is that lesson's.
    if (table.headers().stream().anyMatch(header -> header.matches("(?is)(?:start|begin|開始).*"))) {
      known.remove(FieldLabel.ENDS);
    }
    columns = table.columns(known, field -> field.names);
    List<String> days = table.rows().stream().map(row -> dayOf(row).text()).toList();
    this.dates = FileDates.lenient(days, table.preamble(), today);
  }

  /** Returns whether the sheet is a list. */
  static boolean read(Sheet sheet, ClassLabels classes, LocalDate today, TimetableDraft into) {
    List<Row> rows = sheet.rows();
    if (IntStream.range(0, Math.min(rows.size(), Sheet.HEAD_ROWS))
        .noneMatch(at -> isHeader(rows, at))) {
      return false;
    }
    new TimetableList(Table.among(List.of(sheet), FieldLabel.ANY).get(0), classes, today, into)
        .read();
    return true;
  }

  /** With a column for each day, or for each period in this row or the next, it is a grid. */
  private static boolean isHeader(List<Row> rows, int at) {
    Row row = rows.get(at);
    List<String> next =
        rows.stream()
            .skip(at + 1L)
            .limit(1)
            .flatMap(it -> it.cells().stream())
            .filter(text -> !row.cells().contains(text))
            .toList();
    return has(row, FieldLabel.WEEKDAY, FieldLabel.DATE)
        && has(row, FieldLabel.LESSON, FieldLabel.BRING, FieldLabel.NO_SCHOOL)
        && periods(row.cells()) == 0
        && days(row.cells()) <= 2
        && (periods(next) < 3 || days(next) > 0);
  }

  private static long periods(List<String> cells) {
    return cells.stream().filter(text -> DayLabel.period(text).isPresent()).count();
  }

  private static long days(List<String> cells) {
    return cells.stream()
        .flatMap(text -> DayHeading.parse(SheetCell.EMPTY.withText(text)).stream())
        .filter(day -> !day.isBareNumber())
        .count();
  }

  private static boolean has(Row row, FieldLabel... any) {
    return Arrays.stream(any).anyMatch(field -> row.cells().stream().anyMatch(field::is));
  }

  private void read() {
    if (!columns.containsKey(FieldLabel.CLASS)) {
      String title =
          Stream.concat(table.preamble().stream(), Stream.of(table.sheet()))
              .flatMap(text -> classes.inTitle(text).stream())
              .findFirst()
              .orElse("");
      var corner = new SheetCell(table.sheet(), 1, 0, title);
      className = corner.withText(classes.require(title, corner));
    }
    boolean weekly =
        table.rows().stream().anyMatch(row -> DayLabel.parse(dayOf(row).text()).isPresent());
    Pattern sometimes = Pattern.compile(weekly ? SOME_WEEKS : CALLED_OFF);
    IntStream.range(0, table.headers().size())
        .filter(at -> !columns.containsValue(at))
        .forEach(at -> checkUnread(at, sometimes));
    if (columns.containsKey(FieldLabel.PERIOD)
        && !columns.containsKey(FieldLabel.LESSON)
        && !unknown.isEmpty()) {
      throw table.noColumn(FieldLabel.LESSON.names);
    }
    OptionalInt hour = table.column("hour");
    // Under "Hour", 8 and 9 are times of day, unless some day has an early period.
    if (hour.isPresent()
        && hour.equals(table.column(FieldLabel.PERIOD.names))
        && table.rows().stream().allMatch(row -> DayLabel.number(row.get(hour)).orElse(24) >= 7)) {
      throw Refusal.invalid("file", "timetable.clock_hours");
    }
    table.rows().forEach(row -> draft.bad.check(() -> read(row)));
    draft.remarkIfAny("timetable.columns_left_out", table.headersExcept(columns.values()));
    if (pastRows > 0) {
      draft.remark("timetable.past_rows", pastRows);
    }
  }

  /** Stops at a column that would change what its rows mean. */
  private void checkUnread(int column, Pattern sometimes) {
    String header = table.nameOf(column);
    List<String> values = table.rows().stream().map(row -> row.get(column)).distinct().toList();
    if (table.headers().get(column).isEmpty() && table.isFilled(column)) {
      draft.remark("timetable.columns_left_out", header);
    }
    var words = Stream.concat(Stream.of(header), values.stream()).map(FileText::fold);
    if (values.size() > 1 && words.anyMatch(sometimes.asMatchPredicate())) {
      throw Refusal.invalid("file", "timetable.not_every_week", header);
    }
    if (values.size() > 1 && !FileText.fold(header).matches(OF_ELECTIVES)) {
      unknown.add(header);
      if (!columns.containsKey(FieldLabel.PERIOD)
          && values.stream().allMatch(text -> DayLabel.period(text).isPresent())) {
        throw table.noColumn(FieldLabel.PERIOD.names);
      }
    }
  }

  private void read(Row row) {
    year = filledOr(cell(row, FieldLabel.YEAR), year);
    if (!cell(row, FieldLabel.CLASS).isEmpty()
        && !cell(row, FieldLabel.CLASS).text().equals(className.text())) {
      className = cell(row, FieldLabel.CLASS);
      day = SheetCell.EMPTY;
    }
    day = filledOr(dayOf(row), day);
    SheetCell lesson = cell(row, FieldLabel.LESSON);
    SheetCell period = cell(row, FieldLabel.PERIOD);
    boolean noSchool = saysNoSchool(cell(row, FieldLabel.NO_SCHOOL));
    if (lesson.isEmpty()
        && period.isEmpty()
        && !noSchool
        && FIELDS.keySet().stream().allMatch(field -> cell(row, field).isEmpty())) {
      String text = row.asText();
      boolean isDay = DayLabel.parse(text).isPresent();
      if (row.filled() == 1 && !isDay && classes.find(year.text(), text).isEmpty()) {
        unknown.add(FileText.shorten(text, 30));
        draft.leaveOut(new SheetCell(table.sheet(), row.line(), row.cells().indexOf(text), text));
      }
      return;
    }
    if (className.isEmpty()) {
      throw cell(row, FieldLabel.CLASS).refusal("write.empty", Message.of("school.class"));
    }
    String name =
        classes
            .find(year.text(), className.text())
            .orElseGet(
                () ->
                    classes.require(
                        (year.excerpt() + " " + className.excerpt()).strip(), className));
    SheetCell when = day.isEmpty() ? dayOf(row) : day;
    Optional<DayLabel> weekday = DayLabel.parse(when.text()).filter(parsed -> parsed.period() == 0);
    DayDraft entry;
    if (weekday.isPresent()) {
      if (noSchool) {
        throw when.refusal("timetable.no_school_needs_date");
      }
      entry = draft.on(name, weekday.get().weekday(), when);
    } else {
      LocalDate date = date(when, cell(row, FieldLabel.WEEKDAY));
      if (date.isBefore(today)) {
        pastRows++;
        return;
      }
      entry = draft.on(name, date, when);
      if (period.isEmpty() && FieldLabel.NO_SCHOOL.is(lesson.text())) {
        noSchool = true;
        lesson = SheetCell.EMPTY;
      }
    }
    if (noSchool) {
      entry.markNoSchool();
    }
    FIELDS.forEach(
        (label, field) -> {
          SheetCell cell = cell(row, label);
          entry.add(field, cell, cell.isEmpty() ? "" : table.nameOf(cell.column()));
        });
    entry.despite(cell(row, FieldLabel.DESPITE));
    if (!period.isEmpty()) {
      periods(period, entry).forEach(number -> add(entry, number, cell(row, FieldLabel.LESSON)));
    } else if (!lesson.isEmpty()) {
      String text = lesson.text();
      entry.lessons(List.of(text.split(text.contains("\n") ? "\n" : "[,、]")), lesson);
    }
  }

  private void add(DayDraft entry, int period, SheetCell lesson) {
    if (entry.elective(period, lesson.oneLine(), lesson)) {
      if (!unknown.isEmpty()) {
        throw lesson.refusal("timetable.maybe_electives", period, unknown.get(0));
      }
      draft.remark("timetable.electives");
    }
  }

  private LocalDate date(SheetCell cell, SheetCell weekday) {
    LocalDate date =
        dates
            .singleDay(cell.text())
            .orElseThrow(() -> cell.refusal("timetable.not_a_day", cell.excerpt()));
    if (DayLabel.parse(weekday.text())
        .filter(said -> said.weekday() != date.getDayOfWeek())
        .isPresent()) {
      throw weekday.refusal("timetable.wrong_weekday", date, weekday.excerpt());
    }
    if (date.isAfter(Timetables.lastDayToChange(today))) {
      throw cell.refusal("timetable.not_coming");
    }
    return date;
  }

  /** A period may be past the maximum if it follows the last, as in the export of a long day. */
  private static IntStream periods(SheetCell cell, DayDraft entry) {
    Matcher range = PERIODS.matcher(FileText.plain(cell.text()));
    int first = DayLabel.number(range.matches() ? range.group(1) : cell.text()).orElse(0);
    int last = range.matches() ? Integer.parseInt(range.group(2)) : first;
    if (first < 1 || last < first || last > Math.max(DayLabel.MAX_PERIOD, entry.lastPeriod() + 1)) {
      throw cell.refusal("timetable.not_a_period", cell.excerpt(), DayLabel.MAX_PERIOD);
    }
    return cell.text().matches(".*[・,、，].*")
        ? IntStream.of(first, last)
        : IntStream.rangeClosed(first, last);
  }

  private static boolean saysNoSchool(SheetCell cell) {
    return FieldLabel.NO_SCHOOL.is(cell.text())
        || FileText.yesOrNo(cell.text())
            .orElseThrow(() -> cell.refusal("timetable.not_yes_or_no", cell.excerpt()));
  }

  private SheetCell dayOf(Row row) {
    SheetCell date = cell(row, FieldLabel.DATE);
    return date.isEmpty() && columns.containsKey(FieldLabel.WEEKDAY)
        ? cell(row, FieldLabel.WEEKDAY)
        : date;
  }

  private SheetCell cell(Row row, FieldLabel field) {
    Integer column = columns.get(field);
    if (column == null) {
      return SheetCell.EMPTY;
    }
    boolean struck =
        row.strike(column) == Strike.WHOLE
            && (field == FieldLabel.LESSON || FIELDS.containsKey(field));
    String text = field == FieldLabel.DATE ? row.date(column) : row.get(column);
    return new SheetCell(table.sheet(), row.line(), column, struck ? "" : text);
  }

  private static SheetCell filledOr(SheetCell cell, SheetCell above) {
    return cell.isEmpty() ? above : cell;
  }
}
