package org.asunani.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import java.util.List;
import org.asunani.notice.Notice;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.lifecycle.year.CarriedOver;
import org.asunani.staff.lifecycle.year.DueYear;
import org.asunani.staff.lifecycle.year.NewYear;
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
          "Start it even over " + DueYear.USUAL_DAYS_AHEAD + " days before the year's first day.")
  boolean early;

  private final Csv staying = Csv.forScripts();

  @Override
  void run() {
    staying.row("school", "key", "title", "class", "year_group", "first_day", "last_day");
    if (target.id != null) {
      start(School.parseId(target.id));
    } else {
      startAll();
    }
    out().print(staying);
  }

  /** Running it again finishes the schools that were refused. */
  private void startAll() {
    List<DueYear> all = readAcrossSchools(tx -> DueYear.ofAll(tx, now()));
    boolean anyLeft = false;
    for (DueYear due : all) {
      SchoolId school = due.school().id();
      if (due.isStarted()) {
        err().println(school + ": " + Message.of("year.already_started", Message.year(due.year())));
      } else if (due.isNewAmong(all)) {
        err().println(school + ": Left out. " + Message.of("year.passed_over") + ".");
      } else {
        anyLeft = true;
        try {
          start(school);
        } catch (Refusal refusal) {
          fail(school + ": " + refusal.getMessage());
        }
      }
    }
    if (!anyLeft) {
      fail("No school has a new year to start.");
    }
  }

  private void start(SchoolId school) {
    NewYear newYear =
        dryRun
            ? read(school, tx -> NewYear.preview(tx, school, now()))
            : write(NewYear.start(school, found -> requireMeant(found.due())));
    if (newYear.due().isEarly(now())) {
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
    CarriedOver review = read(school, tx -> newYear.review(tx, now()));
    for (Notice it : Iterables.concat(review.undated(), review.dated())) {
      staying.row(
          school,
          it.key(),
          it.title(),
          it.className(),
          it.yearGroup(),
          it.firstDay(),
          it.lastDay());
    }
  }

  private void requireMeant(DueYear due) {
    if (due.isFarOff(now()) && !early) {
      throw Refusal.of(
          Refusal.Code.CONFLICT,
          "year.needs_early",
          Message.year(due.year()),
          due.year().firstDay().toString(),
          DueYear.USUAL_DAYS_AHEAD);
    }
  }
}
