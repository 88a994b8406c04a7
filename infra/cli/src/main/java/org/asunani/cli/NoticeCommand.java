package org.asunani.cli;

import org.asunani.staff.notice.Notices;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "notice",
    description = "Import and withdraw notices.",
    subcommands = {ImportCommand.class, NoticeCommand.Withdraw.class})
final class NoticeCommand {
  @Command(name = "withdraw", description = "Stop showing a notice.")
  static final class Withdraw extends StaffCommand.InSchool {

    @Parameters(index = "1", paramLabel = "KEY", description = "The notice's key.")
    String key;

    @Override
    void run() {
      write(Notices.withdraw(school(), key));
      err().println("Withdrawn.");
    }
  }
}
