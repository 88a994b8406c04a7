package org.asunani.cli;

import org.asunani.staff.lifecycle.retention.Retention;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "retention",
    description = "How long calls for help, withdrawn notices and old versions are kept.",
    subcommands = {
      RetentionCommand.Show.class,
      RetentionCommand.Edit.class,
      RetentionCommand.Confirm.class
    })
final class RetentionCommand {
  @Command(name = "show", description = "Print the periods, and whether they apply yet.")
  static final class Show extends StaffCommand {
    @Override
    void run() {
      Retention retention = readAcrossSchools(Retention::read);
      out().println(retention.periods());
      if (retention.awaitsWarning()) {
        out().println("Nothing is deleted yet. To warn staff, run: asunani retention confirm");
      } else if (!retention.applies(now())) {
        out().println("Nothing is deleted until " + retention.graceEnds() + ".");
      }
    }
  }

  @Command(name = "set", description = "Change how long a seen call for help is kept.")
  static final class Edit extends StaffCommand {
    @Option(
        names = "--help-call-days",
        required = true,
        paramLabel = "N",
        description = Retention.MIN_HELP_CALL_DAYS + " to " + Retention.MAX_HELP_CALL_DAYS + ".")
    String days;

    @Override
    void run() {
      write(Retention.setHelpCallDays(days));
      err().println(readAcrossSchools(Retention::read).periods());
    }
  }

  @Command(name = "confirm", description = "After an upgrade: warn staff, and start the grace.")
  static final class Confirm extends StaffCommand {
    @Override
    void run() {
      var graceEnds = write(Retention.confirmWarning());
      err().println("Staff are now warned. Nothing is deleted until " + graceEnds + ".");
    }
  }
}
