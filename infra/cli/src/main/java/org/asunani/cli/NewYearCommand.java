package org.asunani.cli;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.asunani.config.Env;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.admin.year.Due;
import org.asunani.staff.admin.year.NewYear;
import org.asunani.staff.admin.year.Staying;
import org.asunani.staff.shared.file.Csv;
import org.asunani.staff.shared.input.Refusal;
import org.asunani.staff.shared.school.School;
import org.asunani.staff.shared.text.Message;
import org.asunani.staff.shared.write.Actor;
import org.asunani.staff.shared.write.StaffDatabase;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "new-year",
    description = {
      "Start the new year, at once: end last year's links, class notices and timetables.",
      "Prints the notices that stay, as CSV."
    })
final class NewYearCommand extends StaffCommand {
  static final class Target {
    @Parameters(paramLabel = "SCHOOL", description = "The school's ID.")
    @Nullable String id;

    @Option(names = "--all", description = "Every school that has yet to start it.")
    boolean all;
  }

  @ArgGroup(multiplicity = "1")
  Target target = new Target();

  @Option(names = "--dry-run", description = "Say what would end, and change nothing.")
  boolean dryRun;

  @Option(
      names = "--early",
      description =
          "Start it even over " + Due.USUAL_DAYS_AHEAD + " days before the year's first day.")
  boolean early;

  private final Csv staying = Csv.forScripts();

  @Override
  void run(StaffDatabase database, Env settings) {
    staying.row("school", "key", "title", "class", "year_group", "first_day", "last_day");
    if (target.id != null) {
      start(database, School.parseId(target.id));
    } else {
      startAll(database);
    }
    out().print(staying);
  }

  /** Running it again finishes the schools that were refused. */
  private void startAll(StaffDatabase database) {
    List<Due> all = database.readAcrossSchools(tx -> Due.ofAll(tx, database.now()));
    boolean anyLeft = false;
    for (Due due : all) {
      SchoolId school = due.school().id();
      if (due.isStarted()) {
        err().println(school + ": " + Message.of("year.already_started", Message.year(due.year())));
      } else if (due.isNewAmong(all)) {
        err().println(school + ": Left out. " + Message.of("year.passed_over") + ".");
      } else {
        anyLeft = true;
        try {
          start(database, school);
        } catch (Refusal refusal) {
          fail(school + ": " + refusal.getMessage());
        }
      }
    }
    if (!anyLeft) {
      fail("No school has a new year to start.");
    }
  }

  private void start(StaffDatabase database, SchoolId school) {
    NewYear newYear =
        dryRun
            ? database.read(school, tx -> NewYear.preview(tx, school, database.now()))
            : database.write(
                Actor.command(),
                NewYear.start(school, found -> requireMeant(found.due(), database.now())));
    if (newYear.isEarly(database.now())) {
      err().println(school + ": " + Message.of("year.early", newYear.year().firstDay().toString()));
    }
    err()
        .printf(
            "%s: %s %s (%s to %s). %s %s.%n",
            school,
            dryRun ? "Would start" : "Started",
            Message.year(newYear.year()),
            newYear.year().firstDay(),
            newYear.year().lastDay(),
            dryRun ? "These would end." : "These ended.",
            newYear.ending().stream().map(Message::toString).collect(joining("; ")));
    for (var each : newYear.subscriptions()) {
      err().printf("  The subscription \"%s\" %s.%n", each.name(), each.ends() ? "ends" : "stays");
    }
    if (!newYear.classesWithoutLink().isEmpty()) {
      String classes = String.join(", ", newYear.classesWithoutLink());
      err().println("  " + Message.of("year.without_link", classes));
    }
    Staying review = database.read(school, tx -> newYear.review(tx, database.now()));
    Stream.concat(review.standing().stream(), review.dated().stream())
        .forEach(notice -> list(school, notice));
  }

  private void requireMeant(Due due, Instant now) {
    if (due.isFarOff(now) && !early) {
      throw Refusal.of(
          Refusal.Code.CONFLICT,
          "year.needs_early",
          Message.year(due.year()),
          due.year().firstDay().toString(),
          Due.USUAL_DAYS_AHEAD);
    }
  }

  private void list(SchoolId school, Notice notice) {
    staying.row(
        school,
        notice.key(),
        notice.title(),
        Objects.toString(notice.className(), ""),
        Objects.toString(notice.yearGroup(), ""),
        Objects.toString(notice.firstDay(), ""),
        Objects.toString(notice.lastDay(), ""));
  }
}
