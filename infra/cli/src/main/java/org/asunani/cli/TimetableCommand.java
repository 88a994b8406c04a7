package org.asunani.cli;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.asunani.school.SchoolId;
import org.asunani.staff.calendar.timetable.DayChange;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.calendar.timetable.file.TimetableFile;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.school.Classes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "timetable",
    description = "Import and copy timetables.",
    subcommands = {TimetableCommand.Import.class, TimetableCommand.Copy.class})
final class TimetableCommand {
  @Command(name = "import", description = "Import a school's timetables from a list or a grid.")
  static final class Import extends StaffCommand.InSchool {
    @Parameters(index = "1", paramLabel = "FILE", description = "A CSV file or an Excel workbook.")
    Path path;

    @Option(
        names = "--dry-run",
        description = "Print the days that would change, and save nothing.")
    boolean dryRun;

    @Override
    void run() {
      SchoolId id = school();
      LocalDate today = requireSchool().today(now());
      TimetableFile file =
          TimetableFile.read(bytesOf(path), read(id, tx -> Classes.of(tx, id)), today);
      file.remarks().forEach(err()::println);
      List<DayChange> changes =
          dryRun
              ? read(id, tx -> file.changes(new Timetables(tx, id, now())))
              : write(file.importInto(id));
      if (dryRun) {
        print(changes);
      }
      for (DayChange change : changes) {
        if (change.isOverridden()) {
          err()
              .printf(
                  "%s stays off on %s: a closure covers the day (%s).%n",
                  change.className(), change.when(), change.closed().reasons());
        }
      }
      err()
          .printf(
              "Classes in the file: %d. Days that %s: %d.%n",
              file.classes().size(), dryRun ? "would change" : "changed", changes.size());
    }

    private void print(List<DayChange> changes) {
      Csv csv = Csv.forScripts();
      csv.row("class", "day", "lessons", "bring", "no_school");
      for (DayChange change : changes) {
        csv.row(
            change.className(),
            change.when().toString().toLowerCase(Locale.ROOT),
            Timetables.numbered(change.after()),
            change.after().bring(),
            change.after().noSchool() ? "yes" : "");
      }
      out().print(csv);
      out().flush();
    }
  }

  @Command(name = "copy", description = "Give other classes one class's usual week.")
  static final class Copy extends StaffCommand.InSchool {
    @Parameters(index = "1", paramLabel = "FROM", description = "The class whose week is copied.")
    String from;

    @Parameters(
        index = "2..*",
        arity = "1..*",
        paramLabel = "TO",
        description = "The classes whose weeks it replaces.")
    List<String> to;

    @Override
    void run() {
      List<DayChange> changes = write(Timetables.copyWeek(school(), from, to));
      err().printf("Days that changed: %d.%n", changes.size());
    }
  }
}
