package org.asunani.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.calendar.dayoff.DaysOff;
import org.asunani.staff.files.ImportChoices;
import org.asunani.staff.files.notice.NoticeFile;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.notice.LikelyTie;
import org.asunani.staff.notice.PersonalDetails;
import org.asunani.staff.notice.source.Changes;
import org.asunani.staff.notice.source.NoticeImport;
import org.asunani.staff.notice.source.NoticeImport.Target;
import org.asunani.staff.notice.source.Source;
import org.asunani.staff.school.Audience;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    sortOptions = false,
    description = {
      "Import a table, calendar, PDF, Word file or text: all of it, or nothing.",
      "A table needs the column title, and may have key, body, class (empty: the whole school),"
          + " date (the day it concerns), due (the day to hand something in) and until (the last day"
          + " it is shown), in English or Japanese. Without --source, a notice replaces the one with"
          + " the same key, and nothing is removed."
    })
final class ImportCommand extends StaffCommand.InSchool {
  private static final int NOTICES_NAMED = 20;

  @Parameters(index = "1", paramLabel = "FILE", description = "At most 10 MB and 20,000 rows.")
  Path path;

  @Option(names = "--dry-run", description = "Print the notices as CSV, and change nothing.")
  boolean dryRun;

  @Option(
      names = "--source",
      paramLabel = "NAME",
      description = "Replace all that this source has, reading the file as its last one was read.")
  @Nullable String sourceName;

  @Option(
      names = "--allow-personal-details",
      description = "Publish also what seems to hold personal details.")
  boolean allowPersonalDetails;

  @Option(
      names = "--closures",
      description = "Also make closures of the rows that are days off, such as a winter break.")
  boolean closures;

  @Option(
      names = "--school-year",
      paramLabel = "YEAR",
      description =
          "The year whose classes it is for, such as 2026 for 2026-27. The default is each row's own.")
  @Nullable Integer schoolYear;

  @Mixin ImportOptions options = new ImportOptions();

  @Override
  void run() {
    try {
      importFile();
    } catch (Refusal refusal) {
      fail("Nothing was imported.");
      err().println(refusal.getMessage());
      ImportOptions.hints(refusal).forEach(err()::println);
    }
  }

  private void importFile() {
    if (schoolYear != null && (schoolYear < 2000 || schoolYear > 2099)) {
      throw new ParameterException(spec.commandLine(), "Give --school-year like 2026.");
    }
    SchoolId id = school();
    School school = requireSchool();
    ImportChoices choices = options.over(remembered());
    String fileName = String.valueOf(path.getFileName());
    NoticeFile file = NoticeFile.open(fileName, bytesOf(path), choices);
    var entries = file.entries(now().atZone(school.zone()));
    Target target = sourceName == null ? new Target.Unsaid() : new Target.Named(sourceName);
    var wanted = new NoticeImport(fileName, choices, entries, target).forYear(schoolYear);
    NoticeImport.Preview preview = read(id, tx -> wanted.preview(tx, id, now()));
    Optional<Message> personal =
        preview
            .changes()
            .review(read(id, tx -> new PersonalDetails(tx, school)), school.today(now()))
            .personalLines();
    List<String> obstacles = obstacles(preview, personal);
    if (dryRun) {
      print(preview.changes());
      err().println("Dry run: " + preview.changes().outcome());
      obstacles.forEach(obstacle -> err().println("The import would stop. " + obstacle));
    } else if (obstacles.isEmpty()) {
      preview = write(wanted.write(id, any -> {}, offer -> closures, tie -> false));
      out().println("Notices imported: " + entries.size() + ". " + preview.changes().outcome());
      if (!preview.changesNothing()) {
        err()
            .println(
                "To go back: asunani source undo " + id + " " + quoted(preview.source().name()));
      }
    } else {
      fail("Nothing was imported.");
      obstacles.forEach(err()::println);
    }
    if (dryRun || obstacles.isEmpty()) {
      tellOfOffers(preview);
    }
    warn(preview);
    file.remarks().forEach(err()::println);
    personal.filter(lines -> allowPersonalDetails).ifPresent(err()::println);
  }

  private ImportChoices remembered() {
    return Optional.ofNullable(sourceName)
        .flatMap(name -> read(school(), tx -> Source.find(tx, school(), name)))
        .map(Source::choices)
        .orElse(ImportChoices.NONE);
  }

  /** All at once, each with its flag, so that one more try is enough. */
  private List<String> obstacles(NoticeImport.Preview preview, Optional<Message> personal) {
    List<String> obstacles = new ArrayList<>();
    if (preview.undecided()) {
      String name = preview.source().name();
      obstacles.add(
          "%s\nUse --source %s to replace it, or --source with a new name to keep both."
              .formatted(
                  Message.of("import.repeats", name, preview.changes().outcome()), quoted(name)));
    }
    if (personal.isPresent() && !allowPersonalDetails) {
      obstacles.add(
          personal.get() + "\nUse --allow-personal-details to publish them all the same.");
    }
    return obstacles;
  }

  private void tellOfOffers(NoticeImport.Preview preview) {
    preview.closures().forEach(move -> err().println(move.in(DaysOff::describe)));
    String offered = closures ? "Now a closure: " : "Looks like days off: ";
    preview.daysOff().forEach(offer -> err().println(offered + offer.days().describe()));
    if (!closures && !preview.daysOff().isEmpty()) {
      err().println("Students still see lessons on those days. Use --closures to close them.");
    }
    for (LikelyTie tie : preview.ties()) {
      err()
          .printf(
              "\"%s\" may correct \"%s\". A teacher can tie them in the console.%n",
              tie.correction().title(), tie.original().title());
    }
  }

  private void warn(NoticeImport.Preview preview) {
    if (!preview.undecided()) {
      preview
          .repeats()
          .ifPresent(other -> err().println(Message.of("import.beside", other.name())));
    }
    preview.changes().mostNotableFirst().stream()
        .flatMap(item -> remark(item).stream())
        .limit(NOTICES_NAMED)
        .forEach(err()::println);
  }

  private static Optional<String> remark(Changes.OfNotice item) {
    Notice notice = item.notice();
    String day = notice.content().day() == null ? "" : notice.content().day() + ", ";
    String named = "%s (%skey %s)".formatted(notice.title(), day, notice.key());
    return switch (item.effect()) {
      case CONFLICT ->
          Optional.of("Clashes with a teacher's text, to settle in the console: " + named);
      case EDITED ->
          Optional.of("Edited by hand, and kept despite a clash with the file: " + named);
      case GONE -> Optional.of("Not in this file: " + named);
      case WITHDRAWN -> Optional.of("Stays withdrawn: " + named);
      case NEW, CHANGED, UNCHANGED -> Optional.empty();
    };
  }

  /** As a shell takes it. */
  private static String quoted(String name) {
    return name.matches("[\\w.-]+") ? name : "'" + name.replace("'", "'\\''") + "'";
  }

  private void print(Changes changes) {
    Csv csv = Csv.forScripts();
    csv.row("key", "title", "body", "class", "date", "end date", "until", "due");
    for (Changes.OfNotice item : changes.items()) {
      if (item.effect() != Changes.Effect.GONE) {
        Notice n = item.notice();
        String whom = Audience.of(n).name();
        csv.row(
            n.key(), n.title(), n.body(), whom, n.firstDay(), n.lastDay(), n.shownUntil(), n.due());
      }
    }
    out().print(csv);
  }
}
