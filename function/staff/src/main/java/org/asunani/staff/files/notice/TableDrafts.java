package org.asunani.staff.files.notice;

import static org.asunani.staff.files.NoticeColumn.BODY;
import static org.asunani.staff.files.NoticeColumn.CLASS;
import static org.asunani.staff.files.NoticeColumn.DATE;
import static org.asunani.staff.files.NoticeColumn.DUE;
import static org.asunani.staff.files.NoticeColumn.END;
import static org.asunani.staff.files.NoticeColumn.KEY;
import static org.asunani.staff.files.NoticeColumn.TITLE;
import static org.asunani.staff.files.NoticeColumn.UNTIL;
import static org.asunani.staff.files.NoticeColumn.YEAR_GROUP;

import com.google.common.collect.Iterables;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.Draft;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.NoticeColumn;
import org.asunani.staff.files.date.DateColumns;
import org.asunani.staff.files.date.DateParts;
import org.asunani.staff.files.date.FileDates;
import org.asunani.staff.files.date.FileDates.DateCell;
import org.asunani.staff.files.date.FileDates.DateRange;
import org.asunani.staff.files.date.WrittenDate;
import org.asunani.staff.files.plan.MonthSheets;
import org.asunani.staff.files.plan.PlanGrid;
import org.asunani.staff.files.table.CellText.Strike;
import org.asunani.staff.files.table.ColumnSample;
import org.asunani.staff.files.table.HeaderNames;
import org.asunani.staff.files.table.LeftOut;
import org.asunani.staff.files.table.Sheet;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.files.table.Table.Row;
import org.jspecify.annotations.Nullable;

/** Makes a notice of each row of a table, and tells what it leaves out. */
final class TableDrafts {
  private static final Pattern FORMULA_ERROR =
      Pattern.compile("(ERROR:)?#(N/A|REF!|VALUE!|DIV/0!|NAME\\?|NUM!|NULL!)");
  private static final Pattern CLASS_IN_A_YEAR = Pattern.compile("(\\d\\d?|[a-z])組?");

  final NoticeTable layout;
  private final ImportChoices choices;
  private final Questions questions;
  private final LeftOut leftOut;
  private final Set<Integer> oddDays = new TreeSet<>();
  private final Table table;
  private final @Nullable PlanGrid plan;

  TableDrafts(byte[] file, ImportChoices choices, Questions questions) {
    var chosen = HeaderNames.of(choices.columns().values().toArray(String[]::new));
    var expected = HeaderNames.union(Stream.of(chosen, NoticeColumn.ANY));
    List<Sheet> sheets = Sheet.read(file, expected, Table.MAX_ROWS);
    this.choices = choices;
    this.questions = questions;
    this.leftOut = new LeftOut(sheets);
    boolean ownHeaders =
        Stream.concat(choices.columns().values().stream(), choices.extraColumns().stream())
            .anyMatch(header -> !header.isEmpty() && !PlanGrid.HEADERS.contains(header));
    this.plan = ownHeaders ? null : PlanGrid.among(sheets, leftOut).orElse(null);
    List<Table> tables = plan != null ? List.of(plan.table()) : Table.among(sheets, expected);
    this.table = MonthSheets.join(tables);
    this.layout = new NoticeTable(table, choices);
    if (tables.size() > 1 && !layout.dates.hasDaysAlone()) {
      throw Table.several(tables);
    }
    // Headers are used wherever they stand. A date among them is of a row that has run into them.
    Set<String> headers = new HashSet<>(table.headers());
    headers.addAll(tables.get(0).headers());
    sheets.stream()
        .filter(sheet -> plan == null && !table.unreadSheets().contains(sheet.name()))
        .flatMap(sheet -> sheet.rows().stream())
        .filter(row -> row.cells().stream().allMatch(it -> it.isEmpty() || headers.contains(it)))
        .forEach(row -> leftOut.crossOff(row, i -> WrittenDate.parse(row.get(i)).isEmpty()));
  }

  List<Message> remarks() {
    List<Message> remarks = new ArrayList<>(questions.unanswered());
    layout.unreadRemark().ifPresent(remarks::add);
    if (!oddDays.isEmpty()) {
      remarks.add(Message.of("import.odd_days", FileText.lineNumbers(oddDays)));
    }
    if (plan != null && plan.hasCounters()) {
      remarks.add(Message.of("import.plan_counters"));
    }
    remarks.addAll(leftOut.remarks(this::datesTheRows));
    return remarks;
  }

  private boolean datesTheRows(String title) {
    return FileDates.givesYear(title)
        || (layout.dates.hasDaysAlone() && DateParts.monthIn(List.of(title)).isPresent());
  }

  List<Draft> drafts(String fileName, LocalDate today) {
    layout.check(questions);
    layout.unclearEnd.ifPresent(
        row -> questions.ask("end", "import.which_end", row.line(), layout.text(row, END)));
    List<String> titles = new ArrayList<>(table.preamble());
    titles.addAll(List.of(table.sheet(), fileName));
    List<Row> whole = WholeRows.of(layout, titles, choices.mergeDays());
    List<Row> rows = whole.stream().filter(row -> !isStruckOut(row) && saysSomething(row)).toList();
    layout.unread().forEach(i -> questions.askOfVoidRows(rows, i, layout.header(i)));
    if (layout.export == null) {
      rows.forEach(this::refuseFormulaErrors);
    }
    // A sheet that was copied from last year's often keeps its name.
    titles.remove(table.preamble().size());
    List<DateCell> cells =
        rows.stream()
            .flatMap(row -> DateColumns.ALL.stream().flatMap(it -> date(row, it).stream()))
            .toList();
    var dates =
        new FileDates(cells, choices, titles, today, plan == null ? null : plan.firstMonth());
    List<Draft> drafts = new ArrayList<>();
    for (int i = 0; i < whole.size(); i++) {
      Row written = table.rows().get(i);
      Row row = whole.get(i);
      account(written, row);
      if (!isStruckOut(row) && saysSomething(row)) {
        Draft draft = draft(written, row, dates);
        if (hasOddDay(row, draft, drafts.isEmpty() ? draft : drafts.get(drafts.size() - 1))) {
          oddDays.add(row.line());
        }
        drafts.add(draft);
      }
    }
    return drafts;
  }

  /** All that shows of a month that is not written, or of a row that is merged into its title. */
  private boolean hasOddDay(Row row, Draft draft, Draft above) {
    LocalDate day = draft.notice().firstDay();
    LocalDate before = above.notice().firstDay();
    return day == null
        ? layout.dates.isSplit() || (layout.has(DATE) && row.filled() == 1)
        : layout.dates.isSplit()
            && before != null
            && day.isBefore(before)
            && draft.audience().equals(above.audience());
  }

  /** Of a row that gives no notice, words that stand alone or in a column that is read are lost. */
  private void account(Row written, Row row) {
    boolean used = saysSomething(row) || isStruckOut(row) || row.filled() == 0;
    leftOut.crossOff(
        written,
        i ->
            used
                || DateColumns.isOnlyDate(written.date(i))
                || (written.filled() > 1 && !layout.isRead(i)));
  }

  /** With one of these struck out, the rest of a row would mislead. */
  private boolean isStruckOut(Row row) {
    return Stream.of(TITLE, DATE, CLASS, YEAR_GROUP)
        .anyMatch(column -> row.strike(layout.columns.getOrDefault(column, -1)) == Strike.WHOLE);
  }

  /** False for a row that holds only its number, and for a day on which nothing happens. */
  private boolean saysSomething(Row row) {
    return Stream.of(TITLE, BODY, KEY).anyMatch(column -> !layout.text(row, column).isEmpty())
        || layout.extras.stream().anyMatch(index -> !row.get(index).isEmpty());
  }

  private void refuseFormulaErrors(Row row) {
    for (int index : Iterables.concat(layout.columns.values(), layout.extras)) {
      if (FORMULA_ERROR.matcher(row.get(index)).matches()) {
        throw Refusal.invalid("file", "import.formula_error", row.line(), layout.header(index));
      }
    }
  }

  private Draft draft(Row written, Row row, FileDates dates) {
    DateRange days = date(row, DATE).map(dates::read).orElse(null);
    String title = FileText.oneLine(layout.text(row, TITLE));
    if (title.isEmpty()) {
      throw Refusal.invalid("file", "import.no_title", row.line(), layout.headerOf(TITLE));
    }
    DateRange end = date(row, END).map(dates::read).orElse(null);
    String when = layout.text(row, DATE);
    String words = joined(layout.text(row, BODY), labelled(row, layout.extras.stream()));
    String body =
        joined(
            (days == null ? "" : days.time())
                + (end == null || end.time().isEmpty() ? "" : "–" + end.time()),
            ColumnSample.isRoughDate(when) ? when : DateColumns.partOfDay(when),
            labelled(row, layout.times.columnsToShow(row).filter(i -> !layout.extras.contains(i))),
            words,
            dueAsText(row),
            leftOut.takeLinks(row, layout::isRead));
    DateRange first = days != null ? days : end;
    LocalDate last = end != null ? end.last() : days != null ? days.last() : null;
    if (days != null
        && end != null
        && end.last().isAfter(days.first())
        && layout.times.endsTheDayBefore(row)) {
      last = end.last().minusDays(1);
    }
    // Stored keys must not change: with its first day in a column of starts, a range is keyed by
    // its last day.
    DateRange keyed = end != null && layout.dates.startsElsewhere(written) ? end : first;
    DateRange due = date(row, DUE).map(dates::read).orElse(null);
    // A table whose only days are due days has the same keys as when those are chosen as its dates.
    if (keyed == null && layout.dates.isUndecided(DATE) && !layout.has(END)) {
      keyed = due;
    }
    // Without a day, a title such as "Reminder" is too little to replace a notice by.
    String identity = keyed == null ? title + "\n" + words : keyed.first() + "\n" + title;
    NoticeContent content =
        NoticeContent.of(title, body)
            .on(first == null ? null : first.first(), last)
            .dueOn(due == null ? null : due.last())
            .until(date(row, UNTIL).map(dates::read).map(DateRange::last).orElse(null));
    Notice notice =
        (content.endsBeforeDue() ? content.until(content.due()) : content)
            .notice(FileText.oneLine(layout.text(row, KEY)));
    if (layout.export != null) {
      String yearGroup = layout.text(row, CLASS).isEmpty() ? layout.text(row, YEAR_GROUP) : "";
      notice = layout.export.complete(notice, row, yearGroup);
    }
    return new Draft(row.line(), notice, identity, audience(row), /* hasUid= */ false);
  }

  /** Rows that are merged have one due day between them, so each keeps its own in the text. */
  private String dueAsText(Row row) {
    var cell = DueCell.of(layout.text(row, DUE));
    if (cell.isUnreadable()) {
      questions.ask("due", "import.not_a_due_day", row.line(), FileText.shorten(cell.text(), 40));
    }
    boolean shown = cell.saysMore() || (choices.mergeDays() && cell.isDay());
    return shown && !layout.extras.contains(layout.columns.get(DUE))
        ? layout.headerOf(DUE) + ": " + cell.text()
        : "";
  }

  private String labelled(Row row, Stream<Integer> indexes) {
    return indexes
        .filter(index -> !row.get(index).isEmpty() && row.strike(index) != Strike.WHOLE)
        .map(index -> layout.header(index) + ": " + row.get(index))
        .collect(Collectors.joining("\n"));
  }

  private static String joined(String... lines) {
    return Stream.of(lines).filter(line -> !line.isEmpty()).collect(Collectors.joining("\n"));
  }

  private String audience(Row row) {
    String year = FileText.plain(layout.text(row, YEAR_GROUP));
    String className = layout.text(row, CLASS);
    // Alone, such a number would be taken for a year group.
    if (year.isEmpty()
        && layout.export == null
        && FileText.plain(className).matches("\\d\\d?")
        && (layout.has(YEAR_GROUP) || layout.headerOf(CLASS).equals("組"))) {
      questions.ask("year_group", "import.no_year_group", row.line(), className);
    }
    Matcher inYear = CLASS_IN_A_YEAR.matcher(FileText.plain(className));
    if (!year.isEmpty() && inYear.matches()) {
      return year.replaceFirst("年生?$", "") + "-" + inYear.group(1);
    }
    return className.isEmpty() ? year : className;
  }

  private Optional<DateCell> date(Row row, NoticeColumn column) {
    return Optional.of(layout.text(row, column))
        .map(text -> column == DATE ? DateColumns.withoutPartOfDay(text) : text)
        .map(text -> column == DUE ? DueCell.of(text).date() : text)
        .filter(text -> column == DUE ? DueCell.of(text).isDay() : ColumnSample.isStated(text))
        .map(text -> new DateCell(row.line(), text));
  }
}
