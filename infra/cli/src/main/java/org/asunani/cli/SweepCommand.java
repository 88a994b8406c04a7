package org.asunani.cli;

import org.asunani.config.Setting;
import org.asunani.staff.sweep.Sweep;
import picocli.CommandLine.Command;

@Command(
    name = "sweep",
    description =
        "Close expired holds, delete expired text, send alerts and read subscriptions. Safe to run at any time.")
final class SweepCommand extends StaffCommand {
  @Override
  void run() {
    Sweep.Report report = Sweep.run(database(), settings());
    out()
        .printf(
            "Holds closed: %d. Questions deleted: %d. Mails sent: %d.%n",
            report.holdsClosed(), report.messagesDeleted(), report.mailsSent());
    if (report.feedsRead() > 0) {
      out().println("Subscriptions read: " + report.feedsRead() + ".");
    }
    if (settings().optional(Setting.ASUNANI_SMTP_URL).isEmpty()) {
      err()
          .println(
              Setting.ASUNANI_SMTP_URL
                  + " is not set, so alerts and calls for help are shown in the console only.");
    }
    if (report.failures() > 0) {
      fail("Steps that failed: " + report.failures() + ". The next sweep tries them again.");
    }
  }
}
