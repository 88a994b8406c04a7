package org.asunani.cli;

import com.google.common.math.Quantiles;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.asunani.bench.FinanceBench;
import org.asunani.local.Logins;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(
    name = "bench-finance",
    description =
        "Time the finance screen on a ledger, and on one a tenth as long. It uses a temporary PostgreSQL of its own, and fails above three times.")
final class FinanceBenchCommand extends Subcommand {
  private static final double TARGET_RATIO = 3;

  @Option(names = "--schools", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}")
  int schools = 1000;

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "In the longer ledger. Default: ${DEFAULT-VALUE}")
  int rows = 1_000_000;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Timed visits to each, after as many to warm up. Default: ${DEFAULT-VALUE}")
  int rounds = 40;

  @Override
  public Integer call() throws IOException, SQLException, InterruptedException {
    if (schools < 1 || rounds < 1 || rows / schools < 10) {
      throw new ParameterException(
          spec.commandLine(), "It needs a school, a round, and ten rows for each school.");
    }
    err().println("Filling two databases...");
    try (var server = EmbeddedPostgres.builder().setPGStartupWait(Duration.ofMinutes(1)).start();
        var shorter = new FinanceBench(logins(server, "shorter"), schools, rows / schools / 10);
        var longer = new FinanceBench(logins(server, "longer"), schools, rows / schools)) {
      List<Long> shortTimes = new ArrayList<>();
      List<Long> longTimes = new ArrayList<>();
      // In turn, so that whatever else the machine is doing weighs on both.
      for (int round = 0; round < 2 * rounds; round++) {
        shortTimes.add(shorter.openFinanceScreen().toNanos());
        longTimes.add(longer.openFinanceScreen().toNanos());
      }
      double base = report(shorter, shortTimes);
      double ratio = report(longer, longTimes) / base;
      out().printf(Locale.ROOT, "Ratio: %.2f (target: at most %.0f)%n", ratio, TARGET_RATIO);
      return ratio <= TARGET_RATIO ? 0 : 1;
    }
  }

  private double report(FinanceBench bench, List<Long> nanos) {
    double millis = Quantiles.median().compute(nanos.subList(rounds, nanos.size())) / 1e6;
    out()
        .printf(
            Locale.ROOT,
            "%,d schools, %,d ledger rows: median %.1f ms%n",
            schools,
            bench.ledgerRows(),
            millis);
    return millis;
  }

  private static Logins logins(EmbeddedPostgres server, String database) {
    return new Logins(
        server.getJdbcUrl("postgres", "postgres"),
        database,
        database,
        UUID.randomUUID().toString());
  }
}
