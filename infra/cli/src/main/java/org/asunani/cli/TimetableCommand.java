package org.asunani.cli;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.calendar.timetable.DayChange;
import org.asunani.staff.calendar.timetable.Timetables;
import org.asunani.staff.calendar.timetable.file.TimetableFile;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.notice.PersonalDetails;
import org.asunani.staff.school.Classes;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "timetable",
    description = "Import and copy timetables.",
    subcommands = {TimetableCommand.Import.class, TimetableCommand.Copy.class})
final class TimetableCommand {
  @Command(
      name = "import",
      description = "Import a school's timetables, or a class's plan for a week.")
  static final class Import extends StaffCommand.InSchool {
    @Parameters(index = "1", paramLabel = "FILE", description = "A CSV, Excel, Word or PDF file.")
    Path path;

    @Option(
        names = "--for",
        paramLabel = "CLASS",
        description = "Take only this class's days. A file that names no class is for it.")
    @Nullable String forClass;

    @Option(
        names = "--despite-days-off",
        description = "The classes have the file's lessons even on a holiday or a closed day.")
    boolean despiteDaysOff;

    @Option(
        names = "--allow-personal-details",
        description = "Publish also what seems to hold personal details.")
    boolean allowPersonalDetails;

    @Option(
        names = "--dry-run",
        description = "Print the days that would change, and save nothing.")
    boolean dryRun;

    @Override
    void run() {
      SchoolId id = school();
      School school = requireSchool();
      LocalDate today = school.today(now());
      String typed = forClass;
      String name = typed == null ? null : read(id, tx -> Classes.require(tx, id, typed)).name();
      TimetableFile file =
          TimetableFile.read(bytesOf(path), read(id, tx -> Classes.of(tx, id)), today, name);
      file.remarks().forEach(err()::println);
      if (!file.prose().isEmpty()) {
        err()
            .println(
                "The text around the table is not published, and an earlier plan's notice stands. Drop the file on the class's week for that.");
      }
      List<DayChange> changes =
          read(id, tx -> file.changes(new Timetables(tx, id, now()), despiteDaysOff));
      Optional<Message> personal =
          read(id, tx -> new PersonalDetails(tx, school)).warning(changes, "");
      personal.ifPresent(err()::println);
      if (dryRun) {
        print(changes);
      } else if (personal.isPresent() && !allowPersonalDetails) {
        throw Refusal.invalid("file", "grid.personal");
      } else {
        changes = write(file.importInto(id, despiteDaysOff));
      }
      for (DayChange day : changes) {
        if (day.isBackToUsual()) {
          err()
              .printf(
                  "%s is as usual on %s, which only the earlier plan had.%n",
                  day.className(), day.when());
        }
      }
      if (!despiteDaysOff) {
        for (DayChange day : read(id, tx -> file.onDaysOff(new Timetables(tx, id, now())))) {
          err()
              .printf(
                  "%s stays off on %s (%s). If it has school all the same, add --despite-days-off.%n",
                  day.className(), day.when(), day.closed().reasons());
        }
      }
      err()
          .printf(
              "Classes in the file: %d. Days that %s: %d.%n",
              file.classes().size(), dryRun ? "would change" : "changed", changes.size());
    }

    private void print(List<DayChange> changes) {
      Csv csv = Csv.forScripts();
      csv.row("class", "day", "lessons", "bring", "no_school", "due", "ends", "notes");
      for (DayChange change : changes) {
        csv.row(
            change.className(),
            change.when().toString().toLowerCase(Locale.ROOT),
            change.isBackToUsual() ? "(as usual)" : Timetables.numbered(change.after()),
            change.after().bring(),
            change.after().noSchool() ? "yes" : "",
            change.after().due(),
            Objects.toString(change.after().ends(), ""),
            change.after().notes());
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
