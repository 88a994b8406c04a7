package org.asunani.cli;

import org.asunani.config.Env;
import org.asunani.staff.notice.Notices;
import org.asunani.staff.shared.write.Actor;
import org.asunani.staff.shared.write.StaffDatabase;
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
    void run(StaffDatabase database, Env settings) {
      database.write(Actor.command(), Notices.withdraw(school(), key));
      err().println("Withdrawn.");
    }
  }
}
