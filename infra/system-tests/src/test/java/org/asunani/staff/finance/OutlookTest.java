package org.asunani.staff.finance;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Month;
import java.time.YearMonth;
import org.asunani.migration.Migrator;
import org.asunani.staff.finance.spend.MonthSpend;
import org.asunani.staff.school.School;
import org.asunani.staff.school.Schools;
import org.asunani.staff.write.Actor;
import org.asunani.staff.write.StaffDatabase;
import org.asunani.testbed.Login;
import org.asunani.testing.TestClock;
import org.asunani.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class OutlookTest {
  private static final String ROWS_READ =
      "SELECT sum(seq_tup_read + idx_tup_fetch) AS n FROM pg_stat_xact_user_tables WHERE relname = 'day_spend'";

  @Test
  void itReadsOnlyTheLastTwoWeeksHoweverLongTheHistory() {
    var clock = new TestClock();
    try (var db = TestDatabase.migratedBy(Migrator::migrate);
        var database = StaffDatabase.forCommand(db.env(Login.STAFF), clock)) {
      database.write(
          Actor.command(), Schools.add(School.of("north", "North"), database.exchange()));
      db.sql(
          "INSERT INTO day_spend SELECT 'north', date '2027-01-19' - n, 1, 1 FROM generate_series(0, 1000) n");
      YearMonth month = YearMonth.of(2027, 1);

      long read =
          database.readAcrossSchools(
              tx -> {
                // With one school, a table scan would be cheapest.
                tx.update("SET LOCAL enable_seqscan = off");
                long before = tx.one(ROWS_READ, row -> row.number("n"));
                assertThat(
                        Outlook.of(
                            tx,
                            MonthSpend.ofAll(tx, month, clock.instant()),
                            month,
                            Month.APRIL,
                            clock.instant()))
                    .hasSize(1);
                return tx.one(ROWS_READ, row -> row.number("n")) - before;
              });

      assertThat(read).isEqualTo(15);
    }
  }
}
