package org.asunani.staff.leaving;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.asunani.db.Tx;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.admin.roster.RosterFile;
import org.asunani.staff.school.Audiences;
import org.asunani.staff.shared.file.Csv;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.teaching.closure.ClosureFile;
import org.asunani.staff.teaching.importing.NoticeExport;
import org.asunani.staff.teaching.timetable.TimetableFile;
import org.asunani.staff.teaching.timetable.Timetables;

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
    return name.matches("(roster|notices(-([2-9]|[1-9]\\d))?|timetable|closures)\\.csv");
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
        new CsvFile(Part.TIMETABLE, 1, TimetableFile.write(new Timetables(tx, school.id(), now))));
    return files.stream()
        .filter(file -> file.text().lines().skip(1).findAny().isPresent())
        .toList();
  }

  /**
   * Each original with its corrections. Where one of them is withdrawn, students see none, so all
   * are left out. So is a notice whose class or year group no longer exists.
   */
  private static Collection<List<Notice>> families(Tx tx, SchoolId school) {
    var audiences = new Audiences(tx, school);
    Map<String, List<Notice>> families = new LinkedHashMap<>();
    Set<String> kept = new HashSet<>();
    tx.forEach(
        """
        WITH RECURSIVE member AS (
          SELECT *, key AS family, 0 AS depth FROM notice WHERE school_id = ? AND corrects IS NULL
          UNION ALL
          SELECT notice.*, family, depth + 1 FROM member
          JOIN notice ON (notice.school_id, notice.corrects) = (member.school_id, member.key))
        SELECT * FROM member
        WHERE family NOT IN (SELECT family FROM member WHERE withdrawn_at IS NOT NULL)
        ORDER BY family, depth, key
        """,
        row -> {
          Notice notice = Notice.read(row);
          if (audiences.resolve(notice).isPresent()) {
            kept.add(notice.key());
            families
                .computeIfAbsent(row.text("family"), family -> new ArrayList<>())
                .add(kept.contains(notice.corrects()) ? notice : notice.correcting(null));
          }
        },
        school);
    return families.values();
  }
}
