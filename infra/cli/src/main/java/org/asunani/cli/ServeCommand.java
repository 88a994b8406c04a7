package org.asunani.cli;

import org.asunani.staff.StaffMain;
import org.asunani.student.StudentService;
import org.asunani.testbed.Login;
import picocli.CommandLine.Command;

@Command(
    name = "serve",
    description = "Run one function on $PORT (default 8080), as its image does.",
    subcommands = {ServeCommand.Student.class, ServeCommand.Staff.class})
final class ServeCommand {
  @Command(name = "student", description = "The student page and its API.")
  static final class Student extends DataCommand {

    @Override
    public Integer call() throws InterruptedException {
      StudentService.start(settingsFor(Login.STUDENT), clock()).runUntilSignalled();
      return 0;
    }
  }

  @Command(name = "staff", description = "The console, behind Google's Identity-Aware Proxy.")
  static final class Staff extends DataCommand {

    @Override
    public Integer call() throws InterruptedException {
      StaffMain.start(settingsFor(Login.STAFF), clock()).runUntilSignalled();
      return 0;
    }
  }
}
