package org.asunani.cli;

import java.time.YearMonth;
import org.asunani.staff.base.tenant.School;
import org.asunani.staff.money.invoice.BoardStatement;
import org.asunani.staff.money.invoice.StatementFile;
import org.asunani.staff.money.spend.MonthSpend;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "statement",
    description = "Print the board's month as CSV, in tokens and US dollars, with a total.")
final class StatementCommand extends StaffCommand {
  @Option(names = "--month", paramLabel = "YYYY-MM", description = "Default: the current month.")
  @Nullable String month;

  @Override
  void run() {
    YearMonth asked =
        month != null
            ? MonthSpend.parseMonth(month)
            : readAcrossSchools(tx -> School.commonMonth(tx, now()));
    BoardStatement statement = readAcrossSchools(tx -> BoardStatement.read(tx, asked));
    out().print(StatementFile.forScripts(statement));
  }
}
