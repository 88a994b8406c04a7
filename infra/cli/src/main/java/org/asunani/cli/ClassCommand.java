package org.asunani.cli;

import org.asunani.school.SchoolClass;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.base.text.Message;
import org.asunani.staff.files.table.Csv;
import org.asunani.staff.lifecycle.retirement.ClassRetirement;
import org.asunani.staff.school.Classes;
import org.asunani.staff.school.setup.ClassRenaming;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "class",
    description = "Add, list, rename and retire classes.",
    subcommands = {
      ClassCommand.Add.class,
      ClassCommand.ListAll.class,
      ClassCommand.Rename.class,
      ClassCommand.Retire.class
    })
final class ClassCommand {
  @Command(name = "add", description = "Add a class to a school.")
  static final class Add extends StaffCommand.InSchool {

    @Parameters(
        index = "1",
        paramLabel = "CLASS",
        description = "Its name, such as 1-A, or several with commas.")
    String name;

    @Option(
        names = "--year-group",
        paramLabel = "YEAR",
        description = "Default: the year that its name gives, if any.")
    String yearGroup = "";

    @Override
    void run() {
      for (SchoolClass added : write(Classes.add(school(), name, yearGroup))) {
        err()
            .printf(
                "Added %s, in %s.%n",
                added.name(),
                added.yearGroup() == null ? "no year group" : "year group " + added.yearGroup());
      }
    }
  }

  @Command(name = "list", description = "Print a school's classes as CSV.")
  static final class ListAll extends StaffCommand.InSchool {
    @Override
    void run() {
      Csv csv = Csv.forScripts();
      csv.row("class", "year_group");
      for (SchoolClass each :
          read(school(), tx -> Classes.of(tx, School.require(tx, school()).id()))) {
        csv.row(each.name(), each.yearGroup());
      }
      out().print(csv);
    }
  }

  @Command(name = "rename", description = "Rename a class. Its links and notices keep working.")
  static final class Rename extends StaffCommand.InSchool {
    @Parameters(index = "1", paramLabel = "CLASS", description = "Its present name.")
    String name;

    @Parameters(index = "2", paramLabel = "NAME", description = "Its new name.")
    String newName;

    @Override
    void run() {
      SchoolClass renamed = write(ClassRenaming.rename(school(), name, newName));
      err().println(Message.of("school.renamed", renamed.name(), Classes.yearGroupOf(renamed)));
    }
  }

  @Command(
      name = "retire",
      description = "End a class with its links, notices, subscriptions and timetable.")
  static final class Retire extends StaffCommand.InSchool {
    @Parameters(index = "1", paramLabel = "CLASS", description = "Its name.")
    String name;

    @Override
    void run() {
      ClassRetirement.Holdings had = write(ClassRetirement.retire(school(), name));
      err().println(Message.of("school.retired", had.of().name()) + " " + had.counts());
    }
  }
}
