package org.asunani.staff.base.input;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class AllowanceTest {
  @Test
  void allOfItMayBeTakenAndNoMore() {
    Refusal refusal = Refusal.of(Refusal.Code.TOO_LARGE, "file.too_many_cells");
    var allowance = new Allowance(10, () -> refusal);

    allowance.take(4);
    allowance.take(6);

    assertThatThrownBy(() -> allowance.take(1)).isSameAs(refusal);
  }
}
