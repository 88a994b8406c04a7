package org.asunani.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.asunani.config.Env;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.finance.spend.Csv;
import org.asunani.staff.shared.file.FileText;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.write.Actor;
import org.asunani.staff.shared.write.StaffDatabase;
import org.asunani.staff.teaching.importing.Column;
import org.asunani.staff.teaching.importing.DateOrder;
import org.asunani.staff.teaching.importing.ImportChoices;
import org.asunani.staff.teaching.importing.NoticeFile;
import org.asunani.staff.teaching.importing.NoticeImport;
import org.asunani.staff.teaching.notice.Notices;
import org.asunani.staff.teaching.notice.PersonalDetails;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "notice",
    description = "Import and withdraw notices.",
    subcommands = {NoticeCommand.Import.class, NoticeCommand.Withdraw.class})
final class NoticeCommand {
  @Command(
      name = "import",
      sortOptions = false,
      description = {
        "Import a CSV file, Excel workbook, iCalendar file or PDF: all of it, or nothing.",
        "A table needs the column title, and may have key, body, class (empty: the whole school),"
            + " date (the day it concerns) and until (the last day it is shown), in English or"
            + " Japanese. A notice replaces the one with the same key."
      })
  static final class Import extends StaffCommand.InSchool {
    /** What to type, by the field of the console's form that a refusal is about. */
    private static final Map<String, String> HINTS =
        Map.of(
            "title",
                "Use --title HEADER, and likewise --body, --date, --class and --until. For one notice a day, add --merge-days.",
            "date", "Use --date HEADER if they are, or --date '' if they are not.",
            "class", "Use --class HEADER if they are, or --class '' if they are not.",
            "order", "Use --date-order with ymd, mdy or dmy.",
            "year", "Use --year 2027, or --year 2026-04 for the twelve months from April 2026.");

    @Parameters(index = "1", paramLabel = "FILE", description = "At most 10 MB and 20,000 rows.")
    Path path;

    @Option(names = "--dry-run", description = "Print the notices as CSV, and change nothing.")
    boolean dryRun;

    private final Map<Column, String> columns = new EnumMap<>(Column.class);

    @Option(names = "--title", paramLabel = "HEADER", description = "The column of titles.")
    void title(String header) {
      columns.put(Column.TITLE, header);
    }

    @Option(names = "--body", paramLabel = "HEADER", description = "The column of texts.")
    void body(String header) {
      columns.put(Column.BODY, header);
    }

    @Option(names = "--class", paramLabel = "HEADER", description = "The column of classes.")
    void className(String header) {
      columns.put(Column.CLASS, header);
    }

    @Option(
        names = "--year-group",
        paramLabel = "HEADER",
        description = "The column of year groups.")
    void yearGroup(String header) {
      columns.put(Column.YEAR_GROUP, header);
    }

    @Option(names = "--date", paramLabel = "HEADER", description = "The column of days concerned.")
    void date(String header) {
      columns.put(Column.DATE, header);
    }

    @Option(names = "--end", paramLabel = "HEADER", description = "The last of several days.")
    void end(String header) {
      columns.put(Column.END, header);
    }

    @Option(names = "--until", paramLabel = "HEADER", description = "The last day shown.")
    void until(String header) {
      columns.put(Column.UNTIL, header);
    }

    @Option(names = "--key", paramLabel = "HEADER", description = "The column of keys.")
    void key(String header) {
      columns.put(Column.KEY, header);
    }

    @Option(
        names = "--also",
        paramLabel = "HEADER",
        description = "A further column to add to the text. May be repeated.")
    List<String> extraColumns = new ArrayList<>();

    @Option(
        names = "--date-order",
        paramLabel = "ORDER",
        description = "ymd, mdy or dmy, for dates such as 1/2/2027.")
    @Nullable DateOrder dateOrder;

    @Option(
        names = "--year",
        paramLabel = "YEAR",
        description = "For dates without one: 2027, or 2026-04 for the twelve months from April.")
    String year = "";

    @Option(names = "--merge-days", description = "Make one notice of the rows of each day.")
    boolean mergeDays;

    @Option(
        names = "--heading",
        paramLabel = "TEXT",
        description = "Put before each title, such as 'School lunch'. A PDF's whole title.")
    String heading = "";

    @Option(
        names = "--for",
        paramLabel = "CLASS",
        description = "The class or year group of notices that name none.")
    String audience = "";

    @Override
    void run(StaffDatabase database, Env settings) {
      try {
        importFile(database);
      } catch (IOException e) {
        String cause = Files.exists(path) ? e.getMessage() : "no such file";
        fail("Cannot read " + path + ": " + cause + ".");
      } catch (Refusal refusal) {
        fail("Nothing was imported.");
        err().println(refusal.getMessage());
        refusal.problems().stream()
            .map(problem -> HINTS.get(String.valueOf(problem.field())))
            .filter(Objects::nonNull)
            .forEach(err()::println);
      }
    }

    private void importFile(StaffDatabase database) throws IOException {
      SchoolId id = school();
      School school = database.read(id, tx -> School.require(tx, id));
      NoticeFile file;
      try (InputStream in = Files.newInputStream(path)) {
        file = NoticeFile.open(String.valueOf(path.getFileName()), FileText.bytes(in), choices());
      }
      var entries = file.entries(database.now().atZone(school.zone()));
      var details = database.read(id, tx -> new PersonalDetails(tx, school));
      var warnings = NoticeImport.warnings(details, entries);
      if (dryRun) {
        var preview =
            database.read(id, tx -> NoticeImport.preview(tx, school, database.now(), entries));
        print(preview);
        err().println("Dry run: " + preview.outcome());
      } else {
        var done = database.write(Actor.command(), NoticeImport.of(id, entries));
        out().println("Notices imported: " + entries.size() + ". " + done.outcome());
      }
      file.remarks().forEach(err()::println);
      warnings.forEach(err()::println);
    }

    private ImportChoices choices() {
      return new ImportChoices(
          columns,
          extraColumns,
          dateOrder,
          ImportChoices.yearStart(year),
          mergeDays,
          heading,
          audience);
    }

    private void print(NoticeImport preview) {
      Csv csv = Csv.forScripts();
      csv.row("key", "title", "body", "class", "date", "end date", "until");
      for (NoticeImport.Item item : preview.items()) {
        Notice n = item.notice();
        String whom = n.className() != null ? n.className() : n.yearGroup();
        csv.row(
            Stream.of(n.key(), n.title(), n.body(), whom, n.firstDay(), n.lastDay(), n.shownUntil())
                .map(cell -> Objects.toString(cell, ""))
                .toArray());
      }
      out().print(csv);
    }
  }

  @Command(name = "withdraw", description = "Stop showing a notice.")
  static final class Withdraw extends StaffCommand.InSchool {

    @Parameters(index = "1", paramLabel = "KEY", description = "The notice's key.")
    String key;

    @Override
    void run(StaffDatabase database, Env settings) {
      database.write(Actor.command(), Notices.withdraw(school(), key));
      err().println("Withdrawn.");
    }
  }
}
