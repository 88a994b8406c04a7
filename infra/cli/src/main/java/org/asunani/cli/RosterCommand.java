package org.asunani.cli;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.asunani.school.SchoolId;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.base.write.Actor;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.school.roster.Roster;
import org.asunani.staff.school.roster.RosterChange;
import org.asunani.staff.school.roster.RosterImport;
import org.asunani.staff.school.roster.RosterImport.Removing;
import org.asunani.staff.school.roster.RosterPlan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "roster",
    description = "Set up schools, classes and staff from one file.",
    subcommands = RosterCommand.Import.class)
final class RosterCommand {
  @Command(
      name = "import",
      description = "Import a roster, all or nothing, and print what differs as CSV.")
  static final class Import extends StaffCommand {
    @Parameters(
        index = "0",
        paramLabel = "FILE",
        description =
            "CSV or Excel with the columns school, name, class, email and role, or a OneRoster archive.")
    Path file;

    @Option(names = "--dry-run", description = "Change nothing.")
    boolean dryRun;

    @Option(
        names = "--remove-staff",
        description = "Take away the roles that are no longer in the file.")
    boolean removeStaff;

    @Option(
        names = "--retire-classes",
        description = "Retire the classes that are no longer in the file, which ends their links.")
    boolean retireClasses;

    @Override
    void run() {
      Roster roster = Roster.read(bytesOf(file), now());
      roster.notes().forEach(err()::println);
      var removing = new Removing(removeStaff, retireClasses);
      Actor actor = Actor.command();
      RosterPlan plan =
          readAcrossSchools(tx -> RosterPlan.of(tx, roster, actor, exchange(), now()));
      if (!dryRun && plan.changesAnything(removing)) {
        plan = write(RosterImport.of(roster, removing, actor, exchange()));
      }
      printSteps(plan);
      tell(plan, removing);
    }

    private void printSteps(RosterPlan plan) {
      Csv csv = Csv.forScripts();
      csv.row("change", "school", "subject", "detail");
      for (RosterChange step : plan.steps()) {
        csv.row(
            step.kind().name().toLowerCase(Locale.ROOT),
            step.school(),
            step.subject(),
            step.detail());
      }
      out().print(csv);
    }

    private void tell(RosterPlan plan, Removing removing) {
      plan.warnings().forEach(err()::println);
      List<SchoolId> unguarded = new ArrayList<>(plan.unguarded());
      if (removeStaff) {
        unguarded.addAll(plan.unguardedByRemoval());
      }
      warn("roster.unguarded", unguarded);
      int people = plan.steps(RosterChange.Kind.MISSING_ROLE).size();
      if (people > 0 && !removeStaff) {
        err()
            .printf(
                "Roles no longer in the file: %d. They stay unless you pass --remove-staff.%n",
                people);
        warn("roster.unguarded_by_removal", plan.unguardedByRemoval());
      }
      int classes = plan.steps(RosterChange.Kind.MISSING_CLASS).size();
      if (classes > 0 && !retireClasses) {
        err()
            .printf(
                "Classes no longer in the file: %d. They stay unless you pass --retire-classes.%n",
                classes);
      }
      err()
          .println(
              plan.changesAnything(removing)
                  ? Message.of(
                      dryRun ? "roster.will" : "roster.done", RosterImport.summary(plan, removing))
                  : Message.of("roster.nothing_new"));
    }

    private void warn(String messageKey, List<SchoolId> schools) {
      if (!schools.isEmpty()) {
        err()
            .println(
                Message.of(
                    messageKey, schools.stream().map(SchoolId::value).collect(joining(", "))));
      }
    }
  }
}
