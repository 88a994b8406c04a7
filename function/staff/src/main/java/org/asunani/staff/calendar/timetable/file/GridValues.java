package org.asunani.staff.calendar.timetable.file;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.calendar.timetable.HomeTime;
import org.asunani.staff.calendar.timetable.file.GridClasses.ClassCell;
import org.asunani.staff.calendar.timetable.file.GridHeader.GridColumn;

/** Gives the cells of a block to their days, once it is known what each row and column holds. */
final class GridValues {
  /** A formula that looks up an empty cell gives 0. */
  private static final Pattern DASH = Pattern.compile("[-ー/\\\\×*・]+|0");

  private static final Pattern NOTHING =
      Pattern.compile("\\(?(?:特に|とくに)?(?:なし|無し|ありません|none|n/a)\\)?");

  /** Said in place of a lesson, with its reason. */
  private static final Pattern NO_LESSON = Pattern.compile("(?i)授業は?(?:なし|無し|ありません)|no lessons?");

  /** What a row for a break says on any ordinary day. */
  private static final Pattern PLAIN_BREAK =
      Pattern.compile(
          "(?:[-ー/○〇◯●◎✓・、,&]|あり|有|給食|きゅうしょく|昼食|(?:昼|中|業間|\\d\\d分)休み?|(?:ひる|なか)やすみ|休憩|清掃|掃除|そうじ"
              + "|(?:朝|帰り)の会|(?:あさ|かえり)のかい|yes|lunch|break|recess|registration)++");

  /** An event for staff alone, unless it explains a change to the students' day. */
  private static final Pattern FOR_STAFF =
      Pattern.compile(
          "(?is)(?!.*(?:ため|なし|無し|下校|休|授業|no ))(?=.*(?:職員(?!室|紹介)|出張(?!講|図書)|校内研|研修会|学年会(?![計費食])|打ち?合|staff(?![a-z]))).*");

  private static final CharMatcher ITEM_END = CharMatcher.anyOf("\n、・");

  private static final Pattern DITTO =
      Pattern.compile(
          "(?s)(?:(?<up>[↓↑⇓⬇｜│]|同上)|(?<left>[→←⇒➡]|同左)|〃|″|[\"”]$|(?i:ditto))\\s*(?<more>.*)");

  /**
   * What a row holds.
   *
   * @param period 0 where the columns give it, or the row is for the whole day
   */
  record GridRow(int index, ClassCell className, int period, DayField field, SheetCell label) {
    GridRow forClass(ClassCell other) {
      return new GridRow(index, other, period, field, label);
    }
  }

  private final GridBlock block;
  private final List<DayHeading> days;
  private final List<LocalDate> dates;
  private final ClassLabels classes;
  private final TimetableDraft draft;

  /** The lessons' cells. One that is merged over its whole day is not also a thing to bring. */
  private final Set<SheetCell> lessons = new HashSet<>();

  private final Set<SheetCell> given = new HashSet<>();
  private final Set<DayDraft> entries = new HashSet<>();
  private final Set<DayField> tagged = new HashSet<>();

  /** By column, what the last row of each kind had. */
  private final Table<Integer, DayField, SheetCell> above = HashBasedTable.create();

  /** The dates are those of the block's days, or none in a usual week. */
  GridValues(GridBlock block, List<LocalDate> dates, ClassLabels classes, TimetableDraft draft) {
    this.block = block;
    this.days = block.days();
    this.dates = dates;
    this.classes = classes;
    this.draft = draft;
  }

  void read(List<GridRow> rows) {
    rows.stream()
        .filter(row -> row.field() == DayField.LESSON)
        .forEach(row -> lessons.addAll(block.values(row.index())));
    block.columns().forEach(column -> draft.use(column.label()));
    for (GridRow row : rows) {
      if (DayField.allIn(row.label()).stream().filter(DayField::isOfEveryWeek).count() > 1
          && !row.field().isNote()
          && row.field() != DayField.LESSON) {
        draft.remark("grid.mixed_row", row.label().excerpt());
      }
      read(row);
    }
    // Where one day says what to bring, the others' silence says that there is nothing.
    // One day's early home time says nothing of theirs.
    tagged.remove(DayField.ENDS);
    entries.forEach(entry -> tagged.forEach(entry::states));
  }

  private void read(GridRow row) {
    SheetCell left = SheetCell.EMPTY;
    block.labels(row.index()).forEach(draft::use);
    for (GridColumn column : block.columns()) {
      boolean byColumn = row.field() == DayField.LESSON;
      DayField field = byColumn ? column.field() : row.field();
      if (dates.isEmpty() && !field.isOfEveryWeek()) {
        continue;
      }
      SheetCell cell = withoutDitto(cell(row, column, field), column, field, left);
      left = field == row.field() ? cell : left;
      above.put(column.index(), field, cell);
      SheetCell label = byColumn ? column.label() : row.label();
      // A plan's empty cell says that there is nothing.
      if (!dates.isEmpty() || !cell.isEmpty()) {
        draft.bad.check(() -> add(entry(row, column, cell), row, column, field, label, cell));
      }
    }
  }

  /** In a plan, an undivided day may have its subject in one column and its unit in the next. */
  private SheetCell cell(GridRow row, GridColumn column, DayField field) {
    int end = dates.isEmpty() ? column.index() + 1 : column.end();
    List<SheetCell> all = block.cells().filled(row.index(), column.index(), end);
    List<SheetCell> labels = block.labels(row.index());
    List<SheetCell> neighbours =
        List.of(
            block.cells().at(row.index(), column.index() - 1), block.cells().at(row.index(), end));
    all.forEach(draft::use);
    List<SheetCell> parts =
        all.stream()
            .filter(cell -> !labels.contains(cell) && !saysNothing(cell, field))
            .filter(cell -> row.field() == DayField.LESSON || !lessons.contains(cell))
            .filter(cell -> all.size() == 1 || !neighbours.contains(cell))
            .filter(
                cell ->
                    all.size() == 1 || !field.isOfLesson() || !cell.text().matches("(?U)[\\d./]+"))
            .toList();
    if (field.isOfLesson() && parts.size() > 2) {
      // More than a subject and its unit may be the lessons of several classes or groups.
      draft.refuse(parts.get(0).refusal("grid.several_lessons"));
    }
    String text = parts.stream().map(SheetCell::text).collect(Collectors.joining("\n"));
    return parts.isEmpty() ? SheetCell.EMPTY : parts.get(0).withText(text);
  }

  private boolean saysNothing(SheetCell cell, DayField field) {
    String plain = FileText.plain(cell.text());
    boolean isBreak = PLAIN_BREAK.matcher(FileText.fold(cell.text())).matches();
    if (field == DayField.BREAK) {
      // That there is no lunch is worth a note.
      return isBreak || plain.matches("-+");
    }
    return DASH.matcher(plain).matches()
        || (isBreak && (field == DayField.UNIT || field == DayField.ACTIVITY))
        || (!dates.isEmpty() && NOTHING.matcher(plain).matches());
  }

  /** An arrow goes on from where it points, and 〃 repeats the period or else the day before. */
  private SheetCell withoutDitto(
      SheetCell cell, GridColumn column, DayField field, SheetCell left) {
    Matcher ditto = DITTO.matcher(cell.text());
    if (!ditto.matches()) {
      return cell;
    }
    SheetCell up = Objects.requireNonNullElse(above.get(column.index(), field), SheetCell.EMPTY);
    String more = ditto.group("more");
    boolean arrow = ditto.group("up") != null || ditto.group("left") != null;
    if (arrow && !more.isEmpty()) {
      // It follows a lesson that is struck out.
      return cell.withText(more);
    }
    boolean turned = block.cells().turned();
    boolean across = block.hasPeriodsAcross();
    boolean fromAbove =
        arrow ? (ditto.group("up") != null) != turned : field.isOfLesson() != across;
    SheetCell source = fromAbove ? up : left;
    // Where the periods run across the page, it may mean the cell above as well.
    boolean twoWays =
        !arrow && field.isOfLesson() && turned != across && !(fromAbove ? left : up).isEmpty();
    if (source.isEmpty() || (twoWays && !up.text().equals(left.text()))) {
      if (field != DayField.UNIT) {
        draft.refuse(cell.refusal("grid.unclear_ditto", cell.excerpt()));
      }
      return SheetCell.EMPTY;
    }
    return more.isEmpty()
        ? source
        : cell.withText(source.text().lines().findFirst().orElseThrow() + "\n" + more);
  }

  /** A class in a column's header overrides the row's. */
  private DayDraft entry(GridRow row, GridColumn column, SheetCell cell) {
    SheetCell heading = column.className();
    ClassCell named = heading.isEmpty() ? row.className() : new ClassCell(heading.text(), heading);
    String name = classes.require(named.name(), named.cell());
    DayHeading day = column.day();
    if (dates.isEmpty()) {
      return draft.on(name, Objects.requireNonNull(day.weekday()), cell);
    }
    DayDraft entry = draft.planned(name, dates.get(days.indexOf(day)), day.cell());
    entry.add(DayField.EVENTS, day.cell().withText(day.note()), "");
    return entry;
  }

  private void add(
      DayDraft entry,
      GridRow row,
      GridColumn column,
      DayField field,
      SheetCell label,
      SheetCell cell) {
    int period = column.period() > 0 ? column.period() : row.period();
    entry.states(field);
    entry.replacesNote(label.phrase());
    entries.add(entry);
    if (cell.isEmpty()) {
      return;
    }
    if (field == DayField.UNIT) {
      entry.unit(period, cell);
    } else if (field != DayField.LESSON) {
      for (TaggedText part : TaggedText.in(cell, field, label.phrase(), draft.marks)) {
        tagged.add(part.field());
        String text = part.field().isNote() ? forStudents(part.text()) : part.text();
        entry.add(part.field(), cell.withText(text), part.label());
      }
    } else if (!dates.isEmpty() && cell.text().contains("下校") && HomeTime.isAllOf(cell.text())) {
      // It stands in the first period that the day does not have.
      HomeTime.in(cell.text()).ifPresent(time -> entry.add(DayField.ENDS, cell, "下校"));
    } else if (!dates.isEmpty() && NO_LESSON.matcher(cell.text()).find()) {
      entry.add(DayField.EVENTS, cell, "");
    } else if (period == 0) {
      entry.lessons(LessonWords.split(cell.text()), cell);
    } else {
      String text =
          dates.isEmpty()
              ? cell.oneLine()
              : cell.phrase().replaceFirst("^【(.{1,12}?)】 ?", "$1 ").strip();
      // Two lessons for a period are a slip within one block, and two whole weeks otherwise.
      if (entry.otherLesson(period, text).filter(other -> !given.contains(other)).isPresent()) {
        String name = classes.require(row.className().name(), cell);
        throw Refusal.invalid(
            "file", dates.isEmpty() ? "grid.two_weeks" : "grid.two_versions", name);
      }
      given.add(cell);
      entry.lesson(period, text, cell);
    }
  }

  private String forStudents(String notes) {
    var kept = new StringBuilder();
    // 出張（青木・田中） is one item.
    for (String item : notes.split("(?<=[\n、・])(?![^(（\n]{0,40}[)）])", -1)) {
      if (FOR_STAFF.matcher(item).matches()) {
        draft.forStaff.add(FileText.shorten(ITEM_END.trimTrailingFrom(item), 30));
      } else {
        kept.append(item);
      }
    }
    return ITEM_END.trimTrailingFrom(kept);
  }
}
