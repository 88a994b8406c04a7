package org.asunani.staff.files.notice;

import com.google.common.base.Strings;
import com.google.common.base.Utf8;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.asunani.notice.Notice;
import org.asunani.notice.NoticeContent;
import org.asunani.staff.base.input.FileBytes;
import org.asunani.staff.base.input.FileText;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.files.notice.NoticeFile.FileNotice;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.files.table.Table;
import org.asunani.staff.files.table.Table.Row;
import org.jspecify.annotations.Nullable;

/**
 * The table in which notices are exported: the usual columns, and some for what is otherwise set
 * only in the console. Those are read only from a table that has all of {@link #OWN}, so that a
 * column "pinned" in some other file means nothing.
 */
public final class NoticeExport {
  private static final List<String> USUAL =
      List.of("key", "title", "body", "class", "year group", "date", "end date", "until");
  private static final List<String> OWN = List.of("shown from", "pinned", "corrects");

  private static final List<String> OPTIONAL = List.of("school year", "written before change");

  /** Half of what an import takes, since quoting may double a text. */
  private static final int BYTES_PER_FILE = FileBytes.MAX_BYTES / 2;

  private static final int BYTES_OF_DATES_AND_COMMAS = 100;

  private final Table table;

  private NoticeExport(Table table) {
    this.table = table;
  }

  /**
   * As many CSV files as it takes for each to be within an import's bounds.
   *
   * @param families notices that correct each other, which must share a file
   */
  public static List<String> write(Collection<List<Notice>> families, ZoneId zone) {
    List<Csv> files = new ArrayList<>();
    long bytes = 0;
    int rows = 0;
    for (List<Notice> family : families) {
      long size = family.stream().mapToLong(NoticeExport::bytes).sum();
      bytes += size;
      rows += family.size();
      if (files.isEmpty() || bytes > BYTES_PER_FILE || rows > Table.MAX_ROWS) {
        Csv next = Csv.forExcel();
        next.row(USUAL.stream(), OWN.stream(), OPTIONAL.stream(), Stream.of("due"));
        files.add(next);
        bytes = size;
        rows = family.size();
      }
      family.forEach(notice -> write(notice, zone, files.get(files.size() - 1)));
    }
    return files.stream().map(Csv::toString).toList();
  }

  private static long bytes(Notice n) {
    return BYTES_OF_DATES_AND_COMMAS
        + Stream.of(n.key(), n.title(), n.body(), n.className(), n.yearGroup(), n.corrects())
            .mapToLong(text -> Utf8.encodedLength(Objects.toString(text, "")))
            .sum();
  }

  private static void write(Notice n, ZoneId zone, Csv csv) {
    Instant from = n.shownFrom();
    csv.row(
        n.key(),
        n.title(),
        n.body(),
        n.className(),
        n.yearGroup(),
        n.firstDay(),
        Objects.equals(n.firstDay(), n.lastDay()) ? null : n.lastDay(),
        n.shownUntil(),
        from == null ? null : from.atZone(zone).toOffsetDateTime(),
        n.pinned() ? "yes" : null,
        n.corrects(),
        n.schoolYear() == null ? null : n.schoolYear().getYear(),
        n.overtaken() ? "yes" : null,
        n.due());
  }

  static Optional<NoticeExport> in(Table table) {
    return OWN.stream().allMatch(header -> table.column(header).isPresent())
        ? Optional.of(new NoticeExport(table))
        : Optional.empty();
  }

  boolean reads(int column) {
    return Stream.concat(OWN.stream(), OPTIONAL.stream())
        .anyMatch(header -> table.column(header).equals(OptionalInt.of(column)));
  }

  /** Adds what only an export says. {@code yearGroup} is empty unless the row is for one. */
  Notice complete(Notice usual, Row row, String yearGroup) {
    Instant from = shownFrom(row);
    boolean pinned = isYes(row, "pinned");
    NoticeContent words =
        usual.content().withAudience(null, Strings.emptyToNull(yearGroup), schoolYear(row));
    return new Notice(usual.key(), words, from, pinned, null, isYes(row, "written before change"))
        .correcting(Strings.emptyToNull(cell(row, "corrects")));
  }

  /** Whatever a school's year end, 31 December lies in the year that began in its calendar year. */
  static LocalDate dayOfYearFrom(int calendarYear) {
    return LocalDate.of(calendarYear, Month.DECEMBER, 31);
  }

  private @Nullable LocalDate schoolYear(Row row) {
    String text = FileText.plain(cell(row, "school year"));
    if (!text.matches("(20\\d\\d)?")) {
      throw Refusal.invalid("file", "import.bad_school_year", row.line());
    }
    return text.isEmpty() ? null : dayOfYearFrom(Integer.parseInt(text));
  }

  private @Nullable Instant shownFrom(Row row) {
    String text = cell(row, "shown from");
    try {
      return text.isEmpty() ? null : OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeParseException e) {
      throw Refusal.invalid("file", "import.bad_shown_from", row.line());
    }
  }

  private boolean isYes(Row row, String header) {
    return FileText.yesOrNo(cell(row, header))
        .orElseThrow(() -> Refusal.invalid("file", "import.not_yes_or_empty", row.line(), header));
  }

  private String cell(Row row, String header) {
    return row.get(table.column(header));
  }

  /** Each correction must lead to an original in the same file. */
  static void requireOriginals(List<FileNotice> entries) {
    Map<String, FileNotice> byKey =
        entries.stream().collect(Collectors.toMap(entry -> entry.notice().key(), entry -> entry));
    Set<String> checked = new HashSet<>();
    for (FileNotice entry : entries) {
      Set<String> chain = new HashSet<>();
      for (FileNotice at = entry;
          at.notice().corrects() != null && !checked.contains(at.notice().key()); ) {
        FileNotice original = byKey.get(at.notice().corrects());
        if (original == null || !chain.add(at.notice().key())) {
          throw Refusal.invalid("file", "import.bad_corrects", at.line());
        }
        at = original;
      }
      checked.addAll(chain);
    }
  }
}
