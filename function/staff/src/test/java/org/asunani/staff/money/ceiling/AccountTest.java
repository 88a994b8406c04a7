package org.asunani.staff.money.ceiling;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Map;
import org.asunani.money.Money;
import org.junit.jupiter.api.Test;

class AccountTest {
  private static final YearMonth APRIL = YearMonth.of(2027, 4);

  @Test
  void theMonthOfJoiningWeighsOnlyTheDaysInWhichTheSchoolExisted() {
    assertThat(forecastAfter300InApril(APRIL.atDay(28))).isEqualTo(new Money(300 + 11 * 3000));
    assertThat(forecastAfter300InApril(APRIL.atDay(1))).isEqualTo(new Money(12 * 300));
    assertThat(forecastAfter300InApril(LocalDate.of(2026, 4, 28))).isEqualTo(new Money(12 * 300));
  }

  private static Money forecastAfter300InApril(LocalDate joined) {
    var spent = new Money(300);
    return new Account(ZoneOffset.UTC, new Money(5000), Map.of(), Map.of(APRIL, spent))
        .forecast(FiscalYear.containing(APRIL, APRIL.getMonth()), APRIL, spent, joined);
  }
}
