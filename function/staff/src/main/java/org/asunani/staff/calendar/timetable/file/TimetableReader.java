package org.asunani.staff.calendar.timetable.file;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.school.SchoolClass;
import org.asunani.staff.base.input.FileBytes;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.attachment.AttachmentFile;
import org.asunani.staff.files.document.Document;
import org.asunani.staff.files.document.DocumentTable;
import org.asunani.staff.files.document.PdfText;
import org.asunani.staff.files.document.WordText;
import org.asunani.staff.files.table.Sheet;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.files.table.Table.Row;
import org.jspecify.annotations.Nullable;

/**
 * Takes each sheet of a file as a {@link TimetableList} or else as a {@link TimetableGrid}, and
 * each table of a document as a grid. They fill one {@link TimetableDraft}. The rest is prose.
 */
final class TimetableReader {
  private static final int MAX_TABLES = 200;
  private static final int MAX_TITLE_LINES = 3;

  /** These are about a table that is written out as a notice's lines. */
  private static final Set<String> NOT_OF_GRIDS =
      Set.of("document.pdf_tables", "document.unclear_headings", "document.ruby");

  final TimetableDraft draft = new TimetableDraft();

  private final List<SchoolClass> classes;
  private final LocalDate today;
  private final @Nullable String forClass;
  private final PlanDates dates;
  private final List<String> prose = new ArrayList<>();
  private boolean found;
  private String firstLine = "";

  TimetableReader(List<SchoolClass> classes, LocalDate today, @Nullable String forClass) {
    this.classes = classes;
    this.today = today;
    this.forClass = forClass;
    dates = new PlanDates(today);
  }

  void read(byte[] file) {
    FileBytes.requireSize(file);
    AttachmentFile.refuseIfPicture(file);
    Optional<Document> document =
        PdfText.isPdf(file) ? Optional.of(PdfText.read(file)) : WordText.read(file);
    document.ifPresentOrElse(
        this::read, () -> read(Sheet.read(file, FieldLabel.ANY, Table.MAX_ROWS)));
    draft.bad.requireNone();
    if (!found) {
      String key = document.isPresent() ? "grid.none_in_document" : "timetable.none_found";
      throw draft.passedOver.isEmpty()
          ? Refusal.invalid("file", key, FileText.shorten(firstLine, 100))
          : draft.passedOver.get(0).refusal("timetable.no_periods");
    }
    if (draft.classes().isEmpty() && draft.leftOutCells()) {
      throw Refusal.invalid("file", "timetable.no_lessons");
    }
  }

  private void read(List<Sheet> sheets) {
    List<String> unread = new ArrayList<>();
    for (Sheet sheet : sheets) {
      draft.marks.putAll(PlanProse.marks(sheet.rows().stream().map(Row::asText)));
      Optional<List<String>> around =
          TimetableList.read(sheet, labels(sheet, List.of()), today, draft)
              ? Optional.of(List.of())
              : readGrid(sheet, new PlanTitles());
      if (around.isPresent()) {
        found = true;
        prose.addAll(around.get());
        if (sheet.rows().stream().anyMatch(Row::hasStruckText)) {
          draft.remark("timetable.struck_out");
        }
      } else if (!sheet.rows().isEmpty()) {
        unread.add(sheet.name());
        firstLine = sheet.rows().get(0).asText();
      }
    }
    draft.remarkIfAny("timetable.sheets_left_out", unread);
  }

  private void read(Document document) {
    if (document.tables().size() > MAX_TABLES) {
      throw Refusal.of(Refusal.Code.TOO_LARGE, "document.too_long");
    }
    for (Message remark : document.remarks()) {
      if (remark.key().equals("document.run_together")) {
        throw Refusal.invalid("file", remark.key(), remark.arguments().toArray());
      }
    }
    String text = document.text();
    draft.marks.putAll(PlanProse.marks(Stream.of(text)));
    // A table inside another may have been put on one line.
    String flat = text.replace('\n', ' ');
    var titles = new PlanTitles();
    int done = 0;
    for (DocumentTable table : document.tables()) {
      int start = flat.indexOf(table.text().replace('\n', ' '), done);
      if (start >= 0) {
        List<String> before = text.substring(done, start).lines().toList();
        before.forEach(titles::add);
        prose.addAll(before);
        done = start + table.text().length();
      }
      Optional<List<String>> around = readGrid(table.toSheet(), titles);
      found |= around.isPresent();
      List<String> lines = start < 0 ? List.of() : around.orElse(table.text().lines().toList());
      prose.addAll(lines);
      // A table of a line or two lays out the title.
      if (around.isEmpty() && lines.size() <= MAX_TITLE_LINES) {
        lines.forEach(titles::add);
      }
    }
    prose.addAll(text.substring(done).lines().toList());
    firstLine = text.lines().findFirst().orElse("");
    document.remarks().stream()
        .filter(remark -> !NOT_OF_GRIDS.contains(remark.key()))
        .forEach(draft::remark);
  }

  /** Gives the lines around its grids, if it has any. */
  private Optional<List<String>> readGrid(Sheet sheet, PlanTitles titles) {
    var plan = new PlanSheet(sheet, titles);
    return new TimetableGrid(plan, labels(sheet, titles.lines()), dates, draft).read()
        ? Optional.of(plan.prose(draft))
        : Optional.empty();
  }

  private ClassLabels labels(Sheet sheet, List<String> above) {
    Stream<String> top = sheet.rows().stream().limit(MAX_TITLE_LINES).map(Row::asText);
    String title = Stream.concat(above.stream(), top).collect(Collectors.joining("\n"));
    return new ClassLabels(classes, sheet.name(), title, forClass);
  }

  /** Empty if it is no more than a title, or is of a 週案, which a teacher writes for the head. */
  String prose() {
    List<String> lines = prose.stream().map(String::strip).filter(line -> !line.isEmpty()).toList();
    boolean titles =
        lines.size() <= MAX_TITLE_LINES
            && lines.stream()
                .noneMatch(line -> SheetCell.isSentence(line) || line.matches("(?s)[※*＊・◎●★☆].*"));
    boolean forStaff =
        lines.stream()
            .limit(MAX_TITLE_LINES)
            .anyMatch(line -> FileText.fold(line).matches(".*(?:週案|指導計画).*"));
    return titles || forStaff ? "" : String.join("\n", lines);
  }
}
