package org.asunani.cli;

import java.util.List;
import org.asunani.staff.money.spend.LedgerCheck;
import picocli.CommandLine.Command;

@Command(
    name = "ledger",
    description = "Check the ledger.",
    subcommands = LedgerCommand.Check.class)
final class LedgerCommand {
  @Command(
      name = "check",
      description =
          "Compare every school's counters with its ledger and open holds. Fails on any difference.")
  static final class Check extends StaffCommand {
    @Override
    void run() {
      List<LedgerCheck> checks = LedgerCheck.ofAll(database());
      List<String> faults =
          checks.stream()
              .flatMap(check -> check.faults().stream().map(fault -> check.school() + ": " + fault))
              .toList();
      faults.forEach(out()::println);
      out()
          .printf(
              "Schools: %d. Ledger rows: %d. Differences: %d.%n",
              checks.size(),
              checks.stream().mapToLong(LedgerCheck::ledgerRows).sum(),
              faults.size());
      if (!faults.isEmpty()) {
        fail("The counters do not equal the ledger. " + faults.get(0) + ".");
      }
    }
  }
}
