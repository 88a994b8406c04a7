package org.asunani.cli;

import org.asunani.config.Env;
import org.asunani.school.SchoolClass;
import org.asunani.staff.admin.Classes;
import org.asunani.staff.shared.write.Actor;
import org.asunani.staff.shared.write.StaffDatabase;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "class", description = "Add classes.", subcommands = ClassCommand.Add.class)
final class ClassCommand {
  @Command(name = "add", description = "Add a class to a school.")
  static final class Add extends StaffCommand.InSchool {

    @Parameters(index = "1", paramLabel = "CLASS", description = "Its name, such as 1-A.")
    String name;

    @Option(
        names = "--year-group",
        paramLabel = "YEAR",
        description = "Default: the number that its name begins with.")
    String yearGroup = "";

    @Override
    void run(StaffDatabase database, Env settings) {
      SchoolClass added = database.write(Actor.command(), Classes.add(school(), name, yearGroup));
      err()
          .printf(
              "Added %s, in %s.%n",
              added.name(),
              added.yearGroup() == null ? "no year group" : "year group " + added.yearGroup());
    }
  }
}
