package org.asunani.staff.base.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Currency;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.asunani.money.Money;
import org.asunani.staff.base.text.Message;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypedTest {
  private static final Currency YEN = Currency.getInstance("JPY");

  @Property(seed = "1", tries = 200)
  void anAmountIsReadExactlyHoweverItIsWritten(
      @ForAll @LongRange(max = 1_000_000_000_000_000L) long micros) {
    var amount = new Money(micros);
    String grouped = String.format(Locale.ROOT, "%,.6f", amount.units());
    var fullWidth = new StringBuilder();
    grouped.chars().forEach(c -> fullWidth.append((char) (c - '0' + '０')));

    assertThat(
            Stream.of(amount.toString(), " ¥" + grouped, fullWidth + "円", grouped + " JPY")
                .map(TypedTest::yen))
        .containsOnly(amount);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-1",
        "1,5",
        "0,500",
        "1.000,50",
        "1e3",
        "5 000",
        "$5",
        "5万",
        "1000000001",
        "0.0000001"
      })
  void whatIsAmbiguousOrOutOfRangeIsRefused(String typed) {
    assertThatThrownBy(() -> yen(typed))
        .hasMessageContaining("Monthly limit must be a number from 0 to 1,000,000,000");
  }

  private static Money yen(String typed) {
    return Typed.amount("monthly", Message.of("limit.monthly"), typed, YEN);
  }
}
