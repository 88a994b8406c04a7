package org.asunani.cli;

import java.time.YearMonth;
import org.asunani.staff.files.table.CsvColumns;
import org.asunani.staff.money.spend.MonthSpend;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "spend", description = "Print each school's limit and spending as CSV.")
final class SpendCommand extends StaffCommand {
  @Option(
      names = "--month",
      paramLabel = "YYYY-MM",
      description = "Default: each school's current month.")
  @Nullable String month;

  @Override
  void run() {
    YearMonth asked = month == null ? null : MonthSpend.parseMonth(month);
    var columns =
        new CsvColumns<MonthSpend>()
            .add("school", spend -> spend.school().id())
            .add("limit", MonthSpend::limit)
            .add("spent", MonthSpend::spent)
            .add("held", MonthSpend::held)
            .add("questions", MonthSpend::questions)
            .add("estimated", MonthSpend::estimated)
            .add("left", MonthSpend::left)
            .add("top_up", MonthSpend::topUp)
            .add("month", MonthSpend::month)
            .add("currency", spend -> exchange().currency())
            .add("name", spend -> spend.school().name())
            .add("answers", MonthSpend::answers)
            .add("renderings", MonthSpend::renderings);
    out().print(columns.forScripts(readAcrossSchools(tx -> MonthSpend.ofAll(tx, asked, now()))));
  }
}
