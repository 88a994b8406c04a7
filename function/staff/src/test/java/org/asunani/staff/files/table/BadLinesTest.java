package org.asunani.staff.files.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.asunani.staff.base.input.Refusal;
import org.asunani.staff.base.text.Message;
import org.junit.jupiter.api.Test;

class BadLinesTest {
  private record At(String part, int number) implements BadLines.Location {
    @Override
    public Message place() {
      return Message.of("roster.line", number);
    }
  }

  @Test
  void faultsAreListedOnceAndInTheOrderOfTheFile() {
    var bad = BadLines.all();
    bad.check(new At("", 10), BadLinesTest::refuse);
    bad.add(new At("", 10), "file.empty");
    assertThat(bad.read(new At("", 9), BadLinesTest::refuse)).isEmpty();
    assertThat(bad.read(new At("", 8), () -> "sound")).contains("sound");

    assertThatThrownBy(bad::requireNone)
        .hasMessage("INVALID: Line 9: The file is empty.\nLine 10: The file is empty.");
  }

  @Test
  void theTwentiethFaultEndsTheReading() {
    var bad = BadLines.firstTwenty();
    for (int row = 1; row < 20; row++) {
      bad.checkRow(row, BadLinesTest::refuse);
    }

    assertThatThrownBy(() -> bad.check(() -> bad.checkRow(20, BadLinesTest::refuse)))
        .hasMessageEndingWith("Row 20: The file is empty.")
        .isInstanceOfSatisfying(Refusal.class, it -> assertThat(it.problems()).hasSize(20));
  }

  private static String refuse() {
    throw Refusal.invalid("file", "file.empty");
  }
}
