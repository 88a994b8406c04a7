package org.asunani.staff.lifecycle.leaving;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multimaps;
import com.google.common.graph.Traverser;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.calendar.closure.ClosureFile;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.calendar.timetable.file.TimetableExport;
import org.asunani.staff.files.notice.NoticeExport;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.school.Audience;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.school.roster.RosterFile;

/** What a school wrote, as the CSV files that the ordinary imports read. */
public final class Export {
  /**
   * In the order in which they are imported. Notices would offer days off that are not closed yet.
   */
  public enum Part {
    ROSTER,
    CLOSURES,
    NOTICES,
    TIMETABLE
  }

  /** One file. Only notices can need a second. */
  public record CsvFile(Part part, int number, String text) {
    public String name() {
      return part.name().toLowerCase(Locale.ROOT) + (number == 1 ? "" : "-" + number) + ".csv";
    }
  }

  private Export() {}

  /** Whether any export could have a file of this name. */
  public static boolean isFileName(String name) {
    return name.matches("(roster|notices(-([2-9]|[1-9]\\d))?|timetable|closures)\\.csv")
        || name.equals(AttachmentExport.NAME);
  }

  /** For admins. It is the only file that names the school, which it calls {@code as}. */
  public static CsvFile roster(Tx tx, School school, SchoolId as) {
    return new CsvFile(Part.ROSTER, 1, RosterFile.write(tx, school, as));
  }

  /** For teachers. A part with no rows has no file, since its import would refuse that. */
  public static List<CsvFile> content(Tx tx, School school, Instant now) {
    List<CsvFile> files = new ArrayList<>();
    files.add(
        new CsvFile(Part.CLOSURES, 1, ClosureFile.export(tx, school, Csv.forExcel()).toString()));
    int number = 0;
    for (String text : NoticeExport.write(families(tx, school.id()), school.zone())) {
      files.add(new CsvFile(Part.NOTICES, ++number, text));
    }
    files.add(
        new CsvFile(
            Part.TIMETABLE, 1, TimetableExport.write(new Timetables(tx, school.id(), now))));
    return files.stream()
        .filter(file -> file.text().lines().skip(1).findAny().isPresent())
        .toList();
  }

  /**
   * Each original with its corrections. What is withdrawn is left out, and so is a notice whose
   * class or year group no longer exists.
   */
  private static Collection<List<Notice>> families(Tx tx, SchoolId school) {
    var audiences = new Audiences(tx, school);
    Map<String, Notice> kept = new LinkedHashMap<>();
    Notices.notWithdrawn(tx, school).stream()
        .filter(notice -> audiences.has(Audience.of(notice)))
        .forEach(notice -> kept.put(notice.key(), notice));
    var byOriginal =
        Multimaps.index(
            kept.values(),
            notice -> kept.containsKey(notice.corrects()) ? String.valueOf(notice.corrects()) : "");
    var withCorrections = Traverser.<Notice>forTree(notice -> byOriginal.get(notice.key()));
    return byOriginal.get("").stream()
        .<List<Notice>>map(
            first -> ImmutableList.copyOf(withCorrections.breadthFirst(first.correcting(null))))
        .toList();
  }
}
