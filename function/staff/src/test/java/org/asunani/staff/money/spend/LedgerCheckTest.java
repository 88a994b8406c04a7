package org.asunani.staff.money.spend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.asunani.config.SetupException;
import org.asunani.staff.Asking;
import org.asunani.staff.ConsoleFixture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LedgerCheckTest extends ConsoleFixture {
  @BeforeEach
  void spendInTwoSchools() {
    school("north").spend(3);
    Asking south = school("south");
    south.hold(2);
    clock.advance(Duration.ofDays(31));
    db.ageHolds(Duration.ofDays(31));
    south.spend(1);
    south.hold(5);
    assertThat(LedgerCheck.ofAll(console.database()))
        .extracting(LedgerCheck::ledgerRows)
        .containsExactly(1L, 2L);
    assertThat(ledgerFaults()).isEmpty();
  }

  @Test
  void itNamesEachCounterThatIsTamperedWith() {
    for (String counter :
        List.of(
            "month_spend.spent_micros",
            "month_spend.estimated_micros",
            "month_spend.held_micros",
            "month_spend.questions",
            "day_spend.spent_micros",
            "day_spend.questions",
            "link_day.questions")) {
      String shift =
          "UPDATE %s SET %2$s = %2$s + ? WHERE school_id = 'south'"
              .formatted((Object[]) counter.split("\\."));
      db.sql(shift, 1);
      String faults = String.join("\n", ledgerFaults());
      db.sql(shift, -1);

      assertThat(faults).contains("south: " + counter).doesNotContain("north");
    }
  }

  @Test
  void itNoticesAMissingCounterAndAMissingHold() {
    db.sql("DELETE FROM day_spend WHERE school_id = 'north'");
    db.sql("DELETE FROM hold");

    assertThat(ledgerFaults())
        .contains(
            "north: day_spend.spent_micros of 2027-01-19 is 0, but the ledger and holds give 3000000")
        .contains(
            "south: month_spend.held_micros of 2027-02-01 is 5000000, but the ledger and holds give 0");
  }

  @Test
  void itDoesNotPassBySeeingNothing() {
    Stream.of("ledger", "hold", "month_spend", "day_spend", "link_day")
        .forEach(table -> db.sql("DROP POLICY own_school ON " + table));
    assertThat(ledgerFaults()).first().asString().contains("nothing was compared");

    db.sql("DROP POLICY directory ON school");
    assertThatThrownBy(this::ledgerFaults)
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("can see none");
  }
}
